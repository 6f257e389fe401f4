"""Reads requests, calls their verbs, and writes replies and events."""

import json

from micropython import const

from engine_core.errors import RuleError, quote
from fadeboard.drivers.serial import LINE_BYTES
from fadeboard.refusal import refusal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, Protocol, TypeAlias

    from fadeboard.drivers.serial import Serial

    Reply: TypeAlias = dict[str, Any]

    class Verbs(Protocol):
        """Each usage is a verb, how to write it, and the fewest and most words that follow.

        The method `do_VERB` takes those words. It returns the reply, or None if it
        will call `Console.answer` later.
        """

        usages: tuple[tuple[str, str, int, int], ...]


_ID_DIGITS = const(20)  # any 64-bit number, such as a time stamp
_MOST_IN_A_ROW = const(3)  # then a step is left for the bot, whom a flood would else starve


class Console:
    usages: "tuple[tuple[str, str, int, int], ...]" = (
        ("help", "help", 0, 0),
        ("watch", "watch on|off", 1, 1),
    )

    def __init__(self, serial: "Serial") -> None:
        self._serial = serial
        self._groups: "list[Verbs]" = [self]
        self._id: "int | None" = None
        self._owes_answer = self._watching = False
        self._events: "list[Reply]" = []
        self.seq = self._in_a_row = 0
        # Each adds more verbs, and is called when a request first needs more than we have.
        self.adders: "list[Callable[[], None]]" = []

    def add(self, verbs: "Verbs") -> None:
        self._groups.append(verbs)

    def emit(self, event: "Reply") -> None:
        """Number an event. It is written out later, so that it never delays a frame."""
        self.seq = event["seq"] = self.seq + 1 & 0x3FFFFFFF
        if self._watching:
            self._events.append(event)

    def step(self) -> bool:
        """Write one event or handle one request, and say whether there was either."""
        if self._events:
            self._serial.write_line(json.dumps(self._events.pop(0)).encode(), True)
            return True
        waits = self._owes_answer or self._in_a_row == _MOST_IN_A_ROW
        line = None if waits else self._serial.read_line()
        if line is None:
            self._in_a_row = 0
            return False
        self._in_a_row += 1
        self._id, self._owes_answer = None, True
        try:
            reply = self._obey(line)
        except RuleError as error:
            self.refuse(error)
        else:
            if reply is not None:
                self.answer(reply)
        return True

    def answer(self, reply: "Reply") -> None:
        self._reply(True, reply)

    def refuse(self, error: RuleError) -> None:
        self._reply(False, {"error": error.code, "message": str(error)})

    def _reply(self, ok: bool, fields: "Reply") -> None:
        self._owes_answer = False
        # Written by hand so that `id` and `ok` come first for a person to read.
        # And as bytes, because each new string costs a search through every name in the firmware.
        head = b'{"id": null' if self._id is None else b'{"id": %d' % self._id
        head += b', "ok": true' if ok else b', "ok": false'
        self._serial.write_line(
            head + (b", " + json.dumps(fields).encode()[1:] if fields else b"}")
        )

    def _obey(self, line: bytes) -> "Reply | None":
        words = line.lower().split()
        digits = words[0] if words else b""
        if digits.startswith(b"-"):
            digits = digits[1:]
        if len(digits) <= _ID_DIGITS and digits.isdigit():
            self._id = int(words.pop(0).decode())
        if len(line) > LINE_BYTES:
            raise refusal("line-too-long", "a request is at most %d bytes" % LINE_BYTES)
        joined = b"".join(words)
        if not joined:
            raise refusal("bad-request", "there is no verb; try help")
        if min(joined) < 32 or max(joined) > 126:
            raise refusal("bad-request", "a request is printable ASCII")
        arguments = [word.decode() for word in words]
        return self._call(arguments.pop(0), arguments)

    def _call(self, verb: str, arguments: "list[str]") -> "Reply | None":
        for group in self._groups:
            for name, usage, fewest, most in group.usages:
                if name == verb:
                    if not fewest <= len(arguments) <= most:
                        raise refusal("bad-request", "write it as: " + usage)
                    reply: "Reply | None" = getattr(group, "do_" + name)(arguments)
                    return reply
        if self.adders:
            self.adders.pop(0)()
            return self._call(verb, arguments)
        raise self.unknown(verb)

    def unknown(self, verb: str) -> RuleError:
        return refusal("unknown-verb", "there is no verb %s; try help" % quote(verb))

    def do_help(self, words: "list[str]") -> "Reply":
        while self.adders:
            self.adders.pop(0)()
        return {"verbs": {usage[0]: usage[1] for group in self._groups for usage in group.usages}}

    def do_watch(self, words: "list[str]") -> "Reply":
        self._watching = is_on(words[0])
        return {"watch": self._watching, "seq": self.seq}


def is_on(word: str) -> bool:
    if word not in ("on", "off"):
        raise refusal("bad-request", "write on or off, not " + quote(word))
    return word == "on"
