"""`make bench`: what the firmware costs on an emulated Pico, beside its targets."""
