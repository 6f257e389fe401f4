"""The bytes on the serial line, as lines of text that are safe to show."""

import re

LINE_LIMIT = 2000
_LINE_END = re.compile(rb"[\r\n]")
_UNPRINTABLE = re.compile(rb"[^ -~]")


class Traffic:
    """Collects each direction's bytes into lines."""

    def __init__(self) -> None:
        self._unfinished: dict[str, bytes] = {}

    def lines(self, sender: str, data: bytes) -> list[str]:
        """The lines that `data` completes. One that outgrows LINE_LIMIT is broken there."""
        *finished, rest = _LINE_END.split(self._unfinished.get(sender, b"") + data)
        if len(rest) > LINE_LIMIT or rest.endswith(b">>> "):
            finished, rest = [*finished, rest], b""
        self._unfinished[sender] = rest
        return [
            _visible(line[start : start + LINE_LIMIT])
            for line in map(bytes.rstrip, finished)
            for start in range(0, len(line), LINE_LIMIT)
        ]


def _visible(line: bytes) -> str:
    return _UNPRINTABLE.sub(lambda byte: b"\\x%02x" % byte[0][0], line).decode("ascii")
