"""Boards that run a few lines of their own in place of the firmware."""

import json
import textwrap

from fadestone.sim import Simulator

PRELUDE = """\
import json, machine, os, select, sys, time
from machine import I2C, PWM, WDT, Pin
def say(*values):
    print(json.dumps(values))
"""


def board(folder, program, **options):
    """Powered on, with no time passed yet."""
    folder.mkdir(exist_ok=True)
    (folder / "main.py").write_text(PRELUDE + textwrap.dedent(program))
    sim = Simulator(flash=folder, powered=False, **options)
    sim.power_on(boot=False)
    return sim


def said(sim):
    """The arguments of each `say` since the last look."""
    return [json.loads(line) for line in sim.read().splitlines() if line.startswith(b"[")]


def run(folder, program, ms=2000, **options):
    with board(folder, program, **options) as sim:
        sim.run(ms)
        return said(sim)
