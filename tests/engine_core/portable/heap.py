"""MicroPython only: prints the heap that thinking takes, and what unloading bots gives back."""

import gc
import json

import micropython

from engine_core import new_bot, new_game
from engine_core.registry import keep_only_bots_of


def in_use():
    gc.collect()
    return gc.mem_alloc()


def allocations(name, moves, **options):
    """The bytes that each slice asks for, frames that are freed at once included."""
    game = new_game(name, **options)
    for move in moves.split():
        game.push(game.parse(move))
    thinking = new_bot("perfect", seed=1).think(game)
    found, move = [], None
    while move is None:
        before = micropython.mem_total()
        move = next(thinking)
        found.append(micropython.mem_total() - before)
    return found


slices = {
    "fading4": allocations("fading4", "c2 b1 a4"),
    "anchored": allocations("fading4", "a1 b2 c3 c2 d1", anchors=True),
    "tackle": allocations("tackle", "b2m a1s c3b a2m", players=4),
}
new_bot("perfect").choose(new_game("fading"))
everything = in_use()
keep_only_bots_of("classic")
freed = everything - in_use()
reloaded = new_bot("perfect").choose(new_game("tackle"))
print(json.dumps({"slices": slices, "freed": freed, "reloaded": reloaded}))
