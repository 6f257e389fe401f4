"""What runs when the game keeps crashing: a console that says why, and little else."""

import time

from engine_core.errors import RuleError
from fadeboard.console import identity
from fadeboard.console.console import Console
from fadeboard.refusal import refusal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fadeboard.console.console import Reply
    from fadeboard.drivers.leds import Leds
    from fadeboard.drivers.serial import Serial

_CAUSE = "the game crashed three times in a row; run fadestone doctor, or restart"


class SafeConsole(Console):
    usages = Console.usages[:1]

    def unknown(self, verb: str) -> RuleError:
        return refusal("safe-mode", _CAUSE)


class SafeMode:
    """It runs as an App does. Any of the game's modules may be the broken one."""

    usages: "tuple[tuple[str, str, int, int], ...]" = (
        ("hello", "hello", 0, 0),
        ("diag", "diag", 0, 0),
        ("restart", "restart", 0, 0),
    )

    def __init__(self, serial: "Serial") -> None:
        self._serial = serial
        self._console = SafeConsole(serial)
        self._console.add(self)
        self._leds: "Leds | None" = None
        self._build: "str | None" = None
        self._budget_ma = self._current_ma = 0
        self._started_ms = time.ticks_ms()
        self.restarting = False
        self.uptime_s = 0

    def start(self, with_match: bool) -> None:
        try:
            self._show_number()
        except Exception:
            self.close()

    def _show_number(self) -> None:
        from fadeboard.drivers.leds import Leds
        from fadeboard.light.display import FULL, Display
        from fadeboard.problems import Problems
        from fadeboard.screens import notices
        from fadeboard.store.store import Store

        profile = Store(Problems()).load_profile()
        self._build, self._budget_ma = profile.build, profile.budget_ma
        self._leds = Leds(profile)
        display = Display(profile, self._leds)
        display.configure(2, "standard")
        notices.draw_number(display.canvas, notices.SAFE_MODE, 255)
        display.expose()
        time.sleep_ms(10)  # for the wire to be ready
        display.show(True, FULL)
        self._current_ma = display.current_ma()

    def step(self, now_ms: object) -> int:
        self._console.step()
        self._serial.flush(2)
        return 2

    def close(self) -> None:
        leds, self._leds = self._leds, None
        if leds:
            leds.close()

    def do_hello(self, words: "list[str]") -> "Reply":
        return identity.hello(self._build, (), True)

    def do_diag(self, words: "list[str]") -> "Reply":
        reply = identity.health()
        reply["uptime_s"] = max(time.ticks_diff(time.ticks_ms(), self._started_ms) // 1000, 0)
        reply["current_ma"], reply["budget_ma"] = self._current_ma, self._budget_ma
        reply["longest_step_ms"] = 0
        reply["dropped_lines"] = self._serial.dropped_lines
        reply["problems"] = [{"problem": "safe-mode", "detail": _CAUSE}]
        return reply

    def do_restart(self, words: "list[str]") -> "Reply":
        self.restarting = True
        return {}
