"""Makes the unix port look like a Pico, and then runs whatever the host sends.

Arguments: the link's two descriptors, the flash's blocks, and a seed.
"""

import gc
import io
import os
import random
import sys
from collections import namedtuple

import ballast  # noqa: F401 (the host will ask for it, once it is out of reach)
import micropython
import pico_calls as calls
import pico_machine
import pico_serial
import pico_time
import vfs
from pico_link import call

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_BLOCK_BYTES = 4096
_PAGE_BYTES = 256
_BLOCK_COUNT, _BLOCK_SIZE, _BLOCK_ERASE = 4, 5, 6
_OS_NAMES = (
    "chdir getcwd ilistdir listdir mkdir remove rename rmdir sep stat statvfs unlink urandom"
)
_Uname = namedtuple("_Uname", ("sysname", "nodename", "release", "version", "machine"))


class _Flash:
    """Keeps the block last read: littlefs reads 32 bytes at a time, 15,000 times in a boot."""

    def __init__(self) -> None:
        self._fetched = bytearray(_BLOCK_BYTES)
        self._kept = io.BytesIO()  # which, unlike a slice, hands out a part without allocating
        self._kept.write(self._fetched)
        self._block = -1

    def readblocks(self, block: int, buffer: bytearray, offset: int) -> None:
        if block != self._block:
            call(calls.FLASH_READ, block * _BLOCK_BYTES, _BLOCK_BYTES, 0, b"", self._fetched)
            self._kept.seek(0)
            self._kept.write(self._fetched)
            self._block = block
        self._kept.seek(offset)
        self._kept.readinto(buffer)

    def writeblocks(self, block: int, data: bytes, offset: int) -> None:
        self._block = -1
        call(calls.FLASH_PROGRAM, block * _BLOCK_BYTES + offset, 0, 0, data)

    def ioctl(self, request: int, block: int) -> int:
        if request == _BLOCK_ERASE:
            self._block = -1
            call(calls.FLASH_ERASE, block * _BLOCK_BYTES)
        if request == _BLOCK_COUNT:
            return int(sys.argv[3])
        return _BLOCK_BYTES if request == _BLOCK_SIZE else 0


class _Module:
    """Stands in for a built-in module, whose own attributes cannot be changed."""

    def __init__(self, original: object, names: list[str], **replaced: object) -> None:
        for name in names:
            if not name.startswith("__"):
                setattr(self, name, getattr(original, name))
        for name, value in replaced.items():
            setattr(self, name, value)


def _uname() -> tuple[str, ...]:
    release = ".".join(map(str, sys.implementation.version[:3]))
    return _Uname("rp2", "rp2", release, "v" + release, "Simulated Pico with RP2040")


def _mount_flash() -> None:
    flash = _Flash()
    littlefs: "Any" = vfs.VfsLfs2
    vfs.umount("/")
    try:
        files = littlefs(flash, progsize=_PAGE_BYTES)
    except OSError:  # as on a board, whatever cannot be mounted is formatted
        littlefs.mkfs(flash, progsize=_PAGE_BYTES)
        files = littlefs(flash, progsize=_PAGE_BYTES)
    vfs.mount(files, "/")
    os.chdir("/")


def _replace_modules() -> None:
    stdio = pico_serial.stdio
    modules: "Any" = sys.modules
    modules["machine"] = pico_machine
    modules["time"] = pico_time
    modules["select"] = pico_serial
    modules["os"] = _Module(os, _OS_NAMES.split(), uname=_uname, sync=lambda: None)
    modules["sys"] = _Module(sys, dir(sys), stdin=stdio, stdout=stdio, stderr=stdio, platform="rp2")
    modules["micropython"] = _Module(
        micropython, dir(micropython), kbd_intr=lambda byte: call(calls.INTERRUPT_BYTE, byte)
    )
    sys.path[:] = ["", ".frozen", "/lib"]


_mount_flash()
_replace_modules()
random.seed(int(sys.argv[4]))
gc.collect()
call(calls.DONE, calls.FINISHED, gc.mem_alloc())
