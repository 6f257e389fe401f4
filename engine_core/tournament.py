"""A knockout for 3 to 8 players, numbered from 1."""

from engine_core import stored
from engine_core.errors import IllegalMove, one_of
from engine_core.match import Match
from engine_core.rng import Rng, derive, fold

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_VERSION = 1
ENTRANTS = (3, 4, 5, 6, 7, 8)


class Tournament:
    """`pairing` is the entrants who play Red and Blue next, or None once there is a `champion`.

    The draw is a queue: the first two play, and the winner joins its end. That gives byes where
    the field needs them, and nobody is more than one win nearer the title than anybody else.
    """

    def __init__(self, entrants: int, seed: int) -> None:
        one_of("entrants", entrants, ENTRANTS)
        self.entrants = entrants
        self.pairing: "tuple[int, int] | None" = None
        self.champion: "int | None" = None
        self._seed = fold(seed)
        self._results: "list[int]" = []
        self._queue = list(range(1, entrants + 1))
        Rng(seed).shuffle(self._queue)
        self._call_next()

    def _call_next(self) -> None:
        if len(self._queue) == 1:
            self.pairing = None
            self.champion = self._queue[0]
        else:
            self.pairing = (self._queue.pop(0), self._queue.pop(0))

    def new_match(self) -> Match:
        """The pairing's match: always 3x3, best of five, with the extras at their defaults."""
        if self.pairing is None:
            raise IllegalMove("the tournament is over")
        options = {"game": "fading", "rounds": 5, "opponent": "friend"}
        return Match(options, derive(self._seed, len(self._results)))

    def report(self, winning_seat: int) -> None:
        """Send the winner of the pairing's match on."""
        if self.pairing is None:
            raise IllegalMove("the tournament is over")
        one_of("the winning seat", winning_seat, (0, 1))
        self._results.append(winning_seat)
        self._queue.append(self.pairing[winning_seat])
        self._call_next()

    def snapshot(self) -> "dict[str, Any]":
        return {
            "version": _VERSION,
            "entrants": self.entrants,
            "seed": self._seed,
            "results": self._results[:],
        }

    @staticmethod
    def restore(data: object) -> "Tournament":
        """The tournament of a snapshot. Raises ValueError, naming the field, on any damage."""
        saved = stored.fields(data, "tournament", _VERSION, ("entrants", "seed", "results"))
        seed = stored.whole("seed", saved["seed"], 0, stored.LARGEST)
        tournament = Tournament(saved["entrants"], seed)
        for seat in stored.items("results", saved["results"], 0, tournament.entrants - 1):
            tournament.report(seat)
        return tournament
