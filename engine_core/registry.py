"""The one place where games, and the bots that play them, are registered."""

from engine_core.bots.classic import ClassicStrategy
from engine_core.bots.fading3 import Fading3Strategy
from engine_core.bots.fading4 import Fading4Strategy
from engine_core.bots.tackle import TackleStrategy
from engine_core.errors import one_of
from engine_core.games.classic import Classic
from engine_core.games.fading import Fading, Fading4
from engine_core.games.tackle import Tackle

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine_core.bots.strategy import Strategy
    from engine_core.games.base import Anchors, Game

_REGISTERED: "tuple[tuple[type[Game], type[Strategy]], ...]" = (
    (Fading, Fading3Strategy),
    (Fading4, Fading4Strategy),
    (Classic, ClassicStrategy),
    (Tackle, TackleStrategy),
)

GAMES = tuple([rules.name for rules, _ in _REGISTERED])


def rules_of(name: str) -> "type[Game]":
    one_of("game", name, GAMES)
    return _REGISTERED[GAMES.index(name)][0]


def strategy_of(name: str) -> "type[Strategy]":
    return _REGISTERED[GAMES.index(name)][1]


def new_game(name: str, anchors: "Anchors" = False, players: int = 2, first: int = 0) -> "Game":
    """An empty board. `anchors` is one flag for all, or one a seat; seat `first` starts."""
    return rules_of(name)(players, first, anchors)
