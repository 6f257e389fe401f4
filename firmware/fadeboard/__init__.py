"""The firmware: pads, console and bot make moves; lights, sound and console show them."""
