"""The verbs for playing and for settings."""

from engine_core import options
from engine_core.errors import UnknownOption, listed, quote
from fadeboard.console import identity
from fadeboard.refusal import refusal
from fadeboard.store.memory import BOARD_CHOICES, SETTINGS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fadeboard.console.console import Console, Reply
    from fadeboard.table import Table

_NO_SEAT = ("starter", "turn", "winner", "flame", "match_winner")
_NO_LIST = ("moves", "legal", "cracked", "anchors", "line", "score")


class Playing:
    usages: "tuple[tuple[str, str, int, int], ...]" = (
        ("state", "state", 0, 0),
        ("move", "move MOVE, such as b2, b2+, b2m or a1m-c3", 1, 1),
        ("hello", "hello", 0, 0),
        ("new", "new [KEY=VALUE ...]", 0, 128),
        ("hint", "hint", 0, 0),
        ("rematch", "rematch", 0, 0),
        ("leave", "leave", 0, 0),
        ("get", "get [KEY ...]", 0, 128),
        ("set", "set KEY=VALUE ...", 1, 128),
    )

    def __init__(self, table: "Table", console: "Console") -> None:
        self._table = table
        self._console = console

    def do_hello(self, words: "list[str]") -> "Reply":
        return identity.hello(self._table.profile.build, self._table.games, False)

    def do_state(self, words: "list[str]") -> "Reply":
        table = self._table
        state = table.view.match.describe() if table.view else self._describe_no_match()
        state["phase"] = table.screen.phase
        if table.screen.phase != "turn":
            state["legal"] = []
        tournament = table.tournament()
        state["tournament"] = tournament and {
            "entrants": tournament.entrants,
            "pairing": tournament.pairing,
            "champion": tournament.champion,
        }
        state["mirror"] = table.mirror.seat if table.mirror else None
        state["coins"] = table.memory.coins
        state["seq"] = self._console.seq
        return state

    def _describe_no_match(self) -> "Reply":
        game = self._table.default_game()
        resolved = options.resolve({"game": game}, self._table.memory.settings)
        state: "Reply" = {"game": game, "options": resolved, "round": 0, "draws": 0}
        for key in _NO_SEAT:
            state[key] = None
        for key in _NO_LIST:
            state[key] = []
        return state

    def do_new(self, words: "list[str]") -> "Reply":
        changes = {"game": self._table.default_game()}
        changes.update(options.parse(words))
        self._table.start_match(changes)
        return self.do_state([])

    def do_move(self, words: "list[str]") -> "Reply":
        table = self._table
        game = table.check_turn().match.game
        if table.mirror:
            raise refusal("mirroring", "the host of a mirrored match makes its moves")
        move = game.parse(words[0])
        table.play(move)
        return {"move": game.notation(move), "number": len(game.history)}

    def do_hint(self, words: "list[str]") -> None:
        turn = self._table.check_hint()
        self._table.show(turn)

        def answer(hint: "tuple[int, str] | None") -> None:
            if not hint:
                self._console.refuse(refusal("wrong-phase", "the game was paused or moved on"))
                return
            move = turn.match.game.notation(hint[0])
            self._console.answer(
                {"move": move, "reason": hint[1], "coins": self._table.memory.coins}
            )

        turn.start_hint(answer)

    def do_rematch(self, words: "list[str]") -> "Reply":
        if self._table.mirror:
            raise refusal("mirroring", "the host of a mirrored match starts the next")
        self._table.rematch()
        return self.do_state([])

    def do_leave(self, words: "list[str]") -> "Reply":
        self._table.leave()
        return self.do_state([])

    def do_get(self, words: "list[str]") -> "Reply":
        memory = self._table.memory
        for key in words:
            if key not in SETTINGS:
                known = listed(SETTINGS)
                raise UnknownOption("there is no setting %s; choose from %s" % (quote(key), known))
        settings = {key: memory.settings[key] for key in words or SETTINGS}
        return {"settings": settings, "coins": memory.coins, "record": memory.record}

    def do_set(self, words: "list[str]") -> "Reply":
        table, memory = self._table, self._table.memory
        changes = options.parse(words, BOARD_CHOICES)
        table.check_game(changes.get("game", table.default_game()))
        before = memory.settings, memory.level
        if not table.change_settings(changes):
            memory.settings, memory.level = before
            raise refusal("save-failed", "the flash refused the write; is it full?")
        return self.do_get([])
