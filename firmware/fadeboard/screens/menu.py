"""The menu: the grid itself, one option a cup, in pages that the `menu` key steps through."""

from micropython import const

from engine_core.registry import rules_of
from fadeboard.light import animations, icons
from fadeboard.screens import choices
from fadeboard.screens.screen import Overlay
from fadeboard.sound import tunes
from fadeboard.views.view import MENU

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fadeboard.light.canvas import Canvas
    from fadeboard.table import Table

_ICON = const(215)
_BEHIND_VALUE = const(95)
_VALUE_MS = const(4000)


class Menu(Overlay):
    def __init__(self, table: "Table") -> None:
        super().__init__(table)
        self._pages = [choices.match_page, choices.board_page]
        if any(len(rules_of(game).player_counts) > 1 for game in table.games):
            self._pages.append(choices.seats_page)
        self._turn_page()

    def _turn_page(self) -> None:
        self._choices = self._pages.pop(0)(self.table)
        self._open: "choices.Choice | None" = None
        self._opened_ms = 0
        self.table.restyle()

    def step(self, elapsed_ms: int) -> None:
        super().step(elapsed_ms)
        # A tournament's size stays up, because it waits for the `menu` key.
        if self._open and self.age_ms - self._opened_ms > _VALUE_MS and not self._entrants():
            self._open = None
            self.table.redraw()

    def is_moving(self) -> bool:
        return isinstance(self._open, choices.Action)

    def _entrants(self) -> int:
        return self._open.count if isinstance(self._open, choices.Entrants) else 0

    def key(self, key: int) -> None:
        if key != MENU:
            super().key(key)
            return
        self.table.sound(tunes.BLIP)
        if self._entrants():
            self.table.start_tournament(self._entrants())
        elif self._pages:
            self._turn_page()
        else:
            self.dismiss()

    def tap(self, cup: int) -> None:
        was_open, self._open, self._opened_ms = self._open, None, self.age_ms
        for choice in self._choices:
            if choice.cup == cup:
                choice.refresh()
                self._open = choice
        if not self._open:
            return
        if self._open is was_open:
            self._step(self._open)
        self.table.sound(tunes.BLIP)

    def _step(self, choice: "choices.Choice") -> None:
        if choice.key == "leave":
            self.table.leave()
        elif choice.key == "self-test":
            self.table.start_self_test()
        else:
            choice.step()
            for each in self._choices:
                each.refresh()

    def draw(self, canvas: "Canvas") -> None:
        chosen = self._open
        for choice in self._choices:
            if choice is not chosen:
                level = 255 if choice.cup == self.table.finger() else _ICON
                choice.draw_icon(canvas, _BEHIND_VALUE if chosen else level)
        if isinstance(chosen, choices.Action):
            level = animations.blink(self.age_ms - self._opened_ms)
            canvas.put(chosen.cup, icons.QUESTION, chosen.colour, level)
        elif chosen:
            chosen.draw_value(canvas)

    def draw_busiest(self, canvas: "Canvas") -> None:
        for choice in self._choices:
            choice.draw_icon(canvas, 235)
