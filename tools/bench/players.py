"""The person at a measured board: what they play, and how their fingers do it."""

import random

from engine_core import new_bot, new_game
from engine_core.games.base import Game
from fadestone.sim import Simulator

_SIZE_KEYS = {"s": "menu", "m": "anchor", "b": "hint"}
LOCK_OUT_MS = 320
_LONGEST_WAIT_MS = 30_000


def plain_moves(game: Game) -> list[int]:
    """Those that take one tap on a cup."""
    return [move for move in game.legal_moves() if "-" not in game.notation(move)]


def harmless_move(game: Game, chance: random.Random) -> str:
    """One that keeps the round going, if there is one."""

    def ends(move: int) -> bool:
        game.push(move)
        over = game.over
        game.pop()
        return over

    moves = plain_moves(game)
    return game.notation(chance.choice([move for move in moves if not ends(move)] or moves))


def stubborn_move(game: Game, chance: random.Random) -> str:
    """One that makes a bot work for its win."""
    return game.notation(new_bot("hard", chance.getrandbits(16)).choose(game))


def pick_size(sim: Simulator, move: str) -> None:
    if len(move) > 2:
        sim.tap(_SIZE_KEYS[move[2]])


def play_by_touch(sim: Simulator, move: str) -> None:
    pick_size(sim, move)
    for place in move.split("-"):
        sim.tap(place[:2])


def await_turn(sim: Simulator) -> Game:
    """The position once a human is to move, from the events. One match follows another."""
    phase = "unknown"
    for _ in range(_LONGEST_WAIT_MS // 100):
        sim.run(100)
        for event in sim.events:
            if event["event"] == "match":
                options = event["options"]
            elif event["event"] == "round":
                game = new_game(options["game"], False, len(options["seats"]), event["starter"])
            elif event["event"] == "move":
                game.push(game.parse(event["move"]))
            elif event["event"] == "phase":
                phase = event["phase"]
        if phase == "match-over":
            sim.run(500)
            sim.tap("b2")
        elif phase == "turn" and not game.over and options["seats"][game.turn] == "human":
            return game
    raise TimeoutError(f"no human was to move, in phase {phase}: {sim.ask('diag')}")
