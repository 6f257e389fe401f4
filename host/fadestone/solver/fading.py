"""Fading Tic Tac Toe on 3x3, by retrograde analysis with the stone limit ignored.

A position is bytes: the mover's anchor state and cups, then the rival's. States are above 8,
so that `bytes.translate` turns the board and leaves them alone.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import permutations, product

from engine_core.bots.fading3 import BODY_SIZE, DOWN, GONE, LONG, UNSPENT, after, locate
from engine_core.bots.table import SYMMETRIES
from engine_core.cups import LINES
from engine_core.games.fading import ANCHORED
from fadestone.solver.packing import pack

Side = tuple[int, tuple[int, ...]]

_STATES = (UNSPENT, GONE, DOWN)
_STATE_BYTE = 16
_TURNS = [symmetry + bytes(range(9, 256)) for symmetry in SYMMETRIES]
_LINES = {order for line in LINES[3] for order in permutations(line)}


@dataclass(frozen=True)
class Facts:
    """Unfinished positions that play can reach, as the mover sees them."""

    positions: int
    won: int
    lost: int
    level: int
    longest: int


@dataclass(frozen=True)
class _Solution:
    # For each position, the plies to the end with best play: odd wins, even loses, absent is level.
    plies: dict[bytes, int]
    # The unfinished positions that its moves lead to.
    children: dict[bytes, list[bytes]]


def _images(position: bytes) -> Iterator[bytes]:
    return map(position.translate, _TURNS)


def _position(mover: Side, rival: Side) -> bytes:
    """The one spelling that a position shares with its reflections."""
    spelled = bytes((_STATE_BYTE + mover[0], *mover[1], _STATE_BYTE + rival[0], *rival[1]))
    return min(_images(spelled))


def _moves(mover: Side, rival: Side) -> list[int]:
    cups = [cup for cup in range(9) if cup not in mover[1] and cup not in rival[1]]
    return cups + [cup | ANCHORED for cup in cups if mover[0] == UNSPENT]


def _arrangements(most: int) -> Iterator[tuple[Side, Side]]:
    """Every way, up to symmetry, for at most `most` stones to stand with no line.

    They include those that play cannot reach, since Easy may misremember its way into one.
    """
    for count in range(most + 1):
        for cups in permutations(range(9), count):
            ours, theirs = cups[: count // 2], cups[count // 2 :]
            if bytes(cups) == min(_images(bytes(cups))) and not {ours, theirs} & _LINES:
                yield from product(_sides(ours), _sides(theirs))


def _sides(cups: tuple[int, ...]) -> list[Side]:
    return [(state, cups) for state in _STATES if cups or state != DOWN]


@cache
def _solve() -> _Solution:
    children: dict[bytes, list[bytes]] = {}
    parents: defaultdict[bytes, list[bytes]] = defaultdict(list)
    plies: dict[bytes, int] = {}
    for mover, rival in _arrangements(6):
        position = _position(mover, rival)
        children[position] = []
        for move in _moves(mover, rival):
            moved = after(mover, move)
            if moved[1] in _LINES:
                plies[position] = 1
            else:
                children[position].append(child := _position(rival, moved))
                parents[child].append(position)

    # Positions are settled in order of distance, so a win takes the shortest way to a lost
    # position and a loss is dated by the last of its escapes to close.
    escapes = {position: len(found) for position, found in children.items()}
    settled = list(plies)
    for child in settled:
        for parent in parents[child]:
            escapes[parent] -= 1
            if parent not in plies and (plies[child] % 2 == 0 or not escapes[parent]):
                plies[parent] = plies[child] + 1
                settled.append(parent)
    return _Solution(plies, children)


def worth(mover: Side, rival: Side, move: int) -> int:
    """The plies to the end after `move`, itself included: odd wins, even loses, 0 is level."""
    moved = after(mover, move)
    if moved[1] in _LINES:
        return 1
    return _solve().plies.get(_position(rival, moved), -1) + 1


def facts(anchors: Iterable[tuple[bool, bool]]) -> Facts:
    """Count what play can reach from the empty board with any of these pairs of anchors."""
    solution = _solve()
    state = {True: UNSPENT, False: GONE}
    reached = {_position((state[ours], ()), (state[theirs], ())) for ours, theirs in anchors}
    layer = set(reached)
    while layer:
        layer = {child for position in layer for child in solution.children[position]} - reached
        reached |= layer
    count = [0, 0, 0]
    for position in reached:
        plies = solution.plies.get(position, 0)
        count[0 if plies % 2 else 1 if plies else 2] += len(set(_images(position)))
    longest = max(solution.plies.get(position, 0) for position in reached)
    return Facts(sum(count), count[0], count[1], count[2], longest)


def make_table() -> bytes:
    """A row holds for any cracked stone of the mover's, so five stones describe them all."""
    body = bytearray(BODY_SIZE)
    records = {}
    for mover, rival in _reflections(_arrangements(5)):
        offset, symmetry, spare = locate(mover, rival)
        for move in _moves(mover, rival):
            index = offset + spare.index(symmetry[move % ANCHORED])
            half = int(move >= ANCHORED or mover[0] == DOWN)
            plies = worth(mover, rival, move)
            body[index] |= min(plies, LONG) << 4 * half
            if plies > LONG:
                records[index * 2 + half] = plies
    return pack(records, bytes(body))


def _reflections(pairs: Iterable[tuple[Side, Side]]) -> Iterator[tuple[Side, Side]]:
    """A position has two rows if the cups that pick its symmetry lie on a mirror's axis."""
    for mover, rival in pairs:
        leading = (rival[1] + mover[1])[:3]
        for symmetry in SYMMETRIES:
            if all(symmetry[cup] == cup for cup in leading):
                ours, theirs = (tuple(symmetry[cup] for cup in side[1]) for side in (mover, rival))
                yield (mover[0], ours), (rival[0], theirs)
