"""The figures that need no probe: start-up, the baseline, Perfect, and the default tier's speed."""

import random
import time
from typing import NamedTuple

from engine_core import new_bot, new_game
from fadestone.sim import Simulator
from tools.bench import players
from tools.bench.boards import Target, program

Position = tuple[str, int, bool, list[int]]  # a game, its players, anchors, and the moves so far

_HARDEST = 4
# The costliest that longer searches have turned up.
_KNOWN_TO_BE_HARD = (
    ("fading", 2, True, ""),
    ("fading4", 2, False, "c2 b1 a4"),
    ("fading4", 2, True, "a1 b2 c3 c2 d1"),
    ("tackle", 4, False, "b2m a1s c3b a2m"),
)
_LIVE_POLLS = 2
_LOADING_MS = 1300
_PAUSE_MS = 16


class StartUp(NamedTuple):
    live_ms: int  # the lobby is lit, and its pads are being read
    loaded_ms: int  # the last pause for loading has ended
    longest_pause_ms: int


def measure_start_up(target: Target, build: str) -> StartUp:
    with target.board(build) as sim:
        chips, leds = sim.hardware.chips, sim.hardware.leds
        sim.run_until(lambda: any(leds.held) and chips[-1].polls >= _LIVE_POLLS, 10_000, 1)
        live_ms = loaded_ms = polled_ms = sim.now_ms
        longest_ms, polls = 0, chips[0].polls
        while sim.now_ms < live_ms + _LOADING_MS:
            sim.run(1)
            if chips[0].polls != polls:
                if sim.now_ms - polled_ms > _PAUSE_MS:
                    loaded_ms, longest_ms = sim.now_ms, max(longest_ms, sim.now_ms - polled_ms)
                polled_ms, polls = sim.now_ms, chips[0].polls
        return StartUp(live_ms, loaded_ms, longest_ms)


def per_pixel_ms(target: Target, pixels: list[tuple[int, ...]]) -> float:
    return float(target.result_of(program("per_pixel", PIXELS=pixels))) / 1000


def slowest_move_ms(target: Target, game: str, players: int, positions: int) -> float:
    """Of the positions that take Perfect most slices, among so many from seeded games."""
    hardest = sorted(_sample(game, players, positions), reverse=True)[:_HARDEST]
    for name, seats, anchors, written in _KNOWN_TO_BE_HARD:
        if (name, seats) == (game, players):
            moves = list(map(new_game(name, anchors, seats).parse, written.split()))
            hardest.append((0, (name, seats, anchors, moves)))
    times = target.result_of(program("think", POSITIONS=[position for _, position in hardest]))
    return float(max(times)) / 1000


def _sample(name: str, seats: int, count: int) -> list[tuple[int, Position]]:
    chance = random.Random(0)
    found: dict[tuple[int, ...], tuple[int, Position]] = {}
    for attempt in range(count):
        anchors = name.startswith("fading") and attempt % 2 == 0
        game = new_game(name, anchors, seats)
        while not game.over and len(found) < count:
            *slices, move = new_bot("perfect").think(game)
            found[anchors, *game.history] = len(slices), (name, seats, anchors, game.history[:])
            assert move is not None
            game.push(move if chance.random() < 0.6 else chance.choice(game.legal_moves()))
    return list(found.values())


def simulator_speed() -> float:
    """Virtual time over processor time, for a whole match by touch on the default tier."""
    chance = random.Random(0)
    with Simulator("mini") as sim:
        sim.ask("watch on")
        start_ms, start_s = sim.now_ms, time.process_time()
        sim.tap("a2")
        while (state := sim.ask("state"))["phase"] != "match-over":
            if state["phase"] == "turn":
                sim.run(players.LOCK_OUT_MS)
                sim.tap(chance.choice(state["legal"]))
            else:
                sim.run(1000)
        return (sim.now_ms - start_ms) / 1000 / (time.process_time() - start_s)
