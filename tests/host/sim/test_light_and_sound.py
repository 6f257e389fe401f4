"""What the LEDs make of pulses, and the piezo of PWM."""

import dataclasses

import pytest

from fadestone.wiring import stock_profile
from tests.host.sim.programs import board, said

SAFE, MICROPYTHONS = (300, 900, 700, 590), (400, 850, 800, 450)
V5 = {"led-timing": {}}


def lit(folder, frames, timing=SAFE, gap_us=300, pin="Pin(2, Pin.OUT)", **options):
    program = f"""
    for frame in {frames!r}:
        machine.bitstream({pin}, 0, {timing}, frame)
        time.sleep_us({gap_us})
    """
    sim = board(folder, program, **options)
    sim.run(50)
    return sim


def test_the_first_led_keeps_the_first_three_bytes_as_green_red_blue(tmp_path):
    with lit(tmp_path, [bytes(range(1, 31)), b"\x09\x08\x07"]) as sim:
        assert sim.pixels[:2] == [(8, 9, 7), (5, 4, 6)]
        assert len(sim.pixels) == 9
        assert sim.cup_colour("c2") == sim.cup_colour("C2") == (11, 10, 12)


def test_the_soldered_colour_order_decides_not_the_stored_one(tmp_path):
    wiring = dataclasses.replace(stock_profile("mini"), colour_order="BRG")
    with lit(tmp_path, [b"\x01\x02\x03"], wiring=wiring) as sim:
        assert sim.pixels[0] == (2, 3, 1)


def test_a_panels_cup_is_the_mean_of_its_pixels(tmp_path):
    with lit(tmp_path, [b"\x00\xfa\x00" * 16], profile="slate") as sim:
        assert (sim.cup_colour("b1"), sim.cup_colour("b2")) == ((50, 0, 0), (0, 0, 0))
        with pytest.raises(ValueError, match="no cup 'menu'"):
            sim.cup_colour("menu")


def test_one_faint_pixel_shows_in_a_panels_cup(tmp_path):
    with lit(tmp_path, [b"\x00\x05\x00"], profile="slate") as sim:
        assert sim.cup_colour("a1") == (0.2, 0, 0)


@pytest.mark.parametrize("pin", ["Pin(3, Pin.OUT)", "Pin(2)"])
def test_only_the_data_pin_as_an_output_reaches_the_leds(tmp_path, pin):
    with lit(tmp_path, [b"\x01\x02\x03"], pin=pin) as sim:
        assert sim.pixels[0] == (0, 0, 0)


@pytest.mark.parametrize(
    ("timing", "faults", "shown"),
    [
        (SAFE, {}, (2, 1, 3)),
        (SAFE, V5, (2, 1, 3)),
        (MICROPYTHONS, {}, (2, 1, 3)),
        (MICROPYTHONS, V5, (255, 255, 255)),
        ((300, 900, 500, 700), {}, (0, 0, 0)),
    ],
)
def test_pulse_timing(tmp_path, timing, faults, shown):
    with lit(tmp_path, [b"\x01\x02\x03"], timing, faults=faults) as sim:
        assert sim.pixels[0] == shown


@pytest.mark.parametrize(
    ("gap_us", "faults", "merged"), [(5, {}, 1), (100, {}, 0), (100, V5, 1), (300, V5, 0)]
)
def test_frames_merge_without_a_latch_pause(tmp_path, gap_us, faults, merged):
    with lit(tmp_path, [b"\1\1\1", b"\2\2\2"], gap_us=gap_us, faults=faults) as sim:
        assert [red for red, _, _ in sim.pixels[:2]] == ([1, 2] if merged else [2, 0])


def test_a_panel_frame_takes_30_us_a_led(tmp_path):
    program = f"""
    began = time.ticks_us()
    machine.bitstream(Pin(2, Pin.OUT), 0, {MICROPYTHONS}, bytes(768))
    say(time.ticks_diff(time.ticks_us(), began))
    """
    with board(tmp_path, program, profile="slate") as sim:
        sim.run(20)
        assert said(sim) == [[pytest.approx(7680, abs=50)]]


def test_current_counts_dark_leds_and_the_pico_and_remembers_its_peak(tmp_path):
    with lit(tmp_path, [b"\xff" * 27, b"\0\xff\0" + bytes(24)], gap_us=9730) as sim:
        assert (sim.current_ma, sim.peak_ma) == (25 + 9 + 16, 25 + 9 + 9 * 42)
        assert sim.frame_ms == pytest.approx(10, abs=0.1)
        sim.power_off()
        assert sim.current_ma == 0


def test_tones_split_on_pitch_and_silence_but_not_on_loudness(tmp_path):
    program = """
    buzzer = PWM(Pin(15))
    for hertz, duty in ((440, 32768), (440, 6554), (880, 6554), (880, 0), (880, 6554)):
        buzzer.duty_u16(duty)
        buzzer.freq(hertz)
        time.sleep_ms(50)
    """
    with board(tmp_path, program) as sim:
        sim.run(300)
        assert sim.tones == [(0, 440, 100), (100, 880, 50), (200, 880, 100)]
        assert sim.tone == (880, pytest.approx(0.1, abs=0.001))
        assert [hertz for _, hertz, _ in sim.tone_changes] == [440, 440, 880, 0, 880]


@pytest.mark.parametrize(
    ("ending", "hertz", "pin_high"),
    [
        ("buzzer.deinit()", 0, True),
        ("buzzer.duty_u16(0); buzzer.deinit()", 0, False),
        ("buzzer.deinit(); Pin(15, Pin.OUT, value=0)", 0, False),
        ("buzzer.duty_u16(65535)", 0, True),
        ("PWM(Pin(14), freq=50)", 50, False),
        ("sys.exit()", 440, False),
    ],
)
def test_ways_to_end_a_tone(tmp_path, ending, hertz, pin_high):
    program = f"""
    if "ran" not in os.listdir():
        open("ran", "w").close()
        buzzer = PWM(Pin(15), freq=440, duty_u16=32768)
        {ending}
    """
    with board(tmp_path, program) as sim:
        sim.run(100)
        assert (sim.tone[0], sim.hardware.piezo.pin_high) == (hertz, pin_high)
