"""The MPR121 model against its data sheet, through the bus alone."""

import random

import pytest

from fadestone.sim.parts.clock import Clock
from fadestone.sim.parts.electrode import Electrode
from fadestone.sim.parts.i2c import I2cBus
from fadestone.sim.parts.mpr121 import Mpr121

ECR = 0x5E
SPARKFUN = (1, 1, 0, 0, 1, 1, 255, 2, 0, 0, 0)
ADAFRUIT = (1, 1, 14, 0, 1, 5, 1, 0, 0, 0, 0)


class Bench:
    def __init__(self, pf=30.0, finger=0.7):
        self.clock = Clock()
        self.pads = [Electrode(self.clock, pf, finger) for _ in range(12)]
        self.chip = Mpr121(self.clock, self.pads)
        self.bus = I2cBus({0x5A: self.chip}, random.Random(0))

    def write(self, register, *values):
        self.bus.write(0x5A, bytes([register, *values]))

    def read(self, register, count=1):
        return int.from_bytes(self.bus.read(0x5A, count, register), "little")

    def wait(self, ms):
        self.clock.now_us += round(ms * 1000)

    def start(self, filters=SPARKFUN, auto=0x0F, ecr=0xCC, debounce=0, config=(0x10, 0x20)):
        self.write(0x2B, *filters)
        self.write(0x41, *(12, 6) * 13)
        self.write(0x5B, debounce, *config)
        self.write(0x7B, auto, 0, 201, 130, 181)
        self.write(ECR, ecr)
        self.wait(2000)
        return self

    def data(self, n=0):
        return self.read(0x04 + 2 * n, 2)

    def baseline(self, n=0):
        return self.read(0x1E + n) << 2

    def status(self):
        return self.read(0, 2)

    def ms_until_status_changes(self):
        before = self.status()
        for ms in range(1, 1000):
            self.wait(1)
            if self.status() != before:
                return ms
        return None

    def align(self):
        """Wait for the instant of an update."""
        self.pads[11].press(1)
        assert self.ms_until_status_changes()
        self.pads[11].press(0)
        assert self.ms_until_status_changes()


def test_reset_values():
    bench = Bench().start()
    bench.write(ECR, 0)
    bench.write(0x80, 0x63)
    registers = bench.bus.read(0x5A, 0x80, 0)
    assert {at: value for at, value in enumerate(registers) if value} == {0x5C: 0x10, 0x5D: 0x24}


def test_the_pointer_increments_and_wraps():
    bench = Bench().start()
    bench.pads[0].press(1)
    bench.wait(20)
    assert list(bench.bus.read(0x5A, 3, 0x7E)) == [130, 181, 1]
    bench.write(0x7D)
    assert [bench.bus.read(0x5A, 1)[0] for _ in range(2)] == [201, 130]


@pytest.mark.parametrize("register", [0x2B, 0x41, 0x5B, 0x5C, 0x5D, 0x5F, 0x6C, 0x7B, 0x7F])
def test_settings_are_acknowledged_and_lost_in_run_mode(register):
    bench = Bench().start()
    before = bench.read(register)
    bench.write(register, before ^ 1)
    assert bench.read(register) == before
    bench.write(ECR, 0xC0)
    bench.write(register, before ^ 1)
    assert bench.read(register) == before ^ 1


def test_results_are_never_writable_and_gpio_always_is():
    bench = Bench()
    bench.write(0, *[0xFF] * 0x1E)
    assert bench.read(0, 0x1E) == 0
    bench.start()
    bench.write(0x78, 0b0111)
    bench.write(0x79, 0b0001, 0b1010)
    assert bench.read(0x75) == 0b1100


@pytest.mark.parametrize(("pf", "microamps", "time_code"), [(30, 16, 1), (60, 32, 3), (900, 63, 7)])
def test_counts_follow_the_charge_formula(pf, microamps, time_code):
    bench = Bench(pf).start(auto=0, config=(microamps, time_code << 5))
    assert bench.data() == round(1024 * microamps * 2 ** (time_code - 2) / (pf * 3.3))


def test_a_time_code_of_zero_does_not_charge():
    assert Bench().start(auto=0, config=(0x10, 0x04)).data() == 0


