"""Makes a run of imports quick, and leaves the heap in one piece.

For each module MicroPython looks for a folder, a .py and a .mpy before it opens one, in every
place on its path, and littlefs checksums each folder on the way each time: 2.5 ms a look. While
this is mounted over the slot, those looks are answered from one listing of each folder.
"""

import gc
import sys

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_ENOENT = const(2)
# Left to the end, what loading throws away would split the free heap into useless pieces.
_COLLECT_AFTER_BYTES = const(48000)


_FOR_CODE_BYTES = const(195000)
_SPARE_BYTES = const(30000)
_PLUG_BYTES = const(1000)

# MicroPython takes the first hole that fits, and every call of a long function needs one. If
# that lies behind the loaded code, each search takes 0.4 ms and a frame five times as long. So
# this much at the heap's start is for short-lived objects, and is held back while code loads.
ROOM = max(8000, min(gc.mem_free() - _FOR_CODE_BYTES, 48000))
held_back = [bytearray(ROOM)]


def aside(load: "Callable[[], object]") -> None:
    """Call something that imports, and keep what it imports out of that room."""
    plugging = not held_back
    try:
        if plugging:
            gc.collect()
            for _ in range(min(ROOM * 7 // 8, gc.mem_free() - _SPARE_BYTES) // _PLUG_BYTES):
                held_back.append(bytearray(_PLUG_BYTES))
        load()
    except MemoryError:  # what is free elsewhere is in pieces too small
        held_back.clear()
        gc.collect()
        load()
    finally:
        if plugging:
            held_back.clear()
            gc.collect()


class QuickImports:
    def __enter__(self) -> None:
        gc.threshold(_COLLECT_AFTER_BYTES)
        self._path = sys.path[:]
        self._slot = self._path[0]
        self._listings: "dict[bytes, dict[bytes, int]]" = {}
        try:
            import vfs

            self._vfs: "Any" = vfs
            self._flash = [each[0] for each in self._vfs.mount() if each[1] == "/"][0]  # noqa: RUF015
            self._vfs.mount(self, self._slot)
        except (ImportError, TypeError):  # before MicroPython 1.25 it is merely slower
            self._vfs = None
        sys.path[:] = [self._slot, ".frozen"]

    def __exit__(self, *_: object) -> None:
        sys.path[:] = self._path
        gc.threshold(-1)
        if self._vfs:
            self._vfs.umount(self._slot)

    def mount(self, *_: object) -> None:
        pass

    umount = mount

    def stat(self, path: str) -> "tuple[int, ...]":
        # As bytes, because each new string costs a search through all the names yet loaded.
        folder, name = path.encode().rsplit(b"/", 1)
        if folder not in self._listings:
            entries = self._flash.ilistdir(self._slot.encode() + folder)
            self._listings[folder] = {entry[0]: entry[1] for entry in entries}
        if name not in self._listings[folder]:
            raise OSError(_ENOENT)
        return (self._listings[folder][name],) + (0,) * 9

    def open(self, path: str, mode: str) -> "Any":
        return self._flash.open(self._slot + path, mode)
