"""A Fadestone board without the hardware."""
