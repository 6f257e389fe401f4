"""Makes everything in hardware/ from the profiles and the dimensions: `make hardware`."""
