"""The only code that touches pins, buses and the USB port."""
