"""The one place where games, and the bots that play them, are registered.

They are named here and imported on first use, because a Pico has no heap for all of them at once.
"""

import sys

from engine_core.errors import one_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from engine_core.bots.strategy import Strategy
    from engine_core.games.base import Anchors, Game

# The name, its rules as (module in games/, class), and its bots as (module in bots/, class).
_REGISTERED = (
    ("fading", ("fading", "Fading"), ("fading3", "Fading3Strategy")),
    ("fading4", ("fading", "Fading4"), ("fading4", "Fading4Strategy")),
    ("classic", ("classic", "Classic"), ("classic", "ClassicStrategy")),
    ("tackle", ("tackle", "Tackle"), ("tackle", "TackleStrategy")),
)
_BOTS = "engine_core.bots."

GAMES = tuple([entry[0] for entry in _REGISTERED])
_rules: "dict[str, type[Game]]" = {}
_strategies: "dict[str, type[Strategy]]" = {}


def _load(package: str, module: str, name: str) -> "Any":
    return getattr(__import__(package + module, None, None, (name,)), name)


def rules_of(name: str) -> "type[Game]":
    one_of("game", name, GAMES)
    if name not in _rules:
        _rules[name] = _load("engine_core.games.", *_REGISTERED[GAMES.index(name)][1])
    return _rules[name]


def strategy_of(name: str) -> "type[Strategy]":
    """The first call for a game imports its bots, which takes a Pico up to a tenth of a second."""
    if name not in _strategies:
        _strategies[name] = _load(_BOTS, *_REGISTERED[GAMES.index(name)][2])
    return _strategies[name]


def keep_only_bots_of(name: str) -> None:
    """Have this game's bots ready, and give the heap that any other game's took back."""
    if list(_strategies) not in ([], [name]):
        _strategies.clear()
        for module in list(sys.modules):
            if module.startswith(_BOTS):
                del sys.modules[module]
                delattr(sys.modules[_BOTS[:-1]], module[len(_BOTS) :])
    strategy_of(name)


def new_game(name: str, anchors: "Anchors" = False, players: int = 2, first: int = 0) -> "Game":
    """An empty board. `anchors` is one flag for all, or one a seat; seat `first` starts."""
    return rules_of(name)(players, first, anchors)
