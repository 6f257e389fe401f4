"""A match that a host runs, such as an online room. Here a tap only proposes a move."""

from fadeboard.sound import tunes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine_core.match import Match
    from fadeboard.table import Table


class Mirror:
    """`seat` is the one that this board's pads play for. Nothing of the match is saved."""

    def __init__(self, table: "Table", match: "Match", seat: int) -> None:
        self._table = table
        self.match = match
        self.seat = seat

    def propose(self, move: int) -> None:
        game = self.match.game
        number = len(game.history) + 1
        self._table.emit({"event": "propose", "move": game.notation(move), "number": number})

    def ask_for_rematch(self) -> None:
        self._table.sound(tunes.BLIP)
        self._table.emit({"event": "propose-rematch"})
