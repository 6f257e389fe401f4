"""What the developers run, through make. None of it is installed."""
