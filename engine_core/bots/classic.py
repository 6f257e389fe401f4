"""The bots of classic tic-tac-toe. Perfect reads a book, and the others search."""

from engine_core.bots.prover import SUCCEEDS, Prover
from engine_core.bots.strategy import Strategy
from engine_core.bots.table import SYMMETRIES, Table
from engine_core.cups import LINE_MASKS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator

    from engine_core.games.classic import Classic

# The book has the best cups, as a mask, for each position in which nobody is about to win.
BOOK = "classic.bin"
_ALL = 0b111_111_111
_LINES = LINE_MASKS[3]
_CENTRE = 4
_POWERS = (1, 3, 9, 27, 81, 243, 729, 2187, 6561)


def winning_cups(mine: int, theirs: int) -> int:
    cups = 0
    for line in _LINES:
        line &= ~mine
        if not line & (line - 1):
            cups |= line
    return cups & ~theirs


def book_key(mine: int, theirs: int) -> "tuple[int, bytes]":
    """The key that a position shares with its reflections, and the symmetry that leads to it."""
    cups = [cup for cup in range(9) if (mine | theirs) >> cup & 1]
    lowest, chosen = 3**9, SYMMETRIES[0]
    for symmetry in SYMMETRIES:
        key = 0
        for cup in cups:
            key += _POWERS[symmetry[cup]] * (1 if mine >> cup & 1 else 2)
        if key < lowest:
            lowest, chosen = key, symmetry
    return lowest, chosen


def _forks(mine: int, theirs: int, cup: int) -> bool:
    cups = winning_cups(mine | 1 << cup, theirs)
    return bool(cups & (cups - 1))


class _ClassicProver(Prover):
    def after(self, side: int, move: int) -> int:
        return side | 1 << move

    def wins_with(self, mover: int, rival: int, move: int) -> bool:
        return bool(winning_cups(mover, rival) >> move & 1)

    def judge(self) -> "Generator[int, int, None]":
        cups = 0
        while True:
            ply = yield cups
            mover, rival, plies = self.movers[ply], self.rivals[ply], self.plies - ply
            free = _ALL ^ mover ^ rival
            if winning_cups(mover, rival) or not (free or plies & 1):
                cups = SUCCEEDS
            else:
                cups = 0 if plies == 1 else winning_cups(rival, mover) or free


class ClassicStrategy(Strategy):
    game: "Classic"
    horizons = (2, 4, 6)
    longest = 9

    def _sides(self) -> "tuple[int, int]":
        return self.game.masks[self.game.turn], self.game.masks[1 - self.game.turn]

    def exact(self) -> bool:
        return True

    def rate(self, moves: "list[int]", horizon: int) -> "Iterator[None]":
        mine, theirs = self._sides()
        return _ClassicProver().rate(mine, theirs, moves, horizon, self.worths)

    def preferred(self, moves: "list[int]", level: int) -> "list[int]":
        """Caught in a fork, still block one of the threats."""
        mine, theirs = self._sides()
        threats = winning_cups(theirs, mine) if self.worths[moves[0]] == -2 else 0
        return [move for move in moves if threats >> move & 1] or moves

    def play_perfectly(self) -> "Iterator[None]":
        mine, theirs = self._sides()
        best, symmetry = winning_cups(mine, theirs) or winning_cups(theirs, mine), SYMMETRIES[0]
        if not best:
            key, symmetry = book_key(mine, theirs)
            yield None
            with Table(self.reader, BOOK) as book:
                yield None
                best = book.find(key)
        self.choice = self.rng.pick([cup for cup in range(9) if best >> symmetry[cup] & 1])

    def reason(self, move: int) -> str:
        """The first of Newell and Simon's eight rules that describes the move."""
        mine, theirs = self._sides()
        if winning_cups(mine, theirs) >> move & 1:
            return "win"
        if winning_cups(theirs, mine) >> move & 1:
            return "block"
        if _forks(mine, theirs, move):
            return "fork"
        forks = [cup for cup in self.game.legal_moves() if _forks(theirs, mine, cup)]
        # A fork is stopped by taking its cup, or by a threat that must be answered elsewhere.
        if forks and (move in forks or winning_cups(mine | 1 << move, theirs)):
            return "block a fork"
        if move == _CENTRE:
            return "centre"
        if move & 1:
            return "side"
        return "opposite corner" if theirs >> 8 - move & 1 else "corner"
