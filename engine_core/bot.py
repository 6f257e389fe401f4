"""A player that the machine plays."""

from engine_core.errors import IllegalMove, one_of
from engine_core.registry import strategy_of
from engine_core.rng import Rng

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from engine_core.games.base import Game

LEVELS = ("easy", "normal", "hard", "perfect")


class Bot:
    def __init__(
        self,
        level: str,
        seed: int = 0,
        hidden: bool = False,
        reader: "Callable[[str], object] | None" = None,
    ) -> None:
        one_of("level", level, LEVELS)
        self.level = level
        self._rng = Rng(seed)

    def think(self, game: "Game") -> "Iterator[int | None]":
        """Yield None after each slice of work, and last the move."""
        if game.over:
            raise IllegalMove("the game is over")
        return strategy_of(game.name)(game.copy(), self._rng).think()

    def hint(self, game: "Game") -> "Iterator[tuple[int, str] | None]":
        """Yield None after each slice of work, and last the move with its reason."""
        for move in self.think(game):
            yield None if move is None else (move, "looks two moves ahead")

    def choose(self, game: "Game") -> int:
        """Think to the end."""
        for move in self.think(game):
            if move is not None:
                return move
        raise AssertionError


new_bot = Bot
