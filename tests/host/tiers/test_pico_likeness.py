"""What a program may count on from a Pico. The chip tier holds the unix tier to the same."""

import pytest

from fadestone.sim.tier import FirmwareError
from tests.host.tiers.boards import on_both_tiers, output_until, printed, running

pytestmark = on_both_tiers
BUS = "bus = machine.I2C(0, sda=machine.Pin(4), scl=machine.Pin(5), timeout=5000)"
ATTEMPT = """
def attempt(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error.args[0])
"""


def test_text_ends_its_lines_with_cr_lf_and_bytes_go_out_unchanged(tmp_path, tier):
    program = r'print("a"); sys.stdout.buffer.write(b"b\n"); sys.stdout.write("c\n")'
    with running(program, tmp_path, tier) as sim:
        assert output_until(sim, b">>> ").startswith(b"a\r\nb\nc\r\n")


def test_ticks_wrap_at_30_bits(tmp_path, tier):
    program = """
    before = time.ticks_ms()
    time.sleep_ms(500)
    after = time.ticks_ms()
    print(after < before, time.ticks_diff(after, before) // 10)
    """
    with running(program, tmp_path, tier, start_ms=2**30 - 400) as sim:
        assert printed(sim) == ["True 50"]


def test_a_loop_that_only_watches_the_clock_sees_it_move(tmp_path, tier):
    program = """
    start = time.ticks_ms()
    while time.ticks_diff(time.ticks_ms(), start) < 20:
        pass
    print("done")
    """
    with running(program, tmp_path, tier) as sim:
        assert printed(sim) == ["done"]


def test_the_heap_is_small(tmp_path, tier):
    program = ATTEMPT + "for size in (200, 400): attempt(lambda: len(bytearray(size * 1000)))"
    with running(program, tmp_path, tier) as sim:
        fits, too_big = printed(sim)
        assert fits == "200000"
        assert too_big.startswith("MemoryError")


def test_i2c_reaches_the_touch_chip_and_fails_with_a_picos_errors(tmp_path, tier):
    program = f"""{ATTEMPT}
{BUS}
bus.writeto_mem(0x5A, 0x41, bytes([12, 6]))
attempt(lambda: list(bus.readfrom_mem(0x5A, 0x41, 2)))
attempt(lambda: bus.readfrom_mem(0x5B, 0, 1))
attempt(lambda: machine.I2C(0, sda=machine.Pin(2), scl=machine.Pin(5)))
"""
    with running(program, tmp_path, tier) as sim:
        assert printed(sim) == ["[12, 6]", "OSError 5", "ValueError bad SDA pin"]


def test_a_stuck_bus_times_out_until_its_clock_is_pulsed_by_hand(tmp_path, tier):
    program = f"""{ATTEMPT}
{BUS}
attempt(lambda: bus.writeto_mem(0x5A, 0x41, b"1"))
data = machine.Pin(4, machine.Pin.IN, machine.Pin.PULL_UP)
clock = machine.Pin(5, machine.Pin.OPEN_DRAIN, value=1)
pulses = 0
while not data.value():
    clock.value(0)
    clock.value(1)
    pulses += 1
print(pulses)
{BUS}
attempt(lambda: bus.readfrom_mem(0x5A, 0x5D, 1)[0])
"""
    with running(program, tmp_path, tier) as sim:
        sim.faults.inject("stuck-bus", pulses=7)
        assert printed(sim) == ["OSError 110", "7", "36"]


def test_pwm_sounds_the_piezo_for_as_long_as_its_duty_lasts(tmp_path, tier):
    program = """
    piezo = machine.PWM(machine.Pin(15))
    for hertz in (2093, 440):
        piezo.freq(hertz)
        piezo.duty_u16(16384)
        time.sleep_ms(100)
    piezo.duty_u16(0)
    """
    with running(program, tmp_path, tier) as sim:
        printed(sim)
        assert [(tone.hertz, tone.duration_ms) for tone in sim.tones] == [(2093, 100), (440, 100)]
        assert max(duty for _, _, duty in sim.tone_changes) == pytest.approx(0.25, abs=0.001)


@pytest.mark.parametrize(("zero_ns", "first_pixel"), [(300, (2, 1, 3)), (480, (255, 255, 255))])
def test_bitstream_pulses_are_held_to_the_leds_limits(tmp_path, tier, zero_ns, first_pixel):
    program = f"""
    pin = machine.Pin(2, machine.Pin.OUT)
    machine.bitstream(pin, 0, ({zero_ns}, 900, 700, 590), bytes([1, 2, 3]))
    """
    with running(program, tmp_path, tier, faults={"led-timing": {}}) as sim:
        printed(sim)
        assert sim.pixels[:2] == [first_pixel, (0, 0, 0)]


