"""A Fadestone board without the hardware: the real firmware over models of its parts."""

from fadestone.sim.faults import BadFault
from fadestone.sim.simulator import NoReply, Simulator
from fadestone.sim.tier import FirmwareError

__all__ = ["BadFault", "FirmwareError", "NoReply", "Simulator"]
