"""From the words of a command line to the players and options of a contest."""

from typing import Any

from engine_core import options
from engine_core.errors import RuleError, listed, quote
from fadestone.arena.players import PLAYERS
from fadestone.errors import FadestoneError

_SET_BY_THE_ARENA = ("opponent", "seats", "first")
_EXAMPLE = "For example: fadestone arena hard normal game=classic"


def read_entry(words: list[str]) -> tuple[list[str], dict[str, Any]]:
    """A player for each seat, and the match's options. With two names, the second fills up."""
    players, settings = [], []
    for place, word in enumerate(words, 1):
        name = word.strip().lower()
        if "=" in name or name in options.GAMES:
            settings.append(name if "=" in name else f"game={name}")
        elif name in PLAYERS:
            players.append(name)
        else:
            raise FadestoneError(
                f"Word {place}, {quote(word)}, is not a player or a game.",
                f"The players are {listed(PLAYERS)}; the games are {listed(options.GAMES)}.",
            )
    if len(players) < 2:
        raise FadestoneError(f"Name at least two players, from {listed(PLAYERS)}.", _EXAMPLE)
    try:
        changes = options.parse(settings)
        for key in _SET_BY_THE_ARENA:
            if key in changes:
                raise FadestoneError(f"The arena sets {key} itself, as seats alternate.", _EXAMPLE)
        chosen = options.resolve({"players": len(players)} | changes, options.defaults())
    except RuleError as error:
        raise FadestoneError(f"Bad option: {error}.", _EXAMPLE) from error
    if len(players) not in (2, chosen["players"]):
        raise FadestoneError(
            f"{len(players)} players cannot fill {chosen['players']} seats.",
            "Name one for each seat, or two: the second then takes all the other seats.",
        )
    players += players[-1:] * (chosen["players"] - len(players))
    return players, {key: chosen[key] for key in options.KEYS if key not in _SET_BY_THE_ARENA}
