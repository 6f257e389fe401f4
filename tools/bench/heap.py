"""The heap in a game against Perfect: its peak, what a quiet frame takes, and who collects."""

import random
from dataclasses import dataclass
from itertools import pairwise

from tools.bench import players
from tools.bench.boards import Target
from tools.bench.trace import Mark, Trace, Weight, traced

_QUIET_MS = 1000
_MOVES = 6
_FREED_BY_A_COLLECTION = 4000  # a list that shrinks may give back less than this


@dataclass
class Heap:
    """In bytes of a Pico's heap."""

    live: int
    with_garbage: int
    quiet_frame: float
    unplanned_collections: int


def measure_heap(target: Target, build: str, options: str) -> Heap:
    chance = random.Random(0)
    with traced(target, build, weighing=True) as trace:
        sim = trace.sim
        quiet = [_taken_by_a_quiet_frame(trace)]
        sim.ask("watch on")
        sim.ask(f"new {options} opponent=perfect first=red")
        trace.forget()  # loading fills the free heap on purpose, for a moment
        for move in range(_MOVES):
            game = players.await_turn(sim)
            sim.run(players.LOCK_OUT_MS)
            if move == 3:
                quiet.append(_taken_by_a_quiet_frame(trace))
            players.play_by_touch(sim, players.stubborn_move(game, chance))
            sim.ask("state")
        return _summary(trace.weights, max(quiet), target.heap_ratio)


def measure_full_heap(target: Target) -> Heap:
    """After every game, the menu and the doctor's verbs have been used since power-on."""
    with traced(target, "slate", weighing=True) as trace:
        sim = trace.sim
        for request in ("watch on", "diag", "pads", "show", "selftest"):
            sim.ask(request)
        for game in ("fading", "classic", "tackle"):
            sim.ask(f"new game={game} opponent=perfect first=blue")
            players.await_turn(sim)
            sim.tap("menu", 1000 if game == "tackle" else 80)
        sim.ask("diag")
        return _summary(trace.weights, 0, target.heap_ratio)


def _taken_by_a_quiet_frame(trace: Trace) -> float:
    trace.sim.run(_QUIET_MS)
    first, frames = len(trace.weights), len(trace.marked(Mark.FRAME))
    trace.sim.run(_QUIET_MS)
    used = [weight.used for weight in trace.weights[first:]]
    taken = sum(max(0, after - before) for before, after in pairwise(used))
    return taken / (len(trace.marked(Mark.FRAME)) - frames)


def _summary(weights: list[Weight], quiet_frame: float, ratio: float) -> Heap:
    return Heap(
        round(max(weight.used for weight in weights if weight.just_collected) / ratio),
        round(max(weight.used for weight in weights) / ratio),
        quiet_frame / ratio,
        sum(
            before.used - after.used > _FREED_BY_A_COLLECTION and not after.just_collected
            for before, after in pairwise(weights)
        ),
    )
