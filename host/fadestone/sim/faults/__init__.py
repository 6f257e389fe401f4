"""Ways to make the simulated parts fail, by name."""

from fadestone.sim.faults import board, touch  # noqa: F401  (they fill the catalogue)
from fadestone.sim.faults.catalogue import CATALOGUE, Fault, Parameter
from fadestone.sim.faults.control import BadFault, Faults

__all__ = ["CATALOGUE", "BadFault", "Fault", "Faults", "Parameter"]
