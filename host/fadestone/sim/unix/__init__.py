"""The tier that runs the firmware on MicroPython's unix port."""

from fadestone.sim.unix.tier import UnixTier

__all__ = ["UnixTier"]
