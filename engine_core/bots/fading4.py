"""The bots of Fading Tic Tac Toe on 4x4. Without anchors no forced win is over nine plies long."""

from engine_core.bots.fading import FadingStrategy
from engine_core.bots.fading4_prover import UNSPENT, Fading4Prover, cups_of, side_of
from engine_core.games.fading import ANCHORED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_LONGEST_WIN = 9


class Fading4Strategy(FadingStrategy):
    horizons = (2, 4, 8)
    longest = _LONGEST_WIN + 1
    _prover: "Fading4Prover | None" = None

    def exact(self) -> bool:
        return not any(self.game.anchors)

    def _sides(self) -> "tuple[Fading4Prover, int, int]":
        game = self.game
        self._prover = prover = self._prover or Fading4Prover()
        return prover, side_of(game, game.turn), side_of(game, 1 - game.turn)

    def rate(self, moves: "list[int]", horizon: int) -> "Iterator[None]":
        prover, mover, rival = self._sides()
        yield None
        yield from prover.rate(
            mover, rival, moves, min(horizon, self.game.stones_left()), self.worths
        )
        yield None

    def count_ways(self, moves: "list[int]", ways: "dict[int, int]") -> "Iterator[None]":
        prover, mover, rival = self._sides()
        plies = min(_LONGEST_WIN, (self.game.stones_left() - 3) | 1)
        for move in moves:
            ways[move] = 0
            if plies < 1:
                continue
            moved = prover.after(mover, move)
            taken = cups_of(moved) | cups_of(rival)
            for reply in range(2 * ANCHORED if rival & UNSPENT else ANCHORED):
                if not taken >> (reply & 15) & 1:
                    prover.start(moved, prover.after(rival, reply), plies)
                    while not prover.run():
                        yield None
                    ways[move] += prover.proved
        yield None
