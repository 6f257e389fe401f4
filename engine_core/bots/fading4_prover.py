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
    from engine_core.games.fading import Fading

NO_STONE = 16
UNSPENT = 1 << 20
_DOWN = 1 << 21
_ALL = 0xFFFF
_LINES = LINE_MASKS[4]
# The lines through each cup, a bit each. Where several cups leave one bit, _CUPS has its cups.
_THROUGH = tuple(
    [sum([1 << n for n in range(10) if _LINES[n] >> cup & 1]) for cup in range(NO_STONE + 1)]
)
_CUPS = {1 << n: _LINES[n] for n in range(10)}
_CUPS[0] = 0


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

    def options(self, mover: int, rival: int, plies: int, ply: int) -> int:
        through, cups = _THROUGH, _CUPS
        m1, m2, m3 = mover >> 5 & 31, mover >> 10 & 31, mover >> 15 & 31
        r0, r1, r2, r3 = rival & 31, rival >> 5 & 31, rival >> 10 & 31, rival >> 15 & 31
        taken = 1 << (mover & 31) | 1 << m1 | 1 << m2 | 1 << m3
        free = _ALL & ~(taken | 1 << r0 | 1 << r1 | 1 << r2 | 1 << r3)
        newest = through[m2] & through[m3]
        if cups[newest & through[m1]] & free:
            return SUCCEEDS
        theirs = through[r2] & through[r3]
        block = cups[theirs & through[r1]] & free
        likely = 0
        if not plies & 1:
            free = block or free
            likely = cups[theirs] | cups[newest] | cups[through[m1] & through[m2]]
        elif plies == 1:
            free = 0
        else:
            # A win with the attacker's kth move ends on the rival's (k-2)th and (k-1)th cups.
            likely = cups[newest & through[r0]]
            if plies >= 5:
                likely |= cups[through[m3] & through[r0] & through[r1]]
            free = block or free
            if not mover & _DOWN and plies >= 7:
                likely |= cups[through[r1] & through[r2]]
            if not _has_time_to_spare(mover, rival, plies):
                free &= likely
        self.others[ply] = free & ~likely
        self.anchored[ply] = free if mover & UNSPENT else 0
        return free & likely


def _has_time_to_spare(mover: int, rival: int, plies: int) -> bool:
    """Whether the attacker might win along a line that its next stone is no part of."""
    if plies < 7:
        return False
    lines = _THROUGH[rival >> 10 & 31]
    if mover & _DOWN:
        lines &= _THROUGH[mover >> 15 & 31]
        if lines & _THROUGH[rival >> 5 & 31]:
            return True
    if plies < 9:
        return False
    # Beyond the rival's present stones, its future ones may be anywhere.
    return plies > 9 or bool(lines if rival & _DOWN else lines & _THROUGH[rival >> 15 & 31])
