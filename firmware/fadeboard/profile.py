"""What is wired to this board. docs/profiles.md describes the file."""

from engine_core import stored
from engine_core.cups import NAMES
from engine_core.errors import BadValue, one_of
from fadeboard.light.power import idle_ma

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

KEYS = ("menu", "anchor", "hint")
ELECTRODES_PER_CHIP = 12
PANEL_SIDE = 16
TRAY_LEDS = 8
# Each build's cups along a side, and pixels along a cup's side.
BUILDS = {"mini": (3, 1), "slate": (3, 5), "quad": (4, 4)}

_VERSION = 1
_FIELDS = (
    "build",
    "sda_pin",
    "scl_pin",
    "addresses",
    "electrodes",
    "touch_threshold",
    "release_threshold",
    "led_pin",
    "colour_order",
    "led_timing_ns",
    "piezo_pin",
    "budget_ma",
)
_PINS = tuple(range(23)) + (26, 27, 28)
_CORNERS = ("bottom-left", "bottom-right", "top-left", "top-right")


class Profile:
    """A checked profile. Raises ValueError, naming the key, for one that cannot work.

    Pads are numbered as cups in index order and then the keys; `electrodes` has each one's.
    """

    def __init__(self, data: object) -> None:
        self.data = data = stored.fields(data, "profile", _VERSION, _FIELDS)
        self.build: str = self._choice("build", tuple(BUILDS))
        self.width, self.cup_side = BUILDS[self.build]
        self.cups = NAMES[self.width]
        self.pads = self.cups + KEYS
        self.has_panel = self.cup_side > 1
        self.led_count = PANEL_SIDE**2 + 2 * TRAY_LEDS if self.has_panel else len(self.cups)
        self.budget_ma = self._whole("budget_ma", idle_ma(self.led_count) + 20, 10000)
        self._read_pins()
        self._read_touch(data)
        self._read_leds(data)

    def _choice(self, key: str, choices: "tuple[object, ...]") -> "Any":
        one_of(key, self.data.get(key), choices)
        return self.data[key]

    def _whole(self, key: str, low: int, high: int) -> int:
        return stored.whole(key, self.data[key], low, high)

    def _read_pins(self) -> None:
        self.sda_pin: int = self._choice("sda_pin", _PINS)
        self.scl_pin: int = self._choice("scl_pin", _PINS)
        self.led_pin: int = self._choice("led_pin", _PINS)
        self.piezo_pin: int = self._choice("piezo_pin", _PINS)
        _distinct("pins", [self.sda_pin, self.scl_pin, self.led_pin, self.piezo_pin])
        # The chip repeats SDA0, SCL0, SDA1, SCL1 along its pins.
        self.bus = self.sda_pin >> 1 & 1
        if self.sda_pin & 1 or self.scl_pin & 3 != self.bus * 2 + 1:
            raise BadValue("sda_pin and scl_pin are not the two lines of one I2C bus")

    def _read_touch(self, data: "dict[str, Any]") -> None:
        addresses = stored.items("addresses", data["addresses"], 1, 4)
        self.addresses = [stored.whole("an address", each, 0x5A, 0x5D) for each in addresses]
        _distinct("addresses", self.addresses)
        if not isinstance(data["electrodes"], dict):
            raise BadValue("electrodes must be an object")
        last = len(addresses) * ELECTRODES_PER_CHIP - 1
        self.electrodes = [
            stored.whole(pad + "'s electrode", data["electrodes"].get(pad), 0, last)
            for pad in self.pads
        ]
        _distinct("electrodes", self.electrodes)
        self.touch_threshold = self._whole("touch_threshold", 2, 255)
        self.release_threshold = self._whole("release_threshold", 1, self.touch_threshold - 1)

    def _read_leds(self, data: "dict[str, Any]") -> None:
        orders = ("GRB", "RGB", "BRG", "RBG", "GBR", "BGR")
        self.colour_order: str = self._choice("colour_order", orders)
        timing = stored.items("led_timing_ns", data["led_timing_ns"], 4, 4)
        self.led_timing_ns = tuple([stored.whole("led_timing_ns", ns, 100, 2000) for ns in timing])
        if self.has_panel:
            self.panel_corner: str = self._choice("panel_corner", _CORNERS)
            self.panel_lines: str = self._choice("panel_lines", ("rows", "columns"))
            self.panel_serpentine: bool = self._choice("panel_serpentine", (True, False))
            return
        count = len(self.cups)
        self.led_order = stored.items("led_order", data.get("led_order"), count, count)
        for cup in self.led_order:
            one_of("a cup in led_order", cup, self.cups)
        _distinct("the cups in led_order", self.led_order)


def _distinct(name: str, values: "list[Any]") -> None:
    if len(set(values)) != len(values):
        raise BadValue(name + " must all differ")