@pytest.mark.parametrize(("auto", "drop"), [(0, 2), (0x0F, 16)])
def test_a_finger_through_3_mm_is_2_counts_or_16_with_auto_configuration(auto, drop):
    bench = Bench().start(auto=auto)
    idle = bench.data()
    bench.pads[0].press(1)
    bench.wait(20)
    assert idle - bench.data() == drop


@pytest.mark.parametrize("pf", [10, 20, 33, 47, 60, 400, 850])
def test_auto_configuration_lands_near_the_target(pf):
    bench = Bench(pf).start()
    assert bench.data() == pytest.approx(724, abs=12)
    assert bench.read(0x02, 2) == 0
    microamps, time_code = bench.read(0x5F), bench.read(0x6C) & 7
    assert bench.data() == round(1024 * microamps * 2 ** (time_code - 2) / (pf * 3.3))


def test_a_shorted_pad_is_out_of_range_until_reconfiguration_passes():
    bench = Bench()
    bench.pads[9].short(True)
    bench.start()
    assert bench.read(0x02, 2) & 0x8FFF == 0x8000 | 1 << 9
    bench.pads[9].short(False)
    bench.wait(50)
    assert bench.read(0x02, 2) & 0x0FFF == 0
    assert bench.data(9) == pytest.approx(724, abs=12)


@pytest.mark.parametrize("auto", [0x8F, 0x0B], ids=["FFI", "BVA"])
def test_auto_configuration_fails_when_its_fields_disagree(auto):
    assert Bench().start(auto=auto).read(0x02, 2) & 0x8FFF == 0x8FFF


@pytest.mark.parametrize(("enable", "scanned"), [(1, 1), (9, 9), (12, 12), (15, 12)])
def test_electrode_enable_is_a_count(enable, scanned):
    bench = Bench().start(ecr=0xC0 | enable)
    assert [bench.data(n) > 0 for n in range(13)] == [n < scanned for n in range(13)]


def test_the_proximity_channel_sums_electrodes():
    bench = Bench().start(auto=0, ecr=0xEC)
    assert bench.data(12) == round(1024 * 8 / (4 * 30 * 3.3))


@pytest.mark.parametrize(("lock", "baseline"), [(0, 0), (1, 0), (2, 64), (3, 80)])
def test_the_calibration_lock_seeds_the_baseline(lock, baseline):
    bench = Bench().start(filters=[0] * 11, auto=0, ecr=lock << 6 | 12)
    assert (bench.data(), bench.baseline()) == (83, baseline)


def test_an_unseeded_baseline_climbs_unless_it_is_frozen():
    assert Bench().start(auto=0, ecr=0x0C).baseline() == 80
    assert Bench().start(auto=0, ecr=0x4C).baseline() == 0


def test_touch_needs_more_than_its_threshold_and_release_less_than_its_own():
    bench = Bench().start(filters=[0] * 11)
    idle = bench.data()
    seen = []
    for delta in (12, 13, 6, 5):
        bench.pads[0].add("test", 1024 * 70 / 3.3 / (idle - delta) - 30)
        bench.wait(20)
        assert idle - bench.data() == delta
        seen.append(bench.status())
    assert seen == [0, 1, 1, 0]


@pytest.mark.parametrize(
    ("config", "debounce", "touch_ms", "release_ms"),
    [
        ((0x10, 0x24), 0x00, 64, 64),
        ((0x10, 0x20), 0x00, 4, 4),
        ((0x10, 0x38), 0x00, 18, 18),
        ((0x10, 0x22), 0x31, 32, 64),
    ],
)
def test_update_period_and_debounce(config, debounce, touch_ms, release_ms):
    bench = Bench().start(config=config, debounce=debounce)
    bench.align()
    bench.pads[0].press(1)
    assert bench.ms_until_status_changes() == touch_ms
    bench.pads[0].press(0)
    assert bench.ms_until_status_changes() == release_ms


def test_a_long_scan_or_a_slow_oscillator_stretches_the_update():
    bench = Bench(200).start(auto=0xCF, config=(0xD0, 0x20))
    assert bench.chip.scan.update_us == 4 * 34 * 2 * 8 * 12
    bench = Bench().start()
    bench.chip.set_oscillator(0.65)
    assert bench.chip.scan.update_us == pytest.approx(4000 * 1.55, rel=0.01)


def test_a_tap_between_two_polls_is_lost():
    bench = Bench().start()
    bench.pads[3].press(1)
    bench.wait(50)
    bench.pads[3].press(0)
    bench.wait(50)
    assert bench.status() == 0


