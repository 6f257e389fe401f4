"""The built-in modules of a Pico, cut down to the names that it has."""

import importlib
import json
import random
import sys
from collections import namedtuple
from functools import partial
from types import SimpleNamespace
from typing import Any, NoReturn

from fadestone.sim.default import errors, stdio
from fadestone.sim.default.filesystem import Filesystem
from fadestone.sim.default.machine import machine_module
from fadestone.sim.default.pins import Gpio
from fadestone.sim.default.processor import Processor
from fadestone.sim.parts.clock import TICKS_MASK, TICKS_PERIOD

Names = dict[str, Any]

MACHINE = "Simulated Raspberry Pi Pico with RP2040"
HEAP_BYTES = 241_648
COLLECTION_US = 6000
_HALF_PERIOD = TICKS_PERIOD // 2
_BOOT_EPOCH_S = 1_609_459_200  # the clock restarts at 2021-01-01

_BORROWED = {
    "array": "array",
    "binascii": "a2b_base64 b2a_base64 crc32 hexlify unhexlify",
    "collections": "OrderedDict deque namedtuple",
    "hashlib": "sha1 sha256",
    "heapq": "heapify heappop heappush",
    "io": "BytesIO IOBase StringIO",
    "math": "acos asin atan atan2 ceil copysign cos cosh degrees e exp fabs factorial floor fmod "
    "frexp inf isclose isfinite isinf isnan ldexp log log10 log2 modf nan pi pow radians sin "
    "sinh sqrt tan tanh tau trunc",
    "re": "compile match search sub",
    "struct": "calcsize pack pack_into unpack unpack_from",
}
_OS_FUNCTIONS = "chdir getcwd ilistdir listdir mkdir remove rename stat statvfs"
_Uname = namedtuple("_Uname", "sysname nodename release version machine")


def built_in_modules(gpio: Gpio, filesystem: Filesystem, crashes: list[str]) -> dict[str, Names]:
    cpu = gpio.cpu
    release = ".".join(map(str, sys.version_info[:3]))
    uname = _Uname("rp2", "rp2", release, f"CPython {release}", MACHINE)
    flags = {name: value for name, value in vars(stdio).items() if name.startswith("POLL")}
    return {
        **{name: _pick(importlib.import_module(name), kept) for name, kept in _BORROWED.items()},
        "errno": {**errors.ERRNO, "errorcode": {n: name for name, n in errors.ERRNO.items()}},
        "gc": _gc(cpu),
        "json": _json(),
        "machine": machine_module(gpio),
        "micropython": _micropython(cpu),
        "os": {
            **_pick(filesystem, _OS_FUNCTIONS),
            "rmdir": filesystem.remove,
            "sync": lambda: None,
            "uname": lambda: uname,
            "urandom": cpu.hardware.entropy.randbytes,
        },
        "random": _random(cpu),
        "select": {**flags, "poll": partial(stdio.Poll, cpu)},
        "sys": _sys(cpu, crashes),
        "time": _time(cpu),
    }


def _pick(source: object, names: str) -> Names:
    return {name: getattr(source, name) for name in names.split()}


def _time(cpu: Processor) -> Names:
    clock, spend = cpu.clock, cpu.spend

    # Reading the clock takes a moment, or a loop that waits on it would never end.
    def ticks_ms() -> int:
        if clock.now_us + 2 < cpu.horizon_us:  # spend(2), without the cost of a call
            clock.now_us += 2
        else:
            spend(2)
        return (clock.now_us + clock.ticks_offset_us) // 1000 & TICKS_MASK

    def ticks_us() -> int:
        spend(2)
        return clock.ticks_us()

    def ticks_diff(later: int, earlier: int) -> int:
        return ((later - earlier + _HALF_PERIOD) & TICKS_MASK) - _HALF_PERIOD

    def ticks_add(ticks: int, delta: int) -> int:
        if not -_HALF_PERIOD < delta < _HALF_PERIOD:
            raise OverflowError("ticks interval overflow")
        return (ticks + delta) & TICKS_MASK

    def sleep_ms(ms: int) -> None:
        us = ms * 1000 | 0 if ms > 0 else 1  # `| 0` refuses a float, as a board does
        if clock.now_us + us < cpu.horizon_us:
            clock.now_us += us
        else:
            spend(us)

    def sleep_us(us: int) -> None:
        spend(us | 0 if us > 0 else 1)

    return {
        "sleep": lambda seconds: sleep_us(round(seconds * 1e6)),
        "sleep_ms": sleep_ms,
        "sleep_us": sleep_us,
        "ticks_add": ticks_add,
        "ticks_diff": ticks_diff,
        "ticks_ms": ticks_ms,
        "ticks_us": ticks_us,
        "time": lambda: _BOOT_EPOCH_S + (clock.now_us + clock.ticks_offset_us) // 1_000_000,
    }


def _sys(cpu: Processor, crashes: list[str]) -> Names:
    stream = stdio.TextStream(cpu)

    def print_exception(error: BaseException, file: Any = stream) -> None:
        cpu.stall(0)
        text = errors.format_exception(error)
        crashes.append(text)
        file.write(text)

    def leave(code: object = None) -> NoReturn:
        raise SystemExit(code)

    return {
        "byteorder": "little",
        "exit": leave,
        "implementation": SimpleNamespace(
            name="cpython", version=(*sys.version_info[:3], ""), _machine=MACHINE
        ),
        "maxsize": 2**31 - 1,
        "modules": {},
        "path": ["", ".frozen", "/lib"],
        "platform": "rp2",
        "print_exception": print_exception,
        "stderr": stream,
        "stdin": stdio.TextStream(cpu),
        "stdout": stream,
        "version": f"3.4.0; CPython {sys.version.split()[0]}",
    }


def _gc(cpu: Processor) -> Names:
    """A collection takes its time, but there is no heap here: it always looks empty."""
    return {
        "collect": lambda: cpu.spend(COLLECTION_US),
        "disable": lambda: None,
        "enable": lambda: None,
        "mem_alloc": lambda: 0,
        "mem_free": lambda: HEAP_BYTES,
        "threshold": lambda amount=None: -1 if amount is None else None,
    }


def _json() -> Names:
    def dumps(value: object, separators: tuple[str, str] | None = None) -> str:
        return json.dumps(value, separators=separators, ensure_ascii=False)

    def loads(text: Any) -> object:
        return json.loads(text if isinstance(text, str) else bytes(memoryview(text)).decode())

    return {
        "dump": lambda value, file, separators=None: file.write(dumps(value, separators)),
        "dumps": dumps,
        "load": lambda file: loads(file.read()),
        "loads": loads,
    }


def _micropython(cpu: Processor) -> Names:
    return {
        "alloc_emergency_exception_buf": lambda size: None,
        "const": lambda value: value,
        "kbd_intr": lambda byte: setattr(cpu.hardware.usb, "interrupt_byte", byte),
        "native": lambda function: function,
    }


def _random(cpu: Processor) -> Names:
    source = random.Random(cpu.hardware.entropy.getrandbits(32))

    def getrandbits(bits: int) -> int:
        if not 0 <= bits <= 32:
            raise ValueError("bits must be 32 or less")
        return source.getrandbits(bits)

    return {
        **_pick(source, "choice randint random randrange seed uniform"),
        "getrandbits": getrandbits,
    }
