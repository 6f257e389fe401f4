"""A yes-or-no search for two players: can the attacker force a win within so many plies?

It keeps a stack of its own, so that it can stop after any node and never recurses. A game gives
it each side's stones as one integer, and says which moves are worth trying.

The inner steps are generators that last the whole search, not functions: MicroPython takes the
frame of any function with more than a few locals from the heap, on every call.
"""

from engine_core.bots.strategy import PLACE_OF_BIT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator

SUCCEEDS = -1  # from `judge`: the mover gets its way without any search
MAX_PLIES = 12
_SLICE = 12  # nodes
_ANCHORED = 16  # as in the fading games' moves


class Prover:
    """The attacker makes the last of the plies, so it is to move when their number is odd."""

    def __init__(self) -> None:
        self.work = 0
        self.budget = 1 << 29  # work after which nothing more is proved
        self.proved = False
        self.plies = 0
        # By ply: the two sides, the less likely cups still to try, and the cups to anchor in.
        self.movers = [0] * MAX_PLIES
        self.rivals = [0] * MAX_PLIES
        self.others = [0] * MAX_PLIES
        self.anchored = [0] * MAX_PLIES
        self.search = self._search()

    def after(self, side: int, move: int) -> int:
        """A side's stones once it has played `move`."""
        raise NotImplementedError

    def wins_with(self, mover: int, rival: int, move: int) -> bool:
        """Whether `move` makes a line."""
        raise NotImplementedError

    def judge(self) -> "Generator[int, int, None]":
        """Sent a ply, yield SUCCEEDS or the cups to try first, and set `others` and `anchored`."""
        raise NotImplementedError

    def start(self, mover: int, rival: int, plies: int) -> None:
        """Ask about a position, then step `search` to the answer. `plies` is 1 to MAX_PLIES."""
        self.movers[0], self.rivals[0] = mover, rival
        self.plies = plies

    def _search(self) -> "Iterator[bool]":
        """Yield False after each slice of work, and True whenever `proved` has an answer."""
        movers, rivals, others, anchored = self.movers, self.rivals, self.others, self.anchored
        likely = [0] * MAX_PLIES
        judge = self.judge()
        next(judge)
        pause_at = _SLICE
        while True:
            ply = 0
            while ply >= 0 and self.work < self.budget:
                if self.work >= pause_at:
                    pause_at = self.work + _SLICE
                    yield False
                self.work += 1
                likely[ply] = judge.send(ply)
                if likely[ply] == SUCCEEDS:
                    ply -= 1
                # A mover with nothing left to try fails, so the one before it succeeds.
                while ply >= 0 and not (likely[ply] or others[ply] or anchored[ply]):
                    ply -= 2
                if ply < 0:
                    break
                todo = likely if likely[ply] else others if others[ply] else anchored
                bit = todo[ply] & -todo[ply]
                todo[ply] ^= bit
                move = PLACE_OF_BIT[bit % 37] | (_ANCHORED if todo is anchored else 0)
                movers[ply + 1], rivals[ply + 1] = rivals[ply], self.after(movers[ply], move)
                ply += 1
            # The first mover succeeded if the search fell back to ply -1, and failed if to -2.
            self.proved = ply == (-1 if self.plies & 1 else -2)
            yield True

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
                    while not next(self.search):
                        yield None
                    if not self.proved:
                        break
                    worths[move] = -plies - 1 if plies & 1 else plies + 1
                    plies -= 2
                if worths[move]:
                    break
