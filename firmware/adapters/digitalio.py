"""What Adafruit's neopixel uses of CircuitPython's `digitalio`. Its pin is one of our wires."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fadeboard.drivers.leds import Wire


class Direction:
    OUTPUT = 1


class DigitalInOut:
    def __init__(self, wire: "Wire") -> None:
        self.wire = wire
        self.direction = Direction.OUTPUT

    def deinit(self) -> None:
        self.wire.close()
