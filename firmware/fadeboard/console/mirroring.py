"""The verb with which a host shows its own match on the board."""

from engine_core.match import Match
from fadeboard.mirror import Mirror
from fadeboard.refusal import refusal
from fadeboard.sound import tunes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fadeboard.console.console import Reply
    from fadeboard.console.upkeep import Upkeep
    from fadeboard.table import Table

_USAGE = "mirror SEAT CRC, mirror move NUMBER MOVE, mirror tick, or mirror off"


class Mirroring:
    usages: "tuple[tuple[str, str, int, int], ...]" = (("mirror", _USAGE, 1, 3),)

    def __init__(self, table: "Table", upkeep: "Upkeep") -> None:
        self._table = table
        self._upkeep = upkeep

    def do_mirror(self, words: "list[str]") -> "Reply":
        if words == ["off"]:
            if self._table.mirror:
                self._table.go_home()
        elif words == ["tick"]:
            self._table.sound(tunes.TICK)
        elif len(words) == 3 and words[0] == "move":
            self._move(words[1], words[2])
        elif len(words) == 2 and words[0] in ("0", "1", "2", "3"):
            self._load(int(words[0]), words[1])
        else:
            raise refusal("bad-request", "write it as: " + _USAGE)
        return {}

    def _load(self, seat: int, crc: str) -> None:
        table = self._table
        try:
            match = Match.restore(self._upkeep.uploaded(crc))
        except ValueError as error:
            raise refusal("bad-data", str(error))
        table.check_game(match.options["game"])
        if seat >= len(match.seats):
            raise refusal("bad-value", "the match has only %d seats" % len(match.seats))
        table.store.save()
        table.mirror = Mirror(table, match, seat)
        table.emit({"event": "mirror", "seat": seat})
        table.present(match)

    def _move(self, number: str, written: str) -> None:
        mirror = self._table.mirror
        if not mirror:
            raise refusal("wrong-phase", "the board mirrors no match")
        game = mirror.match.game
        if number != str(len(game.history) + 1):
            raise refusal("stale-move", "the next move is number %d" % (len(game.history) + 1))
        self._table.play(game.parse(written))
