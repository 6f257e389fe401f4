"""Frames, steps and requests while a person plays Perfect and a host watches."""

import random
from dataclasses import dataclass
from itertools import pairwise

from tools.bench import players
from tools.bench.boards import Target
from tools.bench.trace import Mark, Span, Trace, traced

_REQUEST_STEP_MS = 0.25


@dataclass
class Play:
    frames_a_second: float
    frames_a_second_thinking: float | None
    spans: list[Span]
    state_ms: list[float]
    thinking_ms: list[float]
    first_match_ms: float
    busiest_pixels: list[tuple[int, ...]]


def measure_play(target: Target, build: str, options: str, seconds: int) -> Play:
    chance = random.Random(0)
    state_ms: list[float] = []
    with traced(target, build) as trace:
        sim = trace.sim
        sim.ask("watch on")
        sim.ask(f"new {options} opponent=perfect first=red")
        sim.run(50)
        first_match_ms = max(span.ms for span in trace.marked(Mark.STEP) if not span.writes)
        trace.forget()
        start_us = trace.now_us
        while trace.now_us < start_us + 1_000_000 * seconds:
            game = players.await_turn(sim)
            sim.run(players.LOCK_OUT_MS + chance.uniform(0, 20))
            state_ms += _time_state(trace)
            players.play_by_touch(sim, players.stubborn_move(game, chance))
            sim.run(chance.uniform(0, 600))
            state_ms += _time_state(trace)
        thoughts = _thoughts(trace)
        busiest = max(trace.frames, key=lambda frame: sum(map(bool, frame.data))).data
        return Play(
            _frame_rate(trace, [(start_us, trace.now_us)]) or 0.0,
            _frame_rate(trace, thoughts),
            trace.spans,
            state_ms,
            [(end_us - start_us) / 1000 for start_us, end_us in thoughts],
            first_match_ms,
            [tuple(busiest[place : place + 3]) for place in range(0, len(busiest), 3)],
        )


def _time_state(trace: Trace) -> list[float]:
    """From the host's write to the reply's last byte; nothing if a save came between."""
    sim = trace.sim
    last_write_us = trace.now_us
    writes = sim.hardware.flash.writes
    sim.serial.replies.clear()
    sim.write(b"state\n")
    sim.run_until(lambda: sim.serial.replies, 2000, _REQUEST_STEP_MS)
    saving = any(span.writes and span.end_us > last_write_us for span in trace.spans[-200:])
    if saving or sim.hardware.flash.writes != writes:
        return []
    return [(trace.now_us - last_write_us) / 1000]


def _thoughts(trace: Trace) -> list[tuple[int, int]]:
    """From each move's first slice to its last."""
    thoughts, start_us = [], None
    for span in trace.spans:
        if span.mark == Mark.SLICE and start_us is None:
            start_us = span.start_us
        elif span.mark == Mark.CHOSEN and start_us is not None:
            thoughts.append((start_us, span.end_us))
            start_us = None
    return thoughts


def _frame_rate(trace: Trace, periods: list[tuple[int, int]]) -> float | None:
    """Over the gaps between frames that touch these periods, but for those with a flash write."""
    saves = [span for span in trace.marked(Mark.STEP) if span.writes]
    gaps = [
        later.start_us - frame.start_us
        for frame, later in pairwise(trace.marked(Mark.FRAME))
        if any(start < later.start_us and frame.start_us < end for start, end in periods)
        and not any(frame.start_us < save.start_us < later.start_us for save in saves)
    ]
    return 1_000_000 * len(gaps) / sum(gaps) if gaps else None
