"""The current that a frame draws. The figures are the worst that the data sheets give."""

CHANNEL_MA = 20  # one colour of one LED, at 255
DARK_LED_MA = 1
BOARD_MA = 45  # the Pico, the touch chips and the piezo


def idle_ma(led_count: int) -> int:
    """What no dimming can save."""
    return BOARD_MA + DARK_LED_MA * led_count


def estimate_ma(led_count: int, byte_sum: int) -> int:
    return idle_ma(led_count) + (byte_sum * CHANNEL_MA + 254) // 255


def byte_sum_limit(led_count: int, budget_ma: int) -> int:
    """The most that the bytes of a frame may add up to."""
    return (budget_ma - idle_ma(led_count)) * 255 // CHANNEL_MA
