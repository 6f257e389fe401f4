"""Classic tic-tac-toe by plain minimax. A position is the mover's cups and the rival's."""

from collections import Counter
from dataclasses import dataclass
from functools import cache

from engine_core.bots.classic import book_key, winning_cups
from engine_core.cups import full_line, mask_of
from fadestone.solver.packing import pack


@dataclass(frozen=True)
class Facts:
    """The three kinds of ending are counted up to symmetry."""

    positions: int
    finished: int
    games: int
    won_by_x: int
    won_by_o: int
    drawn: int


def _moves(mine: int, theirs: int) -> list[int]:
    if full_line(theirs, 3):
        return []
    return [cup for cup in range(9) if not (mine | theirs) >> cup & 1]


def _rank(worth: int) -> tuple[int, int]:
    return (worth > 0) - (worth < 0), -worth


@cache
def worths(mine: int, theirs: int) -> dict[int, int]:
    """Each move's worth in plies: +n wins, -n loses, 0 draws."""
    found = {}
    for cup in _moves(mine, theirs):
        moved = mine | 1 << cup
        reply = max(worths(theirs, moved).values(), key=_rank, default=0)
        later = -reply - 1 if reply > 0 else 1 - reply if reply else 0
        found[cup] = 1 if full_line(moved, 3) else later
    return found


@cache
def _games(mine: int, theirs: int) -> int:
    return sum(_games(theirs, mine | 1 << cup) for cup in _moves(mine, theirs)) or 1


def positions() -> set[tuple[int, int]]:
    """All that play can reach, finished ones included."""
    found: set[tuple[int, int]] = set()
    layer = {(0, 0)}
    while layer:
        found |= layer
        layer = {
            (theirs, mine | 1 << cup) for mine, theirs in layer for cup in _moves(mine, theirs)
        }
    return found


def facts() -> Facts:
    everything = positions()
    finished = [position for position in everything if not _moves(*position)]
    endings = {
        book_key(mine, theirs)[0]: "XO"[mine.bit_count() == theirs.bit_count()]
        if full_line(theirs, 3)
        else "drawn"
        for mine, theirs in finished
    }
    count = Counter(endings.values())
    return Facts(
        len(everything), len(finished), _games(0, 0), count["X"], count["O"], count["drawn"]
    )


def make_book() -> bytes:
    records = {}
    for mine, theirs in positions():
        if _moves(mine, theirs) and not (winning_cups(mine, theirs) or winning_cups(theirs, mine)):
            key, symmetry = book_key(mine, theirs)
            records[key] = mask_of([symmetry[cup] for cup in _best_cups(mine, theirs)])
    return pack(records)


def _best_cups(mine: int, theirs: int) -> list[int]:
    def merit(cup: int) -> tuple[tuple[int, int], int]:
        worth = worths(mine, theirs)[cup]
        replies = worths(theirs, mine | 1 << cup).values()
        return _rank(worth), 0 if worth else sum(reply < 0 for reply in replies)

    best = max(map(merit, _moves(mine, theirs)))
    return [cup for cup in _moves(mine, theirs) if merit(cup) == best]
