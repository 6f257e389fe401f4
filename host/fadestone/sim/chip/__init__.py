"""The tier that runs MicroPython's own Pico image on an emulated RP2040."""

from importlib.util import find_spec

from fadestone.errors import FadestoneError

if find_spec("rp2040py") is None:
    raise FadestoneError(
        "The chip tier needs rp2040py, which is not installed.",
        "Run `pip install 'fadestone[chip]'`.",
    )

from fadestone.sim.chip.tier import ChipTier

__all__ = ["ChipTier"]
