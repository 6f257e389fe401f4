"""Puts Fadestone on a Pico, from whatever state it is in."""
