"""Simulated boards for measuring: on the emulated chip, or on the unix port with estimates."""

import ast
import functools
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from fadestone.flash.image import MAIN, PICO_ARCH, board_files, write_files
from fadestone.sim import Simulator
from fadestone.sim.unix.tier import ARCH, HEAP_FACTOR, UnixTier
from fadestone.uf2 import RP2040, read_uf2
from fadestone.wiring import stock_profile

ON_BOARD = Path(__file__).with_name("on_board")

# Calls, attributes, indexing and small integers, in about the firmware's mix.
_REFERENCE = """
import time

class Cells:
    def __init__(self):
        self.cells = bytearray(16)

    def put(self, place, level):
        if level > 3:
            self.cells[place % 16] = level >> 1 & 255

def work(cells):
    for step in range(20_000):
        cells.put(step, step & 63)

times = []
for _ in range(5):
    time.sleep_us(0)
    start = time.ticks_us()
    work(Cells())
    time.sleep_us(0)
    times.append(time.ticks_diff(time.ticks_us(), start))
print("result", min(times))
"""
_REFERENCE_ON_CHIP_US = 522_000


@dataclass(frozen=True)
class Target:
    """The chip if there is an image. Else the unix port, its processor time multiplied up."""

    image: Path | None
    slowdown: float = 0.0

    @property
    def heap_ratio(self) -> float:
        return 1.0 if self.image else HEAP_FACTOR

    @contextmanager
    def board(self, build: str, main: str | None = None, seed: int = 0) -> Iterator[Simulator]:
        """Just switched on, with the files that `fadestone flash` leaves, or another main.py."""
        files = board_files(stock_profile(build), PICO_ARCH if self.image else ARCH)
        if main is not None:
            files[MAIN] = main.encode()
        with tempfile.TemporaryDirectory(prefix="fadestone-") as folder:
            write_files(files, Path(folder))
            tier: dict[str, Any] = {"chip": self.image} if self.image else {"micropython": True}
            with Simulator(build, seed, folder, powered=False, **tier) as sim:
                if isinstance(sim.tier, UnixTier):
                    sim.tier.slowdown = self.slowdown
                sim.power_on(boot=False)
                yield sim

    def result_of(self, program: str, limit_ms: int = 120_000) -> Any:
        """Run a program in place of the firmware, until it prints "result" and a value."""
        with self.board("slate", program) as sim:
            output = bytearray()

            def has_ended() -> bool:
                output.extend(sim.read())
                return b">>> " in output

            sim.run(100)
            sim.write(b"\r")  # the chip keeps what it printed early until there is more
            if not sim.run_until(has_ended, limit_ms):
                raise TimeoutError(f"the program did not end: {bytes(output)!r}")
        return ast.literal_eval(output.decode().partition("result ")[2].partition("\r")[0])

    @functools.cached_property
    def bare_heap(self) -> int:
        """What is in use before a program has done anything. On the chip, the bench counts it."""
        program = 'import gc\ngc.collect()\nprint("result", gc.mem_alloc())'
        return int(self.result_of(program)) if self.image else 0


def choose_target(image: Path | None) -> Target:
    if image:
        read_uf2(image, RP2040)
        return Target(image)
    return Target(None, _REFERENCE_ON_CHIP_US / Target(None, 1.0).result_of(_REFERENCE))


def program(name: str, **settings: object) -> str:
    """One of the programs in on_board, with its settings in front."""
    lines = [f"{key} = {value!r}" for key, value in settings.items()]
    return "\n".join([*lines, (ON_BOARD / f"{name}.py").read_text()])
