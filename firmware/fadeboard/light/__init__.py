"""From what a screen says about cups to the bytes that the LEDs are sent."""
