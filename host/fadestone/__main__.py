"""Lets `python -m fadestone` stand in for the `fadestone` command."""

from fadestone.cli import main

if __name__ == "__main__":
    main()
