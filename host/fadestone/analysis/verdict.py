"""Each move's worth, the best line, and the move that threw a game away."""

from dataclasses import dataclass

from engine_core import new_bot
from engine_core.games.base import Game

# A level game may go on to the stone limit, which nobody wants to read.
_LEVEL_LINE_PLIES = 8


@dataclass(frozen=True)
class Blunder:
    """`number` counts the round's moves from 1. Worths are in plies, as the mover sees them."""

    number: int
    seat: int
    move: str
    worth: int
    better: str
    better_worth: int


@dataclass(frozen=True)
class Outlook:
    """`worths` runs from the best move to the worst. `line` starts with Perfect's choice."""

    worths: dict[str, int]
    exact: bool
    reason: str
    line: list[str]


def _sign(worth: int) -> int:
    return (worth > 0) - (worth < 0)


def outlook(game: Game) -> Outlook:
    """Judge a game that is not over."""
    perfect = new_bot("perfect")
    worths = perfect.worths(game)
    move, reason = next(hint for hint in perfect.hint(game) if hint)
    ranked = sorted(worths, key=lambda each: (-_sign(worths[each]), worths[each]))
    # Where the search is not exact, this longer one may have seen more than the board's.
    if _sign(worths[ranked[0]]) > _sign(worths[move]):
        move, reason = ranked[0], "the strongest move found"
    ahead = game.copy()
    ahead.push(move)
    end = len(game.history) + (abs(worths[move]) or _LEVEL_LINE_PLIES)
    while not ahead.over and len(ahead.history) < end:
        ahead.push(perfect.choose(ahead))
    return Outlook(
        {game.notation(each): worths[each] for each in ranked},
        perfect.is_exact(game),
        reason,
        [game.notation(each) for each in ahead.history[len(game.history) :]],
    )


def find_blunder(game: Game) -> Blunder | None:
    """The last move that gave a finished game its result.

    That is the last by which a loser went from safe to lost, or else the last that let a win go.
    """
    perfect = new_bot("perfect")
    earlier = game.copy()
    missed_win = None
    while earlier.history:
        played = earlier.pop()
        if earlier.turn == game.winner:
            continue
        best = perfect.choose(earlier)
        worths = perfect.worths(earlier, [played, best])
        if _sign(worths[played]) >= _sign(worths[best]):
            continue
        blunder = Blunder(
            len(earlier.history) + 1,
            earlier.turn,
            game.notation(played),
            worths[played],
            game.notation(best),
            worths[best],
        )
        if blunder.worth < 0 or game.winner is None:
            return blunder
        missed_win = missed_win or blunder
    return missed_win
