"""Reading and checking profile files. docs/profiles.md describes the format."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from fadestone.errors import FadestoneError
from fadestone.userfiles import Field, nearest, read_json, write_json
from fadestone.wiring import BUILDS, ELECTRODES_PER_CHIP, PANEL_CORNERS, Profile, stock_profile

__all__ = ["MAX_PROFILE_BYTES", "PROFILE_KEYS", "load_profile", "parse_profile", "save_profile"]

VERSION = 1
MAX_PROFILE_BYTES = 32_768
PROFILE_KEYS = tuple(Profile.__dataclass_fields__)

_PIN_KEYS = ("sda_pin", "scl_pin", "led_pin", "piezo_pin")
_INTERNAL_PINS = (23, 24, 25)
_I2C_BUSES = (  # the SDA pins and the SCL pins of each
    ((0, 4, 8, 12, 16, 20), (1, 5, 9, 13, 17, 21)),
    ((2, 6, 10, 14, 18, 26), (3, 7, 11, 15, 19, 27)),
)
_ADDRESSES = range(0x5A, 0x5E)
_COLOUR_ORDERS = ("GRB", "RGB", "BRG", "RBG", "GBR", "BGR")
# The Pico and the dark LEDs draw most of this, whatever is shown.
_LEAST_BUDGET_MA = {"mini": 100, "slate": 350, "quad": 350}


def load_profile(name_or_path: str | Path) -> Profile:
    """Return a build's stock wiring, or the checked contents of a profile file."""
    name = str(name_or_path).strip().lower()
    if isinstance(name_or_path, str) and name in BUILDS:
        return stock_profile(name)
    path = Path(name_or_path)
    if name.isalnum() and not path.exists():
        raise FadestoneError(f'There is no build or file "{path}".', nearest(name, BUILDS))
    return parse_profile(read_json(path, "profile", MAX_PROFILE_BYTES))


def save_profile(profile: Profile, path: Path) -> None:
    write_json(path, profile.to_json())


def parse_profile(top: Field) -> Profile:
    """Check a profile's object whole. A key that is left out keeps the build's stock value."""
    top.check_version(VERSION)
    given = top.fields(PROFILE_KEYS, required=["build"])
    stock = stock_profile(given["build"].choice(BUILDS))
    for key, field in given.items():
        if key not in stock.to_json():
            field.refuse(f"the {stock.build} has no use for this key.", "Remove it.")
    fields = {**replace(top, value=stock.to_json()).fields(PROFILE_KEYS), **given}
    readers: dict[str, Callable[[Field], Any]] = {
        **dict.fromkeys(_PIN_KEYS, _pin),
        "addresses": _addresses,
        "electrodes": lambda field: _electrodes(field, stock),
        "touch_threshold": lambda field: field.integer(2, 255),
        "release_threshold": lambda field: field.integer(1, 254),
        "colour_order": lambda field: field.choice(_COLOUR_ORDERS),
        "led_timing_ns": _timing,
        "led_order": lambda field: _led_order(field, stock),
        "panel_corner": lambda field: field.choice(PANEL_CORNERS),
        "panel_lines": lambda field: field.choice(("rows", "columns")),
        "panel_serpentine": Field.boolean,
        "budget_ma": lambda field: field.integer(_LEAST_BUDGET_MA[stock.build], 10_000, "ma"),
    }
    profile = replace(stock, **{key: readers[key](fields[key]) for key in readers if key in fields})
    # Stock values first, so that a clash is blamed on the key that the file gives.
    pin_keys = sorted(_PIN_KEYS, key=given.__contains__)
    pins = ((fields[key], f"GP{getattr(profile, key)}") for key in pin_keys)
    _refuse_repeats(pins, "Give each part a pin of its own.")
    _check_i2c_pair(profile, fields)
    _check_touch(profile, fields)
    return profile


def _refuse_repeats(uses: Iterable[tuple[Field, Hashable]], cure: str) -> None:
    first_use: dict[Hashable, Field] = {}
    for field, thing in uses:
        if thing in first_use:
            field.refuse(f"{thing} is used twice: here and at {first_use[thing].place}.", cure)
        first_use[thing] = field


