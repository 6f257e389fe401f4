"""Adafruit's neopixel imports CircuitPython's `board`, and needs nothing from it."""
