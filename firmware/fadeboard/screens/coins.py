"""The balance of coins, shown for a moment over any screen."""

from micropython import const

from fadeboard.screens.screen import Overlay

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fadeboard.light.canvas import Canvas
    from fadeboard.table import Table

_SHOWN_MS = const(2600)


class Coins(Overlay):
    def __init__(self, table: "Table") -> None:
        super().__init__(table)
        self._back_to = table.screen if table.screen.phase == "menu" else self.behind()
        self.phase = self._back_to.phase

    def dismiss(self) -> None:
        self.table.show(self._back_to)

    def step(self, elapsed_ms: int) -> None:
        super().step(elapsed_ms)
        if self.age_ms >= _SHOWN_MS:
            self.dismiss()

    def tap(self, cup: int) -> None:
        self.dismiss()

    def key(self, key: int) -> None:
        self.dismiss()

    def hold(self, key: int) -> bool:
        return False

    def draw(self, canvas: "Canvas") -> None:
        canvas.coins(self.table.memory.coins, self.age_ms)
