"""The record of the last crash, which `fadestone doctor` reads."""

import io
import json
import sys

from engine_core.version import VERSION
from fadeboard.store import files

_NAME = "crash.json"
_VERSION = 1
_TEXT_CHARACTERS = 600


def describe(error: BaseException) -> str:
    """The end of the traceback, which is the part that says where and what."""
    try:
        text = io.StringIO()
        sys.print_exception(error, text)
        return "".join([c if c < "\x7f" else "?" for c in text.getvalue()[-_TEXT_CHARACTERS:]])
    except MemoryError:
        return type(error).__name__


def record(kind: str, text: str) -> None:
    """The same crash again is not written again, which spares the flash."""
    try:
        crash = {"kind": kind, "version": VERSION, "text": text}
        if crash != last():
            files.replace(_NAME, json.dumps({"version": _VERSION, "crash": crash}).encode())
    except (OSError, MemoryError):
        pass  # neither a full flash nor a full heap may stop the restart


def last() -> "dict[str, str] | None":
    try:
        crash = json.loads((files.read(_NAME, 4096) or b"").decode())["crash"]
        fields = {key: crash[key] for key in ("kind", "version", "text")}
    except (ValueError, OSError, KeyError, TypeError, RuntimeError):
        return None
    return fields if all(isinstance(value, str) for value in fields.values()) else None
