"""What every screen offers to the table, and what keys do unless a screen says otherwise."""

from micropython import const

from fadeboard.sound import tunes
from fadeboard.views.view import HINT, MENU

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fadeboard.light.canvas import Canvas
    from fadeboard.table import Table
    from fadeboard.views.view import View

_OLDEST_MS = const(1 << 28)  # keeps an age a small integer however long a screen stays up


class Screen:
    """`phase` is the console's name for it. Cups are numbered on a grid `width` wide."""

    phase = "lobby"
    width = 3
    # Screens with the same scene keep one brightness. None is a scene of its own.
    scene: "View | None" = None
    stays_awake = False
    # A raw screen draws nothing. `lit` is the LEDs and the three bytes that wait to be sent.
    is_raw = False
    lit: "tuple[list[int], list[int]] | None" = None

    def __init__(self, table: "Table") -> None:
        self.table = table
        self.age_ms = 0
        self._before_ms = -1

    def step(self, elapsed_ms: int) -> None:
        """Once a frame."""
        self._before_ms = self.age_ms if self.age_ms else -1
        self.age_ms += elapsed_ms
        if self.age_ms > _OLDEST_MS:
            self.age_ms >>= 1

    def reached(self, moment_ms: int) -> bool:
        """True in the one step that passes this age."""
        return self._before_ms < moment_ms <= self.age_ms

    def work(self) -> bool:
        """Do one slice of any long job, and say whether there was one."""
        return False

    def close(self) -> None:
        """Another screen has taken this one's place, perhaps only for a while."""

    def hear_request(self) -> None:
        """A host is still there."""

    def behind(self) -> "Screen":
        """The screen to come back to, from one that is laid over this."""
        return self

    def is_moving(self) -> bool:
        return True

    def ignores_cups(self) -> bool:
        return False

    def tap(self, cup: int) -> None:
        """A finger lifted from the cup that it landed in."""

    def key(self, key: int) -> None:
        if key == MENU:
            self.table.open_menu()
        else:
            self.table.sound(tunes.REFUSE)

    def hold(self, key: int) -> bool:
        """Return whether the hold did something, so that its lift is no tap."""
        if key == HINT:
            self.table.show_coins()
        return key == HINT

    def draw(self, canvas: "Canvas") -> None:
        raise NotImplementedError

    def draw_busiest(self, canvas: "Canvas") -> None:
        self.draw(canvas)


class MatchScreen(Screen):
    """A screen that shows the table's match through its game's view."""

    def __init__(self, table: "Table", view: "View") -> None:
        super().__init__(table)
        self.scene = self.view = view
        self.match = view.match
        self.width = view.rules.width

    def step(self, elapsed_ms: int) -> None:
        super().step(elapsed_ms)
        self.view.step(elapsed_ms)

    def ignores_cups(self) -> bool:
        return True

    def key(self, key: int) -> None:
        """Where the keys pick, one that is pressed a moment early must not open the menu."""
        if not self.view.keys_pick:
            super().key(key)

    def hold(self, key: int) -> bool:
        if key == MENU and self.view.keys_pick:
            self.table.open_menu()
            return True
        return super().hold(key)

    def draw_busiest(self, canvas: "Canvas") -> None:
        self.view.draw_busiest(canvas)


class Overlay(Screen):
    """Pauses the screen behind it."""

    phase = "menu"

    def __init__(self, table: "Table") -> None:
        super().__init__(table)
        self._behind = table.screen.behind()

    def behind(self) -> Screen:
        return self._behind

    def dismiss(self) -> None:
        self.table.show(self._behind)
