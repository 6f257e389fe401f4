"""LiveBoard, as real pyserial sees it."""

import socket
import time

import pytest
import serial

from fadestone.sim.live import LiveBoard
from tests.host.sim.programs import board

SHOUT = """
while True:
    sys.stdout.buffer.write(sys.stdin.buffer.readline().upper())
"""
either_port = pytest.mark.parametrize("use_socket", [False, True], ids=["pty", "socket"])


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def shouts(port, text):
    with serial.serial_for_url(port, timeout=30, exclusive=True) as client:
        client.write(text + b"\n")
        return client.readline() == text.upper() + b"\n"


@pytest.mark.parametrize(("use_socket", "times"), [(False, 30), (True, 3)])
def test_the_port_can_be_opened_again_and_again(tmp_path, use_socket, times):
    with board(tmp_path, SHOUT) as sim, LiveBoard(sim, use_socket=use_socket) as live:
        assert live.port.startswith("socket://127.0.0.1:") == use_socket
        assert all(shouts(live.port, b"turn %d" % n) for n in range(times))


@either_port
def test_far_more_than_the_buffers_hold_arrives_whole(tmp_path, use_socket):
    with board(tmp_path, SHOUT) as sim, LiveBoard(sim, None, use_socket=use_socket) as live:
        assert shouts(live.port, bytes(range(32, 127)) * 60)


@either_port
def test_a_vanishing_port_drops_its_client_and_returns_under_its_name(tmp_path, use_socket):
    with (
        board(tmp_path, SHOUT) as sim,
        LiveBoard(sim, use_socket=use_socket, vanishes=True) as live,
    ):
        name = live.port
        with serial.serial_for_url(name, timeout=30) as client:
            client.write(b"a\n")
            assert client.readline() == b"A\n"
            live.call(lambda sim: sim.reset(boot=False))
            with pytest.raises(serial.SerialException):
                client.read(1)
        assert shouts(name, b"back")


def test_a_port_opened_straight_after_a_call_that_resets_is_the_new_one(tmp_path):
    with board(tmp_path, SHOUT) as sim, LiveBoard(sim, vanishes=True) as live:
        for _ in range(30):
            live.call(lambda sim: sim.reset(boot=False))
            assert shouts(live.port, b"back")


def test_a_client_that_stops_reading_blocks_the_boards_writes_until_it_leaves(tmp_path):
    program = """
    while True:
        if sys.stdout.buffer.write(b"x" * 256) < 256:
            PWM(Pin(15), freq=1000, duty_u16=1000)
        else:
            PWM(Pin(15), duty_u16=0)
    """
    with board(tmp_path, program) as sim, LiveBoard(sim, None) as live:
        with serial.serial_for_url(live.port):
            eventually(lambda: live.call(lambda sim: sim.tone[0]))
        eventually(lambda: not live.call(lambda sim: sim.tone[0]))


def test_listeners_hear_both_directions(tmp_path):
    heard = {"in": b"", "out": b""}
    with board(tmp_path, SHOUT) as sim, LiveBoard(sim) as live:
        live.listeners.append(lambda way, data: heard.update({way: heard[way] + data}))
        assert shouts(live.port, b"port")
        live.call(lambda sim: sim.write(b"page\n"))
        eventually(lambda: heard == {"in": b"port\npage\n", "out": b"PORT\nPAGE\n"})


def test_a_paused_board_moves_only_by_steps(tmp_path):
    with board(tmp_path, SHOUT) as sim, LiveBoard(sim, None) as live:
        live.pause()
        paused_at = live.call(lambda sim: sim.now_ms)
        time.sleep(0.03)
        live.step(25)
        assert live.call(lambda sim: sim.now_ms) == paused_at + 25
        live.resume()
        eventually(lambda: live.call(lambda sim: sim.now_ms) > paused_at + 1000)


def test_the_board_never_runs_ahead_of_its_speed(tmp_path):
    began = time.monotonic()
    with board(tmp_path, SHOUT) as sim, LiveBoard(sim, 2) as live:
        eventually(lambda: live.call(lambda sim: sim.now_ms) >= 200)
        assert time.monotonic() - began >= 0.1
        with pytest.raises(ValueError, match="speed"):
            live.speed = 0


def test_a_crash_leaves_the_port_working(tmp_path):
    with (
        board(tmp_path, "sys.stdin.read(1); 1 / 0") as sim,
        LiveBoard(sim) as live,
        serial.serial_for_url(live.port, timeout=30) as client,
    ):
        client.write(b"x")
        assert b"ZeroDivisionError" in client.read_until(b">>> ")
        assert len(live.call(lambda sim: sim.crashes)) == 1


def test_a_browser_sent_to_the_socket_is_hung_up_on(tmp_path):
    heard = []
    with board(tmp_path, SHOUT) as sim, LiveBoard(sim, use_socket=True) as live:
        live.listeners.append(lambda way, data: heard.append(data))
        address = ("127.0.0.1", int(live.port.rpartition(":")[2]))
        with socket.create_connection(address, timeout=30) as browser:
            browser.sendall(b"POST / HTTP/1.1\r\n\r\nnew\n")
            assert browser.recv(100) == b""
    assert heard == []
