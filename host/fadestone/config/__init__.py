"""`fadestone config`: a board's settings and profile, and backups of all that it holds."""
