"""Tools for a Fadestone board: flashing, playing, diagnosing and simulating it."""

from engine_core.version import VERSION as __version__  # noqa: N811

__all__ = ["__version__"]
