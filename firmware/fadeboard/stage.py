"""Makes the frames: moves the table's screen on in time, draws it, and shows it."""

from micropython import const

from fadeboard.idle import Idle
from fadeboard.light.display import Display
from fadeboard.screens.notices import Notices

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fadeboard.drivers.leds import Leds
    from fadeboard.table import Table

_FRAME_THIRDS = const(50)  # of a millisecond: sixty frames a second


class Stage:
    def __init__(self, table: "Table", leds: "Leds") -> None:
        self._table = table
        self._leds = leds
        self.display = Display(table.profile, leds)
        self.notices = Notices(table)
        self.idle = Idle()
        self._wait_thirds = self._elapsed_ms = 0
        self._was_moving = self._was_raw = False

    def wait_ms(self) -> int:
        """Until the next frame is wanted."""
        return 0 if self._table.needs_redraw else (self._wait_thirds + 2) // 3

    def put_off(self, elapsed_ms: int) -> None:
        """Let time pass with no frame. The next one makes it up."""
        self._elapsed_ms += elapsed_ms
        self._wait_thirds -= 3 * elapsed_ms

    def step(self, elapsed_ms: int) -> bool:
        """Make a frame if one is due, or at once if the picture has changed. Say if we did."""
        self.put_off(elapsed_ms)
        if (self._wait_thirds > 0 and not self._table.needs_redraw) or not self._leds.ready():
            return False
        if self._wait_thirds <= 0:
            self._wait_thirds = max(self._wait_thirds + _FRAME_THIRDS, _FRAME_THIRDS // 2)
        self._advance(self._elapsed_ms)
        self._elapsed_ms = 0
        if self._table.needs_restyle and not self._table.screen.is_raw:
            self._restyle()
        self._show()
        return True

    def restart_clock(self) -> None:
        """What a touch or a request has just started is as yet no older than that."""
        self._elapsed_ms = 0

    def _advance(self, elapsed_ms: int) -> None:
        # With touch dead, nothing could wake the board to show why.
        if self._table.screen.stays_awake or self.notices.stops_play():
            self.idle.wake()
        self.idle.step(elapsed_ms)
        self.display.advance(elapsed_ms)
        if elapsed_ms and self.idle.dimming:
            self.notices.step(elapsed_ms)
            self._table.screen.step(elapsed_ms)

    def _restyle(self) -> None:
        table, display = self._table, self.display
        table.needs_restyle = False
        display.configure(table.memory.settings["brightness"], table.memory.settings["palette"])
        display.canvas.clear(table.screen.width)
        table.screen.draw_busiest(display.canvas)
        display.expose()

    def _show(self) -> None:
        table, display = self._table, self.display
        screen, canvas = table.screen, display.canvas
        changed, table.needs_redraw = table.needs_redraw, False
        if screen.is_raw:
            self._was_raw = True
            if screen.lit:
                display.show_raw(screen.lit[0], screen.lit[1])
                screen.lit = None
            return
        if self._was_raw:
            self._was_raw = False
            display.forget_raw()
        moving = self.idle.dimming != 0 and (screen.is_moving() or self.notices.is_moving())
        # One more drawing after things stop leaves them at rest, not a frame short of it.
        changed = changed or moving or self._was_moving
        self._was_moving = moving
        if changed:
            canvas.clear(screen.width)
            screen.draw(canvas)
            self.notices.draw(canvas)
        display.show(changed, self.idle.dimming)
