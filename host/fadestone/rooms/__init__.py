"""Online rooms. docs/rooms-protocol.md describes the server, and `seat` is `fadestone join`."""

PROTOCOL = 1
DEFAULT_ADDRESS = "127.0.0.1:8470"
