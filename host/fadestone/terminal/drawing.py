"""A position as a grid of cups. Shapes and words carry everything, so colour is optional."""

from dataclasses import dataclass

from rich.text import Text

from engine_core.games.base import Game
from engine_core.games.fading import Fading
from engine_core.games.tackle import Tackle
from fadestone.terminal.output import SEAT_NAMES, SEAT_STYLES, console

_INSIDE = 11
_HEART = ("▄██▄██▄", "▀█████▀", "  ▀█▀  ")
_CROSS = ("▀█▄ ▄█▀", "  ███  ", "▄█▀ ▀█▄")
_RING = ("▄█▀▀▀█▄", "██   ██", "▀█▄▄▄█▀")
_CRACKED = {
    _HEART: ("░▒▒ ▒▒░", "░▒▒▒ ▒░", "  ░▒░  "),
    _CROSS: ("░▒░ ░▒░", "  ▒ ▒  ", "░▒░ ░▒░"),
}
_EMPTY = ("", "·", "")
_PIECES, _FREE_SLOTS = "●▲■", "○△□"
_THIN, _THICK = tuple("╭╮╰╯─│"), tuple("╔╗╚╝═║")
_ASCII = str.maketrans(
    "▄▀█░▒·●▲■○△□★╭╮╰╯─│╔╗╚╝═║",
    "###::.smb...*++++-|####=#",
)


@dataclass
class _Cup:
    rows: list[Text]
    label: str = ""
    style: str = "dim"
    thick: bool = False


def draw_game(game: Game, hidden: bool = False, hint: str = "") -> Text:
    """Draw any game from Red's seat. `hint` is a move whose cup is pointed out.

    With `hidden`, the picture says nothing about the order of the stones.
    """
    draw_cup = _draw_slots if isinstance(game, Tackle) else _draw_stone
    last = game.notation(game.history[-1]) if game.history and not hidden else ""
    lines: list[Text] = []
    for row in reversed(range(game.width)):
        boxes = []
        for column in range(game.width):
            name = f"{'abcd'[column]}{row + 1}"
            cup = draw_cup(game, row * game.width + column, hidden)
            if name == _landing(hint):
                cup.label, cup.style, cup.thick = "hint", "bold", True
            elif name == _landing(last) and not cup.label:
                cup.label = "last"
            boxes.append(_box(name, cup))
        lines += [Text(" ").join(parts) for parts in zip(*boxes, strict=True)]
    picture = Text("\n", no_wrap=True, overflow="crop").join(lines)
    if not console.encoding.startswith("utf"):
        picture.plain = picture.plain.translate(_ASCII)
    return picture


def _landing(move: str) -> str:
    return move.rpartition("-")[2][:2]


def _draw_stone(game: Game, index: int, hidden: bool) -> _Cup:
    seat = game.owner(index)
    if seat < 0:
        return _Cup([Text(row, "dim") for row in _EMPTY])
    colour = SEAT_STYLES[seat]
    label = ""
    if isinstance(game, Fading):
        shape = (_HEART, _CROSS)[seat]
        if index == game.anchored_cup(seat):
            label = "anchor"
        elif index == game.cracked_cup(seat) and not hidden and not game.over:
            shape, label = _CRACKED[shape], "cracked"
    else:
        shape = _CROSS if seat == game.first else _RING
    rows = [Text(row, colour) for row in shape]
    if index in game.line:
        return _Cup(rows, "wins", f"bold {colour}", thick=True)
    return _Cup(rows, label, colour if label else "dim")


def _draw_slots(game: Game, index: int, hidden: bool) -> _Cup:
    cup = _Cup([])
    for size in range(3):
        slot = index * 3 + size
        seat = game.owner(slot)
        if seat < 0:
            cup.rows.append(Text(f"{_FREE_SLOTS[size]:9}", "dim"))
            continue
        style = f"bold {SEAT_STYLES[seat]}"
        star = "★" if slot in game.line else " "
        cup.rows.append(Text(f"{_PIECES[size]} {SEAT_NAMES[seat]:6}{star}", style))
        if slot in game.line:
            cup.label, cup.style, cup.thick = "wins", style, True
    return cup


def _box(name: str, cup: _Cup) -> list[Text]:
    top_left, top_right, bottom_left, bottom_right, across, down = _THICK if cup.thick else _THIN
    edge = (down, cup.style)
    label = f" {cup.label} " if cup.label else ""
    for row in cup.rows:
        row.align("center", _INSIDE)
    return [
        Text.assemble(
            (top_left, cup.style), f" {name} ", (across * (_INSIDE - 4) + top_right, cup.style)
        ),
        *(Text.assemble(edge, row, edge) for row in cup.rows),
        Text(f"{bottom_left}{label.center(_INSIDE, across)}{bottom_right}", cup.style),
    ]
