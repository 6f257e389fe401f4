"""USB serial: its buffers, its blocked writes and Ctrl-C."""

import pytest

from tests.host.sim.programs import board, said

TIMED_PRINT = """
poll = select.poll()
poll.register(sys.stdout, select.POLLOUT)
count = 0
while poll.poll(50):
    count += sys.stdout.buffer.write(b"\\n")
began = time.ticks_ms()
lost = sys.stdout.buffer.write(b"lost")
print("lost")
took = time.ticks_diff(time.ticks_ms(), began)
time.sleep(1)
say(count, lost, took)
"""


def test_a_host_that_stops_reading_costs_500_ms_a_write_and_loses_the_bytes(tmp_path):
    with board(tmp_path, TIMED_PRINT, faults={"host-stalls": {"for_ms": 2000}}) as sim:
        sim.run(1900)
        assert sim.read() == b""
        sim.run(2000)
        ((count, lost, took_ms),) = said(sim)
    assert count == pytest.approx(4096 + 256, abs=64)
    assert (lost, took_ms) == (0, pytest.approx(1500, abs=2))


def test_a_write_that_partly_fits_waits_twice(tmp_path):
    program = "sent = sys.stdout.buffer.write(bytes(9000)); took = time.ticks_ms(); time.sleep(1)\n"
    faults = {"host-stalls": {"for_ms": 1500}}
    with board(tmp_path, program + "print(); say(sent, took)", faults=faults) as sim:
        sim.run(3000)
        assert said(sim) == [[4096 + 256, pytest.approx(1000, abs=30)]]


def test_output_leaves_in_packets_of_64_bytes(tmp_path):
    sizes = set()
    with board(tmp_path, "sys.stdout.buffer.write(bytes(640)); time.sleep(9)") as sim:
        for _ in range(100):
            sim.run(0.05)
            sizes.add(len(sim.read()))
    assert sizes == {0, 64}


def test_with_dtr_low_nothing_blocks_and_the_newest_256_bytes_come_later(tmp_path):
    with board(tmp_path, "for n in range(1000): print('%06d' % n)\ntime.sleep(9)") as sim:
        sim.hardware.usb.set_dtr(False)
        sim.run(100)
        sim.hardware.usb.set_dtr(True)
        sim.run(15)
        assert sim.read() == b""
        sim.run(5)
        assert sim.read() == b"".join(b"%06d\r\n" % n for n in range(968, 1000))


def test_text_streams_convert_line_ends_and_buffers_do_not(tmp_path):
    program = "say(sys.stdin.read(3), list(sys.stdin.buffer.read(2))); time.sleep(9)"
    with board(tmp_path, program) as sim:
        sim.write("é\r\n\r\n".encode())
        sim.run(10)
        assert sim.read() == '["é\\n\\n", [13, 10]]\r\n'.encode()


@pytest.mark.parametrize(("unread", "interrupted"), [(510, True), (511, False)])
def test_ctrl_c_cannot_pass_a_full_ring(tmp_path, unread, interrupted):
    with board(tmp_path, "time.sleep(1); sys.stdin.buffer.read(5000)") as sim:
        sim.run(10)
        sim.write(b"x" * unread + b"\x03")
        sim.run(500)
        assert (b"KeyboardInterrupt" in sim.read()) == interrupted
        sim.run(1000)
        assert (b"KeyboardInterrupt" in sim.read()) != interrupted


def test_kbd_intr_turns_ctrl_c_into_data(tmp_path):
    program = "import micropython; micropython.kbd_intr(-1); say(sys.stdin.buffer.read(1)[0])"
    with board(tmp_path, program) as sim:
        sim.run(10)
        sim.write(b"\x03")
        sim.run(10)
        assert said(sim) == [[3]]


def test_echo_returns_recent_output_and_all_that_follows(tmp_path):
    program = """
    sys.stdout.buffer.write(b"a" * 44 + b"b" * 255 + b"\\n")
    old = sys.stdin.buffer.read(256)
    sys.stdout.buffer.write(b"c\\n")
    say(old == b"b" * 255 + b"\\n", sys.stdin.buffer.read(2).decode())
    time.sleep(9)
    """
    with board(tmp_path, program, faults={"echo": {"after_ms": 10}}) as sim:
        sim.run(100)
        assert said(sim) == [[True, "c\n"]]


def test_ask_skips_noise_events_and_replies_to_earlier_input(tmp_path):
    program = """
    while True:
        line = sys.stdin.readline().strip()
        print("not json")
        print(json.dumps({"event": "heard"}))
        print(json.dumps({"ok": True, "line": line}))
    """
    with board(tmp_path, program) as sim:
        sim.write(b"earlier\nunfinished")
        assert sim.ask("mine") == {"ok": True, "line": "mine"}
        assert sim.events == [{"event": "heard"}] * 3
