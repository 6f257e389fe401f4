"""Plays match after match by touch on a board that keeps failing, and checks every step."""