def test_the_watchdog_resets_a_board_that_stops_feeding_it_and_keeps_its_scratch(tmp_path, tier):
    program = """
    print("run", machine.mem32[0x4005800C])
    machine.mem32[0x4005800C] += 1
    dog = machine.WDT(timeout=100)
    for _ in range(5):
        time.sleep_ms(50)
        dog.feed()
    print("fed")
    time.sleep(9)
    """
    with running(program, tmp_path, tier) as sim:
        assert output_until(sim, b"run 1\r\n") == b"run 0\r\nfed\r\nrun 1\r\n"
        assert sim.hardware.watchdog.bites == 1
        sim.power_off()
        sim.power_on(boot=False)
        assert output_until(sim, b"\r\n") == b"run 0\r\n"


def test_clearing_the_enable_bit_stops_the_watchdog(tmp_path, tier):
    program = """
    machine.WDT(timeout=100)
    machine.mem32[0x40058000] &= ~(1 << 30)
    time.sleep_ms(300)
    print(machine.unique_id().hex())
    """
    with running(program, tmp_path, tier) as sim:
        assert printed(sim) == [sim.hardware.unique_id.hex()]
        assert sim.resets == 0


def test_input_is_polled_and_held_off_but_never_lost(tmp_path, tier):
    program = """
    poll = select.poll()
    poll.register(sys.stdin, select.POLLIN)
    print(poll.poll(0))
    time.sleep_ms(100)
    byte, total = bytearray(1), 0
    while poll.poll(20):
        sys.stdin.buffer.readinto(byte)
        total += byte[0]
    print(total)
    """
    with running(program, tmp_path, tier) as sim:
        output_until(sim, b"[]\r\n")
        sim.write(b"\n\r" * 1000)
        assert printed(sim) == ["23000"]


def test_a_host_that_stops_reading_costs_a_write_a_second(tmp_path, tier):
    program = """
    for _ in range(100):
        start = time.ticks_ms()
        if sys.stdout.buffer.write(b"." * 100) < 100:
            break
    waited = time.ticks_diff(time.ticks_ms(), start)
    time.sleep_ms(400)
    print("\\n", waited // 100)
    """
    with running(program, tmp_path, tier, faults={"host-stalls": {"for_ms": 1400}}) as sim:
        assert printed(sim)[-1] == " 10"


def test_an_exception_that_ends_main_is_reported_and_leaves_the_repl(tmp_path, tier):
    with running("1 / 0", tmp_path, tier) as sim:
        with pytest.raises(FirmwareError, match=r'(?s)"main.py", line 3.*ZeroDivisionError'):
            sim.run(1000)
        assert len(sim.crashes) == 1
        sim.write(b"6 * 7\r")
        assert b"6 * 7\r\n42\r\n" in output_until(sim, b"42\r\n>>> ")


def test_ctrl_c_stops_main_and_ctrl_d_starts_it_afresh(tmp_path, tier):
    with running('print("up")\nwhile True: time.sleep_ms(5)', tmp_path, tier) as sim:
        output_until(sim, b"up\r\n")
        sim.write(b"\x03")
        assert b"KeyboardInterrupt" in output_until(sim, b">>> ")
        sim.write(b"\x04")
        assert b"MPY: soft reboot\r\nup\r\n" in output_until(sim, b"up\r\n")
        assert (sim.crashes, sim.resets) == ([], 0)


def test_the_raw_repl_parts_output_from_errors_and_skips_main_after_a_soft_reset(tmp_path, tier):
    with running("left_by_main = 1", tmp_path, tier) as sim:
        output_until(sim, b">>> ")
        sim.write(b"\x01print(left_by_main)\x04")
        assert output_until(sim, b"\x04>") == b"\r\nraw REPL; CTRL-B to exit\r\n>OK1\r\n\x04\x04>"
        sim.write(b"\x04")
        rebooted = b"OK\r\nMPY: soft reboot\r\nraw REPL; CTRL-B to exit\r\n>"
        assert output_until(sim, b"exit\r\n>") == rebooted
        sim.write(b"\x05A\x01left_by_main\x04")
        assert output_until(sim, b"\x04>") == (
            b"R\x01\x80\x00\x01\x04\x04Traceback (most recent call last):\r\n"
            b'  File "<stdin>", line 1, in <module>\r\n'
            b"NameError: name 'left_by_main' isn't defined\r\n\x04>"
        )
