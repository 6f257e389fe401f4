"""Tunes, as data. The piezo driver plays them."""
