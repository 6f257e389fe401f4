"""Runs every measurement, and sets each figure beside its target."""

import math
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass

from tools.bench import alone
from tools.bench.boards import Target
from tools.bench.heap import measure_full_heap, measure_heap
from tools.bench.play import Play, measure_play
from tools.bench.taps import TAP_MS, measure_taps
from tools.bench.trace import Mark

# Each build with its most demanding game.
GAMES = {"mini": "fading", "slate": "tackle", "quad": "fading4"}
MATCHES = {
    "mini, fading": ("mini", "game=fading"),
    "slate, fading": ("slate", "game=fading"),
    "slate, tackle": ("slate", "game=tackle players=4"),
    "quad, fading4": ("quad", "game=fading4"),
}
# A game, its players, the positions to search among, and the target in ms.
THINKING = (
    ("classic", 2, 300, 20),
    ("fading", 2, 2000, 20),
    ("fading4", 2, 1000, 1500),
    ("tackle", 2, 100, 1500),
    ("tackle", 4, 100, 1500),
)


@dataclass(frozen=True)
class Row:
    """With no `target`, the figure is only listed."""

    name: str
    value: float
    unit: str
    target: float | None = None
    at_least: bool = False

    @property
    def met(self) -> bool:
        if self.target is None:
            return True
        return self.value >= self.target if self.at_least else self.value <= self.target


@dataclass(frozen=True)
class Effort:
    taps: int
    seconds: int
    position_share: float


FULL = Effort(100, 40, 1.0)
QUICK = Effort(20, 12, 0.1)


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[math.ceil(share * len(values)) - 1]


def touch_rows(target: Target, pool: Executor, effort: Effort) -> Iterator[Row]:
    runs = {
        build: pool.submit(measure_taps, target, build, game, effort.taps)
        for build, game in GAMES.items()
    }
    for build, run in runs.items():
        taps = run.result()
        name = f"Lift reported to clack and light, 99th percentile ({build})"
        yield Row(name, percentile(taps.from_report, 0.99), "ms", 8 if build == "mini" else 20)
        yield Row(f"Finger to light, slowest ({build})", max(taps.from_finger), "ms", 50)
        name = f"Finger to light, slowest, MPR121 at 0.65 kHz ({build})"
        yield Row(name, max(taps.from_finger_slow), "ms", 50)
        yield Row(f"{TAP_MS} ms taps lost of {taps.made} ({build})", taps.lost, "", 0)


def play_rows(target: Target, pool: Executor, effort: Effort) -> Iterator[Row]:
    runs = {
        label: pool.submit(measure_play, target, build, options, effort.seconds)
        for label, (build, options) in MATCHES.items()
    }
    for label, run in runs.items():
        play = run.result()
        yield from _step_rows(label, play)
        if MATCHES[label][0] != "mini":
            yield from _frame_rows(label, play, alone.per_pixel_ms(target, play.busiest_pixels))


def _frame_rows(label: str, play: Play, baseline_ms: float) -> Iterator[Row]:
    frames_ms = [span.ms for span in play.spans if span.mark == Mark.FRAME]
    yield Row(f"Baseline: a frame by per-pixel calls ({label})", baseline_ms, "ms")
    for which, share in (("90th percentile", 0.9), ("slowest", 1.0)):
        frame_ms = percentile(frames_ms, share)
        yield Row(f"Composing and starting a frame, {which} ({label})", frame_ms, "ms", 4)
        name = f"Beside the baseline, {which} ({label})"
        yield Row(name, baseline_ms / frame_ms, "times faster", 25, at_least=True)


def _step_rows(label: str, play: Play) -> Iterator[Row]:
    steps = [span for span in play.spans if span.mark == Mark.STEP]
    saves = [step for step in steps if step.writes]
    collections = [span.ms for span in play.spans if span.mark == Mark.COLLECTION]
    yield Row(f"Frame rate ({label})", round(play.frames_a_second), "a second", 60, at_least=True)
    if play.frames_a_second_thinking:
        rate = round(play.frames_a_second_thinking)
        yield Row(f"Frame rate while Perfect thinks ({label})", rate, "a second", 60, at_least=True)
    longest_ms = max(step.ms for step in steps if not step.writes)
    yield Row(f"Longest step, flash writes apart ({label})", longest_ms, "ms", 16)
    for kind, erasing in (("no erase", False), ("an erase", True)):
        if times := [save.ms for save in saves if bool(save.erases) == erasing]:
            yield Row(
                f"Longest of {len(times)} flash writes with {kind} ({label})", max(times), "ms"
            )
    yield Row(f"Longest of {len(collections)} collections ({label})", max(collections), "ms")
    yield Row(f"Opening the first match after power-on ({label})", play.first_match_ms, "ms")
    yield Row(f"Perfect's slowest move there, with frames ({label})", max(play.thinking_ms), "ms")
    name = f"A state request answered, median ({label})"
    yield Row(name, percentile(play.state_ms, 0.5), "ms", 15)
    yield Row(f"A state request answered, slowest ({label})", max(play.state_ms), "ms", 15)


def heap_rows(target: Target, pool: Executor, effort: Effort) -> Iterator[Row]:
    runs = {label: pool.submit(measure_heap, target, *match) for label, match in MATCHES.items()}
    everything = pool.submit(measure_full_heap, target)
    heaps = {label: run.result() for label, run in runs.items()}
    quiet_bytes = max(heap.quiet_frame for heap in heaps.values())
    unplanned = sum(heap.unplanned_collections for heap in heaps.values())
    yield Row("Heap allocated by a frame in which nothing happens", quiet_bytes, "bytes", 0)
    yield Row("Collections at moments that we did not choose", unplanned, "", 0)
    for label, heap in heaps.items():
        yield Row(f"Peak heap ({label})", heap.live / 1024, "KB", 130)
        yield Row(f"Peak heap with uncollected garbage ({label})", heap.with_garbage / 1024, "KB")
    name = "Peak heap after every game, menu and verb (slate)"
    yield Row(name, everything.result().live / 1024, "KB")


def bot_rows(target: Target, pool: Executor, effort: Effort) -> Iterator[Row]:
    runs = [
        pool.submit(
            alone.slowest_move_ms, target, game, players, int(count * effort.position_share)
        )
        for game, players, count, _ in THINKING
    ]
    for (game, players, _, most_ms), run in zip(THINKING, runs, strict=True):
        yield Row(
            f"Perfect's slowest move ({game}, {players} players)", run.result(), "ms", most_ms
        )


def start_rows(target: Target, pool: Executor, effort: Effort) -> Iterator[Row]:
    runs = {build: pool.submit(alone.measure_start_up, target, build) for build in GAMES}
    for build, run in runs.items():
        start = run.result()
        yield Row(f"Power-on to a live lobby ({build})", start.live_ms, "ms", 1000)
        yield Row(f"Power-on until the match's code is loaded too ({build})", start.loaded_ms, "ms")
        yield Row(f"Longest step of that loading ({build})", start.longest_pause_ms, "ms")


def simulator_rows(target: Target, pool: Executor, effort: Effort) -> Iterator[Row]:
    name = "Simulator on CPython, a match on mini"
    yield Row(name, alone.simulator_speed(), "times real time", 100, at_least=True)


GROUPS = {
    "touch": touch_rows,
    "play": play_rows,
    "heap": heap_rows,
    "bots": bot_rows,
    "start": start_rows,
    "simulator": simulator_rows,
}
