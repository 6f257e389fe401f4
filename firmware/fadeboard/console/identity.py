"""What `hello` and `diag` say of the board, whether or not the game is running."""

import binascii
import gc
import os
import sys

import machine

from engine_core.version import VERSION
from fadeboard import crashes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fadeboard.console.console import Reply

PROTOCOL = 1


def hello(build: "str | None", games: "tuple[str, ...]", safe_mode: bool) -> "Reply":
    return {
        "protocol": PROTOCOL,
        "version": VERSION,
        "profile": build,
        "games": list(games),
        "serial": binascii.hexlify(machine.unique_id()).decode(),
        "safe_mode": safe_mode,
    }


def health() -> "Reply":
    gc.collect()
    flash = os.statvfs("/")
    python = sys.implementation
    return {
        "version": VERSION,
        "python": python.name + " " + ".".join([str(part) for part in python.version[:3]]),
        "machine": os.uname().machine,
        "heap_free": gc.mem_free(),
        # A full littlefs counts its free blocks to below zero.
        "flash_free": flash[0] * flash[3] if 0 <= flash[3] <= flash[2] else 0,
        "crash": crashes.last(),
    }
