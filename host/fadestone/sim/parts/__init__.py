"""Models of a board's parts. They speak bytes, pins and microseconds, and know of no tier."""
