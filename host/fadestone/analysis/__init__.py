"""What Perfect makes of a position, or of a finished game."""
