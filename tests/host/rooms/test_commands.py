import socket
import subprocess
import sys

import pytest

from fadestone.rooms.seat.arrival import locate
from tests.host.command_line import fadestone
from tests.host.live_board import live_board


def test_serve_needs_no_set_up_logs_no_strangers_bytes_and_stops_cleanly(tmp_path):
    command = [sys.executable, "-m", "fadestone", "serve", "--listen", "localhost:0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as server:
        first = server.stdout.readline()
        with socket.create_connection(("127.0.0.1", int(first.rpartition(b":")[2]))) as stranger:
            stranger.sendall(b"GET / HTTP/1.1\r\nno colon here\r\n\r\n")
            answer = stranger.recv(100)
        server.terminate()
        _, errors = server.communicate(timeout=60)
    assert first.startswith(b"rooms: http://127.0.0.1:")
    assert b" 400 " in answer
    assert (server.returncode, errors) == (0, b"")
    if sys.platform == "linux":
        assert [path.name for path in (tmp_path / "home" / "fadestone").iterdir()] == ["rooms.db"]


def test_both_commands_default_to_loopback():
    assert "default: 127.0.0.1:8470" in " ".join(fadestone("serve", "--help").out.split())
    assert locate("k r t w", None) == ("http://127.0.0.1:8470", "KRTW")
    assert locate("https://play.example.org/room/krtw/?a=1", "x") == (
        "https://play.example.org",
        "KRTW",
    )


@pytest.mark.parametrize(
    ("words", "saying"),
    [
        ("serve --listen 8470", "not an address to listen on"),
        ("serve --listen 127.0.0.1:70000", "not an address to listen on"),
        ("serve --limit room=3", 'Did you mean "rooms"'),
        ("serve --limit rooms=0", "whole number above 0"),
        ("serve --limit away_s=nan", "seconds above 0"),
        ("serve --limit silence_s=1", "heartbeat"),
        ("serve --public-url play.example.org", "not a web address"),
        ("serve --public-url https://example.org/rooms", "not a path"),
        ("serve --proxy caddy", "not an IP address"),
        ("join", "No room is named"),
        ("join KRT", "four letters"),
        ("join KRTW --create", "either"),
        ("join KRTW game=tackle", "creator picks"),
        ("join KRTW --server ftp://x", "not a server's address"),
        ("join --create players=3", "players in fading"),
        ("join --create opponent=hard", "bots, timer"),
        ("join --create --name \x1b[2J", "control characters"),
    ],
)
def test_bad_words_get_their_cause_and_cure(words, saying):
    result = fadestone(*words.split(" "))
    assert result.status == 1
    assert saying in result.err


def test_a_port_in_use_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        listen = f"127.0.0.1:{taken.getsockname()[1]}"
        command = [sys.executable, "-m", "fadestone", "serve", "--listen", listen]
        result = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert result.returncode == 1
    assert "Address already in use" in result.stderr


def test_join_says_when_no_server_answers():
    with socket.socket() as deaf, live_board() as live:
        deaf.bind(("127.0.0.1", 0))
        server = f"127.0.0.1:{deaf.getsockname()[1]}"
        result = fadestone("join", "KRTW", "--server", server, "--port", live.port)
    assert result.status == 1
    assert f"No rooms server answers at http://{server}" in result.err