@pytest.mark.parametrize(("filters", "status"), [(SPARKFUN, 1), (ADAFRUIT, 0)])
def test_a_fast_falling_filter_swallows_a_slow_touch(filters, status):
    bench = Bench(finger=1.5).start(filters=filters)
    bench.pads[0].press(1, ramp_us=120_000)
    bench.wait(1000)
    assert bench.status() == status


def test_a_finger_down_at_the_start_becomes_the_baseline():
    bench = Bench()
    bench.pads[0].press(1)
    bench.start(filters=(1, 1, 16, 32, 1, 1, 255, 2, 0, 0, 0))
    assert bench.status() == 0
    bench.pads[0].press(0)
    bench.wait(200)
    bench.pads[0].press(1)
    assert bench.ms_until_status_changes() is None


def test_added_capacitance_sticks_until_the_baseline_is_seeded_again():
    bench = Bench().start()
    bench.pads[4].add("lead", 10)
    bench.wait(600_000)
    assert bench.status() == 1 << 4
    bench.write(ECR, 0)
    bench.write(ECR, 0xCC)
    bench.wait(50)
    assert bench.status() == 0


def test_the_touched_filter_lets_a_held_finger_go():
    bench = Bench().start(filters=(*SPARKFUN[:8], 1, 4, 0))
    bench.pads[0].press(1)
    assert bench.ms_until_status_changes() <= 8
    assert bench.ms_until_status_changes() == pytest.approx(11 * 5 * 4, abs=20)


def test_over_current_stops_the_chip_until_its_flag_is_cleared():
    bench = Bench().start()
    bench.chip.overload(True)
    bench.chip.overload(False)
    assert (bench.read(0, 0x2B), bench.read(ECR)) == (0x8000, 0xC0)
    bench.write(ECR, 0xCC)
    assert bench.read(ECR) == 0xC0
    bench.write(0x01, 0x80)
    bench.write(ECR, 0xCC)
    bench.wait(50)
    assert (bench.status(), bench.read(ECR), bench.data()) == (0, 0xCC, 724)


@pytest.mark.parametrize("flagged", [False, True])
def test_a_starved_chip_idles_at_13_and_feels_nothing(flagged):
    bench = Bench()
    bench.chip.starve(True, flagged)
    assert bench.read(0x5D) == 0x24
    bench.start(filters=[0] * 11, auto=0x0B, ecr=0x8C)
    assert (bench.data(), bench.baseline(), bench.read(0x5F)) == (13, 0, 0)
    bench.pads[0].press(1)
    bench.wait(50)
    assert (bench.data(), bench.status()) == (3, 0)
    assert bench.read(0x02, 2) & 0xFFF == (0xFFF if flagged else 0)


@pytest.mark.parametrize("seed", range(6))
def test_skipping_settled_channels_changes_no_result(seed):
    """Noise of zero makes a chip compute every update of every channel."""
    rng = random.Random(seed)
    filters = [rng.choice((0, 1, 1, 3)) for _ in range(11)]
    debounce = rng.choice((0, 0x11, 0x32))
    lazy, eager = benches = Bench(), Bench()
    eager.chip.set_noise("none", lambda: 0)
    for bench in benches:
        bench.start(filters=filters, debounce=debounce, ecr=0xC3)
    for _ in range(80):
        pad, contact, ramp_us = rng.randrange(3), rng.choice((0, 0, 0.3, 2)), rng.choice((0, 9000))
        blip, ms = rng.random() < 0.2, rng.choice((0.3, 2.5, 7, 40, 300))
        for bench in benches:
            bench.pads[pad].press(contact, ramp_us)
            if blip:
                bench.pads[0].blip(1, 5000)
            bench.wait(ms)
        assert lazy.read(0, 0x2B) == eager.read(0, 0x2B)


def test_a_settled_chip_costs_nothing_however_long_it_waits():
    bench = Bench().start()
    bench.wait(10**12)
    assert bench.data() == 724


def test_bytewise_transfers_reach_the_same_registers():
    bus = Bench().bus
    assert not bus.start(0x5B, reading=False)
    assert bus.start(0x5A, reading=False) and bus.write_byte(0x5C)
    assert bus.start(0x5A, reading=True)
    assert [bus.read_byte(), bus.read_byte()] == [0x10, 0x24]
