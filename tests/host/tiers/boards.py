"""Boards on the tiers that run real MicroPython."""

import os
import textwrap

import pytest

from fadestone.sim import Simulator

UF2 = os.environ.get("FADESTONE_UF2")
needs_image = pytest.mark.skipif(
    not UF2, reason="set FADESTONE_UF2 to MicroPython's RPI_PICO .uf2 to run on the emulated chip"
)
UNIX = {"micropython": True}
CHIP = {"chip": UF2}
on_both_tiers = pytest.mark.parametrize(
    "tier", [pytest.param(UNIX, id="unix"), pytest.param(CHIP, id="chip", marks=needs_image)]
)


def running(program, folder, tier, **settings):
    """A board that has just been switched on, with `program` as its main.py.

    The program starts after 50 ms, by when a host has the port open.
    """
    folder.mkdir(exist_ok=True)
    start = "import machine, os, select, sys, time\ntime.sleep_ms(50)\n"
    (folder / "main.py").write_text(start + textwrap.dedent(program))
    sim = Simulator(flash=folder, powered=False, **tier, **settings)
    sim.power_on(boot=False)
    return sim


def output_until(sim, ending, limit_ms=3000):
    heard = bytearray()

    def has_ended():
        heard.extend(sim.read())
        return ending in heard

    assert sim.run_until(has_ended, limit_ms), heard
    return bytes(heard)


def printed(sim, limit_ms=3000):
    """The lines that main.py prints before it ends."""
    text = output_until(sim, b">>> ", limit_ms).decode()
    return text.partition("MicroPython v")[0].split("\r\n")[:-1]
