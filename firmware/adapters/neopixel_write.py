"""CircuitPython's `neopixel_write`, through which Adafruit's neopixel sends a frame."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from digitalio import DigitalInOut


def neopixel_write(pin: "DigitalInOut", buffer: bytearray) -> None:
    pin.wire.send(buffer)
