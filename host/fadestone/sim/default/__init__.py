"""The default tier: the firmware's own files on CPython, in a thread, on the virtual clock."""

from fadestone.sim.default.tier import DefaultTier

__all__ = ["DefaultTier"]
