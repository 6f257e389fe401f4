"""The options that a cup can stand for in the lobby and the menu."""

from engine_core.options import HUMAN, LEVELS
from fadeboard.light import glyphs, icons
from fadeboard.light.palette import AMBER, COIN, CYAN, FLAME, GREEN, PINK, VIOLET, WHITE
from fadeboard.views import icon_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from fadeboard.light.canvas import Canvas
    from fadeboard.light.glyphs import Glyph
    from fadeboard.table import Table

_LEVEL_COLOURS = (GREEN, COIN, FLAME, VIOLET)


class Choice:
    """A setting whose values are counted from one, or are numbers that count for themselves."""

    facing = 0

    def __init__(
        self,
        table: "Table",
        cup: int,
        key: str,
        values: "tuple[Any, ...]",
        icon: "Glyph",
        colour: int,
        pictures: "tuple[Glyph, ...]" = (),
    ) -> None:
        self.table, self.cup, self.key, self.values = table, cup, key, values
        self.icon, self.colour = icon, colour
        self._pictures = pictures
        self.refresh()

    def _value(self) -> "Any":
        return self.table.memory.settings[self.key]

    def _choose(self, value: "Any") -> None:
        self.table.change_settings({self.key: value})

    def refresh(self) -> None:
        """Work out `count` and `picture` ahead of drawing."""
        value = self._value()
        self._index = index = self.values.index(value) if value in self.values else 0
        self.count: int = value if isinstance(value, int) else index + 1
        self.picture = self._pictures[index] if self._pictures else None

    def step(self) -> None:
        self._choose(self.values[(self._index + 1) % len(self.values)])

    def draw_icon(self, canvas: "Canvas", level: int) -> None:
        canvas.put(self.cup, self.icon, self.colour, level, self.facing)

    def draw_value(self, canvas: "Canvas") -> None:
        canvas.number(self.cup, self.count, self.colour, 255, self.facing, self.picture)


class Game(Choice):
    def __init__(self, table: "Table") -> None:
        super().__init__(table, 6, "game", table.games, glyphs.SOLID, WHITE)

    def refresh(self) -> None:
        super().refresh()
        self.icon, self.colour = icon_of(self.values[self._index])
        self.picture = self.icon


class Level(Choice):
    def __init__(self, table: "Table") -> None:
        super().__init__(table, 8, "level", LEVELS, glyphs.SOLID, WHITE)

    def _value(self) -> str:
        return self.table.memory.level

    def _choose(self, value: str) -> None:
        self.table.set_level(value)

    def refresh(self) -> None:
        super().refresh()
        self.picture = self.icon = icons.LEVELS[self._index]
        self.colour = _LEVEL_COLOURS[self._index]

    def draw_icon(self, canvas: "Canvas", level: int) -> None:
        canvas.put(self.cup, icons.LEVEL_FLOOR, WHITE, 70)
        super().draw_icon(canvas, level)

    def draw_value(self, canvas: "Canvas") -> None:
        canvas.put(self.cup, icons.LEVEL_FLOOR, WHITE, 70)
        super().draw_value(canvas)


class Seat(Choice):
    """Who sits in a seat of a game for more than two. Seats fill in order: Green, then Gold."""

    def __init__(self, table: "Table", seat: int) -> None:
        self.facing = seat
        pictures = (icons.HUMAN, icons.BOT, icons.OFF)
        values = (HUMAN, "bot", "empty")[: 2 if seat < 2 else 3]
        super().__init__(table, (1, 7, 3, 5)[seat], "seats", values, icons.OFF, seat, pictures)

    def _value(self) -> str:
        seats = self.table.memory.settings["seats"]
        if self.facing >= len(seats):
            return "empty"
        return HUMAN if seats[self.facing] == HUMAN else "bot"

    def _choose(self, value: str) -> None:
        memory, seat = self.table.memory, self.facing
        seats = memory.settings["seats"][:]
        if value == "empty":
            del seats[seat:]
        else:
            seats += [memory.level] * (seat + 1 - len(seats))
            seats[seat] = HUMAN if value == HUMAN else memory.level
        self.table.change_settings({"seats": seats})

    def refresh(self) -> None:
        super().refresh()
        self.icon = self._pictures[self._index]


class Entrants(Choice):
    """How many will play a tournament, or 0 for none. It is not stored: the menu starts it."""

    def __init__(self, table: "Table") -> None:
        from engine_core.tournament import ENTRANTS  # which the lobby does without

        self.count = 0
        super().__init__(table, 0, "tournament", ENTRANTS + (0,), icons.TROPHY, COIN)

    def _value(self) -> int:
        return self.count

    def _choose(self, value: int) -> None:
        self.count = value


class Action(Choice):
    """Its first tap asks, and a second confirms. The menu does what `key` says."""

    def __init__(self, table: "Table", cup: int, key: str, icon: "Glyph", colour: int) -> None:
        super().__init__(table, cup, key, (), icon, colour)

    def refresh(self) -> None:
        pass


def match_page(table: "Table") -> "list[Choice]":
    switch = ("off", "on")
    eyes = (icons.EYE, icons.SHUT_EYE)
    ticks = (icons.OFF, icons.TICK)
    leave = Action(table, 2, "leave", icons.DOOR, 0)
    return [
        Game(table),
        Choice(table, 7, "rounds", (3, 5, 7), icons.ROUNDS, WHITE),
        Level(table),
        Choice(table, 3, "fade", ("shown", "hidden"), icons.EYE, VIOLET, eyes),
        Choice(table, 4, "anchor", switch, icons.ANCHOR, CYAN, ticks),
        Choice(table, 5, "flame", switch, glyphs.FLAME, FLAME, ticks),
        leave if table.is_playing() else Entrants(table),
    ]


def board_page(table: "Table") -> "list[Choice]":
    return [
        Choice(table, 3, "brightness", (1, 2, 3, 4, 5), icons.SUN, COIN),
        Choice(table, 4, "volume", (0, 1, 2, 3, 4), icons.SPEAKER, CYAN),
        Choice(table, 5, "palette", ("standard", "safe"), icons.SWATCH, PINK),
        Action(table, 1, "self-test", icons.TICK, AMBER),
    ]


def seats_page(table: "Table") -> "list[Choice]":
    return [Seat(table, seat) for seat in range(4)]
