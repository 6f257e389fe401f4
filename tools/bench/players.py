"""The person at a measured board: what they play, and how their fingers do it."""

import random
from typing import Any

from engine_core import new_bot, new_game
from engine_core.games.base import Game
from fadestone.sim import Simulator

_SIZE_KEYS = {"s": "menu", "m": "anchor", "b": "hint"}
LOCK_OUT_MS = 320


def position(state: dict[str, Any]) -> Game:
    game = new_game(state["game"], players=len(state["options"]["seats"]), first=state["starter"])
    for move in state["moves"]:
        game.push(game.parse(move))
    return game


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


def await_turn(sim: Simulator) -> dict[str, Any]:
    """The state, once a human is to move. A match that ends is followed by another."""
    while True:
        state = sim.ask("state")
        if state["phase"] == "match-over":
            sim.ask("rematch")
        elif state["phase"] == "turn" and state["options"]["seats"][state["turn"]] == "human":
            return state
        sim.run(400)
