"""Stands aside while a host lights LEDs and reads electrodes to find out how they are wired."""

from micropython import const

from fadeboard.screens.screen import Overlay

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fadeboard.drivers.touch import Touch
    from fadeboard.light.canvas import Canvas
    from fadeboard.table import Table

_ABANDONED_MS = const(60000)


class Probe(Overlay):
    stays_awake = is_raw = True

    def __init__(self, table: "Table", touch: "Touch") -> None:
        super().__init__(table)
        self._touch = touch
        self.lit = ([], [0, 0, 0])
        touch.scan_all(True)

    def close(self) -> None:
        self._touch.scan_all(False)

    def hear_request(self) -> None:
        self.age_ms = 0

    def step(self, elapsed_ms: int) -> None:
        super().step(elapsed_ms)
        if self.age_ms >= _ABANDONED_MS:
            self.dismiss()

    def key(self, key: int) -> None:
        pass

    def hold(self, key: int) -> bool:
        return False

    def draw(self, canvas: "Canvas") -> None:
        pass