def _pin(field: Field) -> int:
    if isinstance(field.value, str) and field.text().startswith("pin"):
        field.refuse(f"{field} could be a leg of the Pico or a GPIO.", 'Name the GPIO, like "GP4".')
    pin = field.integer(0, 28, "gpio|gp")
    if pin in _INTERNAL_PINS:
        field.refuse(f"GP{pin} is used inside the Pico.", "Choose GP0-GP22 or GP26-GP28.")
    return pin


def _addresses(field: Field) -> list[int]:
    items = field.items()
    if not 1 <= len(items) <= len(_ADDRESSES):
        field.refuse(f"it lists {len(items)} addresses.", 'List one for each MPR121: ["0x5A"].')
    addresses = [_address(item) for item in items]
    names = (f"0x{address:X}" for address in addresses)
    _refuse_repeats(zip(items, names, strict=True), "Give each MPR121 an address of its own.")
    return addresses


def _address(field: Field) -> int:
    # Scanners print addresses as bare hex, and none of these four can be mistaken for decimal.
    bare_hex = {f"{address:x}": address for address in _ADDRESSES}
    address = bare_hex.get(str(field.value).strip().lower()) or field.integer(0, 255)
    if address not in _ADDRESSES:
        field.refuse(f"no MPR121 has the address {field}.", 'Use "0x5A" to "0x5D" (90 to 93).')
    return address


def _electrodes(field: Field, stock: Profile) -> dict[str, int]:
    pads = field.fields(stock.shape.pads, required=stock.shape.pads)
    last = len(_ADDRESSES) * ELECTRODES_PER_CHIP - 1
    numbers = {pad: pads[pad].integer(0, last, "ele|e") for pad in stock.shape.pads}
    uses = ((pads[pad], f"electrode {number}") for pad, number in numbers.items())
    _refuse_repeats(uses, "Give each pad its own; `fadestone doctor pads` shows which is which.")
    return numbers


def _timing(field: Field) -> list[int]:
    times = [item.integer(100, 2000, "ns") for item in field.items()]
    if len(times) != 4 or times[0] >= times[2]:
        field.refuse(
            "expected four times: a 0 bit's high and low, then a 1 bit's longer high and its low.",
            "Most LEDs take [300, 900, 700, 590].",
        )
    return times


def _led_order(field: Field, stock: Profile) -> list[str]:
    items = field.items()
    cups = [item.choice(stock.shape.cups) for item in items]
    cure = "List every cup once, in the order of the LED chain."
    _refuse_repeats(zip(items, cups, strict=True), cure)
    if missing := [cup for cup in stock.shape.cups if cup not in cups]:
        field.refuse(f"there is no LED for {', '.join(missing)}.", cure)
    return cups


def _check_i2c_pair(profile: Profile, fields: dict[str, Field]) -> None:
    sda, scl = profile.sda_pin, profile.scl_pin
    problem = f"SDA on GP{sda} and SCL on GP{scl} are not an I2C pair."
    for data_pins, clock_pins in _I2C_BUSES:
        if sda in data_pins:
            if scl not in clock_pins:
                fields["scl_pin"].refuse(problem, f"With that SDA, SCL goes on {_or(clock_pins)}.")
            return
        if sda in clock_pins and scl in data_pins:
            fields["sda_pin"].refuse(problem, "They are the wrong way round: swap them.")
    every_data_pin = sorted(pin for data_pins, _ in _I2C_BUSES for pin in data_pins)
    fields["sda_pin"].refuse(problem, f"SDA goes on {_or(every_data_pin)}.")


def _or(pins: Iterable[int]) -> str:
    *others, last = (f"GP{pin}" for pin in pins)
    return f"{', '.join(others)} or {last}"


def _check_touch(profile: Profile, fields: dict[str, Field]) -> None:
    available = len(profile.addresses) * ELECTRODES_PER_CHIP
    for pad, electrode in profile.electrodes.items():
        if electrode >= available:
            fields["electrodes"].refuse(
                f"{pad} is on electrode {electrode}, but the chips listed end at {available - 1}.",
                'Count electrodes from 0, or add the next MPR121 to "addresses".',
            )
    if profile.release_threshold >= profile.touch_threshold:
        fields["release_threshold"].refuse(
            f"{profile.release_threshold} is not below touch_threshold, {profile.touch_threshold}.",
            "Make it about half of touch_threshold, or a pad will flicker.",
        )
