"""`fadestone join`: a board in a room's seat."""
