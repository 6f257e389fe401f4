"""MicroPython's error numbers and tracebacks."""

import traceback

ERRNO = {
    "EPERM": 1, "ENOENT": 2, "EIO": 5, "EBADF": 9, "EAGAIN": 11, "ENOMEM": 12, "EACCES": 13,
    "EEXIST": 17, "ENODEV": 19, "EISDIR": 21, "EINVAL": 22, "ETIMEDOUT": 110,
}  # fmt: skip
ENOENT, EIO, EBADF, EEXIST = ERRNO["ENOENT"], ERRNO["EIO"], ERRNO["EBADF"], ERRNO["EEXIST"]
EISDIR, EINVAL, ETIMEDOUT = ERRNO["EISDIR"], ERRNO["EINVAL"], ERRNO["ETIMEDOUT"]
# littlefs raises these too, but the errno module of a Pico has no names for them.
ENOTDIR, ENOSPC, ENOTEMPTY = 20, 28, 39

FIRMWARE_MARK = "__on_the_board__"


def os_error(number: int) -> OSError:
    """A plain OSError with only its number, since MicroPython has no FileNotFoundError."""
    error = OSError(number)
    error.errno = number
    return error


def format_exception(error: BaseException) -> str:
    """A traceback as the board prints it: the firmware's frames, under their names on the flash."""
    lines = ["Traceback (most recent call last):"]
    for frame, line in traceback.walk_tb(error.__traceback__):
        if FIRMWARE_MARK in frame.f_globals:
            file, function = frame.f_globals["__file__"], frame.f_code.co_name
            lines.append(f'  File "{file}", line {line}, in {function}')
    lines.append(f"{type(error).__name__}: {error}")
    return "\n".join(lines) + "\n"
