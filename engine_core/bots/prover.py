"""A yes-or-no search for two players: can the attacker force a win within so many plies?

It keeps a stack of its own, so that it can stop after any node and never recurses. A game gives
it each side's stones as one integer, and says which moves are worth trying.
"""

from engine_core.bots.strategy import PLACE_OF_BIT
from engine_core.games.fading import ANCHORED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

SUCCEEDS = -1  # from `options`: the mover gets its way without any search
MAX_PLIES = 14
_SLICE = 10  # nodes


class Prover:
    """The attacker makes the last of the plies, so it is to move when their number is odd."""

    def __init__(self) -> None:
        self.work = 0
        self.budget = 1 << 29  # work after which nothing more is proved
        self.proved = False
        self._pause_at = _SLICE
        self._ply = self._plies = 0
        # By ply: the two sides, and the cups still to try, in the order of these lists.
        self._movers = [0] * MAX_PLIES
        self._rivals = [0] * MAX_PLIES
        self._likely = [0] * MAX_PLIES
        self.others = [0] * MAX_PLIES
        self.anchored = [0] * MAX_PLIES

    def after(self, side: int, move: int) -> int:
        """A side's stones once it has played `move`."""
        raise NotImplementedError

    def options(self, mover: int, rival: int, plies: int, ply: int) -> int:
        """SUCCEEDS, or the cups to try first. Sets `others[ply]` and `anchored[ply]`."""
        raise NotImplementedError

    def wins_with(self, mover: int, rival: int, move: int) -> bool:
        """Whether `move` makes a line."""
        raise NotImplementedError

    def start(self, mover: int, rival: int, plies: int) -> None:
        """Ask about a position. `plies` is from 1 to MAX_PLIES."""
        self._movers[0], self._rivals[0] = mover, rival
        self._plies = plies
        self._ply = -1

    def run(self) -> bool:
        """Work for at most a slice. True once `proved` has the answer."""
        movers, rivals, likely, ply = self._movers, self._rivals, self._likely, self._ply
        while self.work < self._pause_at:
            if self.work >= self.budget:
                self.proved = False
                return True
            if ply >= 0:
                todo = likely if likely[ply] else self.others if self.others[ply] else self.anchored
                bit = todo[ply] & -todo[ply]
                if not bit:
                    # This mover fails, so the one before succeeds, and the one before tries on.
                    ply -= 2
                    if ply < 0:
                        return self._answer(ply == -1)
                    continue
                todo[ply] ^= bit
                move = PLACE_OF_BIT[bit % 37] | (ANCHORED if todo is self.anchored else 0)
                movers[ply + 1], rivals[ply + 1] = rivals[ply], self.after(movers[ply], move)
            self.work += 1
            ply += 1
            likely[ply] = self.options(movers[ply], rivals[ply], self._plies - ply, ply)
            if likely[ply] == SUCCEEDS:
                ply -= 1
                if ply < 0:
                    return self._answer(True)
        self._ply = ply
        self._pause_at = self.work + _SLICE
        return False

    def _answer(self, first_mover_succeeds: bool) -> bool:
        self.proved = first_mover_succeeds == bool(self._plies & 1)
        return True

    def rate(
        self, mover: int, rival: int, moves: "list[int]", horizon: int, worths: "dict[int, int]"
    ) -> "Iterator[None]":
        """Put in `worths` each move's worth as seen `horizon` plies ahead."""
        for move in moves:
            worths[move] = 0
            self.work += 1
            if self.wins_with(mover, rival, move):
                worths[move] = 1
                continue
            moved = self.after(mover, move)
            # Of two lengths, one asks whether the rival wins and the other whether the mover does.
            for longest in (horizon - 1, horizon - 2):
                plies = longest
                while plies > 0:
                    self.start(rival, moved, plies)
                    while not self.run():
                        yield None
                    if not self.proved:
                        break
                    worths[move] = -plies - 1 if plies & 1 else plies + 1
                    plies -= 2
                if worths[move]:
                    break
