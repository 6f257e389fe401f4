"""The baseline: one frame through the NeoPixel library's own calls. The host sets PIXELS."""

import sys
import time

sys.path.insert(0, "/a")

import neopixel


class Unwired:
    """Sending is left out, which flatters the baseline."""

    def send(self, frame):
        pass


def draw(strip, pixels):
    for index in range(len(pixels)):
        strip[index] = pixels[index]
    strip.show()


strip = neopixel.NeoPixel(Unwired(), len(PIXELS), auto_write=False)
time.sleep_ms(1)
start = time.ticks_us()
draw(strip, PIXELS)
time.sleep_us(0)
print("result", time.ticks_diff(time.ticks_us(), start))
