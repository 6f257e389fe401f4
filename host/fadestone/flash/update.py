"""Fills the idle slot, verifies it and switches to it.

What a board starts from changes only by renames, which littlefs makes atomic. So after any step,
or part of one, the board boots the whole old version or the whole new one.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass

from fadestone.errors import FadestoneError
from fadestone.flash.contents import DRAFT, MARKER, Contents
from fadestone.flash.image import (
    FALLBACK_PROFILE,
    MAIN,
    POINTER,
    PROFILE,
    SLOTS,
    digest,
    main_file,
)
from fadestone.flash.storage import Storage, StorageFull

_BLOCK_BYTES = 4096
_INLINE_BYTES = 512
_SPARE_BYTES = 8 * _BLOCK_BYTES

Progress = Callable[[int, int], None]
"""Hears how many bytes are done, and of how many."""


@dataclass
class Changes:
    slot: str
    switched: bool = False
    files_sent: int = 0
    bytes_sent: int = 0
    files_removed: int = 0


class Update:
    """Brings a storage, already cleared of any other program, to the slot `files`."""

    def __init__(self, storage: Storage, contents: Contents, files: dict[str, bytes]) -> None:
        self._storage = storage
        self._listing = dict(contents.listing)
        self._active = contents.active
        self._files = files
        self._digests = {path: digest(data) for path, data in files.items()}
        self._changes = Changes(contents.active or SLOTS[0])

    def apply(self, replace_profile: bool, progress: Progress) -> Changes:
        changes = self._changes
        running = self._slot_digests(self._active) if self._active else {}
        if running != self._digests:
            # With no main.py nothing starts, so there is no running version to protect.
            protected = self._active if MAIN in self._listing else None
            changes.slot = _other(protected) if protected else changes.slot
            try:
                self._fill(changes.slot, running, progress)
                self._replace(POINTER, changes.slot.encode())
            except StorageFull:
                # The old version needs room to save its games.
                with suppress(FadestoneError):
                    self._listing = self._storage.listing()
                    self._prune(_other(self._active or changes.slot), keep=set())
                raise
            changes.switched = True
        # After the switch, since new code can read an old profile but not the other way round.
        if replace_profile or PROFILE not in self._listing:
            self._replace(PROFILE, self._files[FALLBACK_PROFILE])
        # Last, so that a first install starts nothing until all of it is there.
        self._replace(MAIN, main_file())
        self._prune(_other(changes.slot), keep=set(self._files))
        if DRAFT in self._listing:
            self._remove(DRAFT)
        return changes

    def fits_in_place(self) -> bool:
        """Whether there is room to write over the running version, though not beside it."""
        if not (self._active and MAIN in self._listing):
            return False
        sizes = [len(data) for data in self._files.values()]
        growth = _flash_taken(sizes) - _flash_taken(self._inside(self._active).values())
        # A file's old blocks are freed only once its new ones are written.
        return self._storage.free_bytes() >= max(0, growth) + max(sizes) + _SPARE_BYTES

    def _fill(self, slot: str, running: dict[str, str], progress: Progress) -> None:
        self._prune(slot, keep=set(self._files))
        self._make_folders(f"{slot}/{MARKER}")
        needed = _flash_taken(map(len, self._files.values()))
        if needed - _flash_taken(self._inside(slot).values()) > self._storage.free_bytes():
            raise StorageFull
        held = running if slot == self._active else self._slot_digests(slot)
        missing = [path for path in self._files if held.get(path) != self._digests[path]]
        total, done = sum(len(self._files[path]) for path in missing), 0

        def advance(count: int) -> None:
            nonlocal done
            done += count
            progress(done, total)

        for path in missing:
            target, data = f"{slot}/{path}", self._files[path]
            self._make_folders(target.rpartition("/")[0])
            if running.get(path) == self._digests[path]:
                self._storage.copy(f"{self._active}/{path}", target)
                advance(len(data))
            else:
                self._storage.write(target, data, advance)
                self._changes.files_sent += 1
                self._changes.bytes_sent += len(data)
            self._listing[target] = len(data)
        # The slot's other files have just been read, and were right.
        for target, found in self._storage.digests(f"{slot}/{path}" for path in missing).items():
            if found != self._digests[target.partition("/")[2]]:
                raise _corrupted(target)

    def _replace(self, path: str, data: bytes) -> None:
        if self._listing.get(path) == len(data) and self._storage.read(path) == data:
            return
        self._make_folders(path.rpartition("/")[0])
        self._storage.write(DRAFT, data, lambda _: None)
        if self._storage.read(DRAFT) != data:
            raise _corrupted(path)
        self._storage.rename(DRAFT, path)
        self._listing.pop(DRAFT, None)

    def _prune(self, slot: str, keep: set[str]) -> None:
        """Remove from a slot every file that is not in `keep`, and the folders left empty."""
        folders = {MARKER} | {folder for path in keep for folder in _parents(path)}
        for path, size in sorted(self._inside(slot).items(), reverse=True):
            if path not in (folders if size is None else keep):
                self._remove(f"{slot}/{path}")
                self._changes.files_removed += size is not None

    def _remove(self, path: str) -> None:
        self._storage.remove(path)
        del self._listing[path]

    def _make_folders(self, path: str) -> None:
        for folder in _parents(f"{path}/"):
            if folder and folder not in self._listing:
                self._storage.make_folder(folder)
                self._listing[folder] = None

    def _inside(self, slot: str) -> dict[str, int | None]:
        prefix = f"{slot}/"
        return {
            path.removeprefix(prefix): size
            for path, size in self._listing.items()
            if path.startswith(prefix)
        }

    def _slot_digests(self, slot: str) -> dict[str, str]:
        """Read from the files themselves, as a manifest would not show damage."""
        paths = [path for path, size in self._inside(slot).items() if size is not None]
        found = self._storage.digests(f"{slot}/{path}" for path in paths)
        return {path: found[f"{slot}/{path}"] for path in paths}


def _other(slot: str) -> str:
    return SLOTS[1 - SLOTS.index(slot)]


def _flash_taken(sizes: Iterable[int | None]) -> int:
    """The least that littlefs needs: whole blocks, but for tiny files, which live in a folder's."""
    large = (size for size in sizes if size and size > _INLINE_BYTES)
    return sum(-(-size // _BLOCK_BYTES) for size in large) * _BLOCK_BYTES


def _parents(path: str) -> list[str]:
    """The folders above a path, outermost first."""
    return [path[:index] for index, char in enumerate(path) if char == "/"]


def _corrupted(path: str) -> FadestoneError:
    return FadestoneError(
        f"/{path} did not read back as it was written, so the board was not switched to it.",
        "Run `fadestone flash` again. If this repeats, try another cable, then another Pico.",
    )
