"""One module for each `fadestone` command; each has a `register(app)`."""
