"""What the board shows, and what a touch means, at each moment."""
