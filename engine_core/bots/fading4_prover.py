"""Forced wins in Fading Tic Tac Toe on 4x4, found with very little search.

Two stones fix a line. So two moves before a win the defender can see which line it will be, and
spoils it by taking any empty cup there. The attacker's last two cups must therefore be the very
ones that the defender's last two moves vacate, and the order in which those sink is known.
Every forced win also beats a defender who always blocks like that, so trying only the moves that
lead to such a finish misses none.

A side is four fields of five bits: its cups in the order in which they leave, the next lowest,
with NO_STONE for a move that sinks nothing. An anchored stone stays in the top field.
"""

from engine_core.bots.prover import SUCCEEDS, Prover
from engine_core.cups import LINE_MASKS
from engine_core.games.fading import ANCHORED, CUP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from engine_core.games.fading import Fading

NO_STONE = 16
UNSPENT = 1 << 20
_DOWN = 1 << 21
_ALL = 0xFFFF
_NOT_NEEDED = -1  # as a mask, every cup
_LINES = LINE_MASKS[4]
# The lines through each cup, a bit each. Where several cups leave one bit, _CUPS has its cups.
_THROUGH = tuple(
    [sum([1 << n for n in range(10) if _LINES[n] >> cup & 1]) for cup in range(NO_STONE + 1)]
)
_CUPS = {1 << n: _LINES[n] for n in range(10)}
_CUPS[0] = 0
_IN_LINE = tuple(
    [sum([line ^ 1 << cup for line in _LINES if line >> cup & 1]) for cup in range(NO_STONE + 1)]
)


def side_of(game: "Fading", seat: int) -> int:
    cups = [NO_STONE] * game.in_hand(seat) + game.queues[seat]
    flags = UNSPENT if game.anchor_left(seat) else 0
    if game.anchored_cup(seat) >= 0:
        cups.append(game.anchored_cup(seat))
        flags = _DOWN
    return cups[0] | cups[1] << 5 | cups[2] << 10 | cups[3] << 15 | flags


def cups_of(side: int) -> int:
    return _ALL & (
        1 << (side & 31) | 1 << (side >> 5 & 31) | 1 << (side >> 10 & 31) | 1 << (side >> 15 & 31)
    )


class Fading4Prover(Prover):
    def after(self, side: int, move: int) -> int:
        if side & _DOWN:
            return side >> 5 & 0x3FF | move << 10 | side & ~0x7FFF
        flags = _DOWN if move & ANCHORED else side & UNSPENT
        return side >> 5 & 0x7FFF | (move & CUP) << 15 | flags

    def wins_with(self, mover: int, rival: int, move: int) -> bool:
        lines = _THROUGH[mover >> 5 & 31] & _THROUGH[mover >> 10 & 31] & _THROUGH[mover >> 15 & 31]
        return bool(lines & _THROUGH[move & CUP])

    def judge(self) -> "Generator[int, int, None]":
        through, cups, likely = _THROUGH, _CUPS, 0
        while True:
            ply = yield likely
            mover, rival, plies = self.movers[ply], self.rivals[ply], self.plies - ply
            # The mover's cups and the rival's, in the order in which they leave.
            m1, m2, m3 = mover >> 5 & 31, mover >> 10 & 31, mover >> 15 & 31
            r1, r2, r3 = rival >> 5 & 31, rival >> 10 & 31, rival >> 15 & 31
            r0 = rival & 31
            taken = 1 << (mover & 31) | 1 << m1 | 1 << m2 | 1 << m3
            free = _ALL & ~(taken | 1 << r0 | 1 << r1 | 1 << r2 | 1 << r3)
            ours, theirs = through[m2] & through[m3], through[r2] & through[r3]
            if cups[ours & through[m1]] & free:
                likely = SUCCEEDS
                continue
            free = cups[theirs & through[r1]] & free or free  # a threat leaves one move
            if not plies & 1:
                # The defender first spoils the soonest of the finishes described below.
                likely = (
                    cups[theirs & through[m1]] & free
                    or cups[through[r3] & through[m1] & through[m2]] & free
                    or (cups[ours] | cups[theirs]) & free
                )
            elif plies == 1:
                likely = free = 0
            else:
                # A win with the attacker's kth move ends on the rival's (k-2)th and (k-1)th cups.
                likely = cups[ours & through[r0]]
                if plies >= 5:
                    likely |= cups[through[m3] & through[r0] & through[r1]]
                # Those two plans cannot be blocked, only outrun along a line that is open.
                if likely & free and not theirs & ~(through[m2] | through[m3]):
                    likely = SUCCEEDS
                    continue
                if plies >= 7 and not mover & _DOWN:
                    likely |= cups[through[r1] & through[r2]]
                likely &= free
                spoilers = _spoilers(mover, rival, plies) if plies >= 7 else _NOT_NEEDED
                if spoilers == _NOT_NEEDED:
                    free = likely
                elif spoilers := spoilers & _ALL & ~(taken ^ 1 << (mover & 31) | cups_of(rival)):
                    # The defender has a reply that ends every slow plan. So the move must leave
                    # no time for it, or take the only such cup.
                    urgent = cups[ours] | cups[through[m3] & through[r1]]
                    free &= likely | urgent | (0 if spoilers & (spoilers - 1) else spoilers)
            self.others[ply] = free ^ likely
            if plies == 9 and not rival & _DOWN:
                free &= likely | cups[theirs]  # an anchored stone is part of any later line
            self.anchored[ply] = free if mover & UNSPENT else 0


def _spoilers(mover: int, rival: int, plies: int) -> int:
    """The cups in which the rival's next stone would end all of the attacker's slow plans.

    A plan is slow if the attacker's next stone need not be part of its line.
    """
    spoilers, lines = _NOT_NEEDED, _THROUGH[rival >> 10 & 31]
    if mover & _DOWN:
        lines &= _THROUGH[mover >> 15 & 31]
        spoilers = _CUPS[lines & _THROUGH[rival >> 5 & 31]] or _NOT_NEEDED
    if plies >= 9 and lines:
        if not rival & _DOWN:
            spoilers &= _CUPS[lines & _THROUGH[rival >> 15 & 31]] or _NOT_NEEDED
        else:
            # That next stone is itself the last cup of such a plan, so it must be off its line.
            spoilers &= _ALL ^ (_CUPS[lines] if mover & _DOWN else _IN_LINE[rival >> 10 & 31])
    if plies >= 11:
        spoilers &= 0 if plies > 11 or rival & _DOWN else _ALL ^ _IN_LINE[rival >> 15 & 31]
    return spoilers
