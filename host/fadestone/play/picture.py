"""The board with its scoreboard beside it."""

from collections.abc import Sequence

from rich.table import Table
from rich.text import Text

from engine_core.games.fading import Fading
from fadestone.play import wording
from fadestone.play.mirror import Mirror
from fadestone.terminal import draw_game

_PANEL_WIDTH = 23  # what is left of 80 columns beside the 4x4 grid
_WARN_AT_STONES = 10


def picture(mirror: Mirror, hint: str = "", recent: Sequence[Text] = ()) -> Table:
    """The newest of the `recent` lines fill the room under the scoreboard."""
    board = draw_game(mirror.game, mirror.hidden, hint)
    rows = board.split()
    panel = _scoreboard(mirror)
    room = len(rows) - len(panel) - 1
    if recent and room > 0:
        panel += [Text(), *recent[-room:]]
    beside = Table.grid(padding=(0, 2))
    beside.add_column(width=rows[0].cell_len, no_wrap=True, overflow="crop")
    beside.add_column(overflow="crop")
    beside.add_row(board, Text("\n").join(panel))
    return beside


def _scoreboard(mirror: Mirror) -> list[Text]:
    game = mirror.game
    lines = [Text(wording.title(mirror), "bold"), Text(wording.progress(mirror), "dim"), Text()]
    for seat, points in enumerate(mirror.standing.score):
        to_move = not game.over and game.turn == seat
        name = Text("> " if to_move else "  ") + wording.player(mirror, seat)
        name.align("left", _PANEL_WIDTH - 4)
        lines.append(Text.assemble(name, (f"{points:4}", "bold")))
        lines.append(Text.assemble("  ", (wording.holdings(mirror, seat), "dim")))
        if mirror.standing.flame == seat:
            lines.insert(-1, Text("  flame lit", "bold #ff8700"))
    notes = [] if mirror.coins is None else [f"{mirror.coins} coins"]
    if mirror.hidden:
        notes.append("The fade is hidden")
    if isinstance(game, Fading) and not game.over and game.stones_left() <= _WARN_AT_STONES:
        notes.append(f"Replay after {game.stones_left()} more")
    return lines + [Text(note, "dim") for note in [""] * bool(notes) + notes]
