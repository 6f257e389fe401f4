"""The board's real littlefs, for the tiers that run MicroPython, kept in step with a folder.

The folder is read at power-on and written at power-off. In between, only the image changes.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from littlefs import LittleFS, LittleFSError, UserContext

from fadestone.errors import FadestoneError
from fadestone.flash.image import MAIN, PROFILE, board_files, profile_file, write_files
from fadestone.sim.ballast import BALLAST, set_full
from fadestone.sim.parts.flash import BLOCK_BYTES, FILESYSTEM_BLOCKS, PAGE_BYTES
from fadestone.sim.tier import PowerLost, Setup

_ERASED_BLOCK = b"\xff" * BLOCK_BYTES

Files = dict[str, bytes]  # a folder's path ends in "/"


class Disk:
    def __init__(self, setup: Setup, arch: str | None, blocks: int = FILESYSTEM_BLOCKS) -> None:
        self.image = bytearray(_ERASED_BLOCK * blocks)
        self.has_ballast = False
        self._setup = setup
        self._arch = arch
        self._flash = setup.hardware.flash
        self._chance = setup.hardware.rng("torn writes")
        self._supplies_firmware = not setup.blank and not (setup.flash / MAIN).exists()
        self._firmware: Files = {}
        self._in_folder: Files = {}
        self._in_image: Files = {}
        self._saved_at_write = self._flash.writes
        if not setup.blank and not (setup.flash / PROFILE).exists():
            write_files({PROFILE: profile_file(setup.profile)}, setup.flash)

    # The flash chip's two operations. Each returns the microseconds that it takes.

    def erase(self, offset: int) -> int:
        end = offset + BLOCK_BYTES
        try:
            took_us = self._flash.erase()
        except PowerLost:
            risen = int.from_bytes(self.image[offset:end]) | self._torn_bits(BLOCK_BYTES)
            self.image[offset:end] = risen.to_bytes(BLOCK_BYTES)
            raise
        self.image[offset:end] = _ERASED_BLOCK
        return took_us

    def program(self, offset: int, data: bytes) -> int:
        try:
            took_us = self._flash.program(len(data))
        except PowerLost:
            unwritten = ~self._torn_bits(len(data)) & (1 << 8 * len(data)) - 1
            self._clear_bits(offset, (int.from_bytes(data) | unwritten).to_bytes(len(data)))
            raise
        self._clear_bits(offset, data)
        return took_us

    def _clear_bits(self, offset: int, data: bytes) -> None:
        end = offset + len(data)
        bits = int.from_bytes(self.image[offset:end]) & int.from_bytes(data)
        self.image[offset:end] = bits.to_bytes(len(data))

    def _torn_bits(self, size: int) -> int:
        """The bits that a cut write reached: all up to some point, and a few of the next page."""
        rest = 8 * self._chance.randrange(size + 1)
        ragged = min(rest, 8 * PAGE_BYTES)
        return (1 << 8 * size) - (1 << rest) | self._chance.getrandbits(ragged) << rest - ragged

    # Files.

    def files(self) -> Files:
        """What the file system holds at this moment, by path."""
        return {path: data for path, data in self._read_image().items() if path[-1] != "/"}

    def load(self) -> None:
        """Bring in whatever has changed in the folder, or in the firmware's sources."""
        firmware: Files = {}
        if self._supplies_firmware:
            firmware = board_files(self._setup.profile, self._arch)
            del firmware[PROFILE]
        in_folder = _read_folder(self._setup.flash, len(self.image))
        before, after = self._firmware | self._in_folder, firmware | in_folder
        self._firmware, self._in_folder = firmware, in_folder
        if before == after and self.has_ballast == self._flash.full:
            return
        with self._mounted() as lfs:
            set_full(lfs, lfs.open, False)
            for path in sorted(before.keys() - after.keys(), reverse=True):
                with suppress(OSError, LittleFSError):  # the board got there first
                    lfs.remove(path)
            for path, data in after.items():
                if before.get(path) != data:
                    self._store(lfs, path, data)
            set_full(lfs, lambda path, mode: lfs.open(path, mode, buffering=0), self._flash.full)
        self.has_ballast = self._flash.full
        self._in_image = self._read_image()

    def save(self) -> None:
        """Copy out to the folder whatever the board has changed."""
        if self._saved_at_write == self._flash.writes:
            return
        self._saved_at_write = self._flash.writes
        folder = self._setup.flash
        before, self._in_image = self._in_image, self._read_image()
        for path in sorted(before.keys() - self._in_image.keys(), reverse=True):
            self._in_folder.pop(path, None)
            with suppress(OSError):  # the firmware that we supply is not in the folder
                (Path.rmdir if path.endswith("/") else Path.unlink)(folder / path)
        for path, data in self._in_image.items():
            if before.get(path) != data:
                self._in_folder[path] = data
                if path.endswith("/"):
                    (folder / path).mkdir(parents=True, exist_ok=True)
                else:
                    write_files({path: data}, folder)

    def _store(self, lfs: LittleFS, path: str, data: bytes) -> None:
        parent, _, name = path.rpartition("/")
        try:
            if parent:
                lfs.makedirs(parent, exist_ok=True)
            if name:
                with lfs.open(path, "wb") as file:
                    file.write(data)
        except (OSError, LittleFSError) as error:
            raise _does_not_fit(self._setup.flash / path, len(self.image)) from error

    def _read_image(self) -> Files:
        lfs = self._littlefs()
        try:
            lfs.mount()
        except LittleFSError:
            return {}  # not formatted yet
        found: Files = {}
        for parent, folders, names in lfs.walk("/"):
            prefix = f"{parent.strip('/')}/".lstrip("/")
            found |= {f"{prefix}{name}/": b"" for name in folders}
            for name in names:
                if not (prefix + name).startswith(BALLAST):
                    with lfs.open(prefix + name, "rb") as file:
                        found[prefix + name] = file.read()
        lfs.unmount()
        return found

    @contextmanager
    def _mounted(self) -> Iterator[LittleFS]:
        lfs = self._littlefs()
        try:
            lfs.mount()
        except LittleFSError:
            lfs.format()
            lfs.mount()
        yield lfs
        lfs.unmount()

    def _littlefs(self) -> LittleFS:
        """With the settings of MicroPython's rp2 port, which decide which files are inlined."""
        return LittleFS(
            UserContext(buffer=self.image),
            mount=False,
            block_size=BLOCK_BYTES,
            block_count=len(self.image) // BLOCK_BYTES,
            read_size=4 * PAGE_BYTES,  # the port has 32, which is slow here and shapes nothing
            prog_size=PAGE_BYTES,
            cache_size=4 * PAGE_BYTES,
            lookahead_size=32,
            block_cycles=100,
        )


def _read_folder(folder: Path, most_bytes: int) -> Files:
    found: Files = {}
    room = most_bytes
    for path in folder.rglob("*"):
        name = path.relative_to(folder).as_posix()
        if path.is_dir():
            found[f"{name}/"] = b""
        elif path.is_file():
            room -= path.stat().st_size
            if room < 0:
                raise _does_not_fit(path, most_bytes)
            found[name] = path.read_bytes()
    return found


def _does_not_fit(path: Path, size: int) -> FadestoneError:
    return FadestoneError(
        f"{path} does not fit in the board's {size // 1024} KiB of flash.",
        "Use a folder that holds only the board's files.",
    )
