"""What the board remembers, and how it reaches the flash."""
