"""The answer to a request that changed nothing."""

from engine_core.errors import RuleError
from fadestone.errors import FadestoneError

_HTTP_STATUS = {
    "no-such-room": 404,
    "too-slow": 408,
    "room-full": 409,
    "room-expired": 410,
    "room-closed": 410,
    "too-large": 413,
    "too-fast": 429,
    "too-many-guesses": 429,
    "too-many-rooms": 429,
    "server-full": 503,
    "not-stored": 503,
}
# After these a seat is gone for good, so there is no use in connecting again.
SEAT_LOST = frozenset({"bad-token", "no-such-room", "room-expired", "room-closed", "seat-freed"})
# After these it is worth connecting again.
PASSING = frozenset({"restarting", "silent", "too-slow", "too-fast", "server-full"})


class Refusal(FadestoneError):
    """`code` is for programs, and `str()` for people."""

    def __init__(self, code: str, cause: str, cure: str = "") -> None:
        super().__init__(cause, cure)
        self.code = code

    @property
    def status(self) -> int:
        return _HTTP_STATUS.get(self.code, 400)

    def to_json(self) -> dict[str, str]:
        return {"error": self.code, "message": str(self)}


def against_rules(error: RuleError) -> Refusal:
    # The engine's words may start with a cup or an option, which must keep its lower case.
    return Refusal(error.code, f"Not allowed: {error}.")
