"""`fadestone play`: a table sends events, a mirror follows them, and a screen shows the mirror."""
