"""Finds out what is wrong with a board, and learns how it is wired."""
