"""Runs a program in a thread that only moves while its caller waits.

Python costs no virtual time here; modelled calls do. The threads change places only when the
clock reaches the end of a run, so a long run is as fast as a plain loop.
"""

import contextlib
import ctypes
import threading
import time
from collections.abc import Callable
from typing import NoReturn

from fadestone.sim.hardware import Hardware
from fadestone.sim.parts.clock import NEVER
from fadestone.sim.tier import McuReset

SPIN_LIMIT_S = 10.0
_GLANCE_S = 0.25


class Halted(BaseException):
    """Unwinds the program's thread. Every modelled call raises it again, before any effect."""


class Spinning(BaseException):
    """Ends a loop that makes no modelled call, and so would stop the clock for ever."""

    def __str__(self) -> str:
        return "the program runs on without calling time, machine or any other part of the board"


class Processor:
    """One life of the MCU, from reset to reset."""

    def __init__(self, hardware: Hardware, program: Callable[[], None]) -> None:
        self.hardware = hardware
        self.clock = hardware.clock
        self.halted = False
        self.horizon_us = 0  # before this time, nothing can need attention
        self._until_us = 0
        self._outcome: BaseException | None = None
        self._go, self._back = threading.Lock(), threading.Lock()
        self._go.acquire()
        self._back.acquire()
        self._thread = threading.Thread(
            target=self._live, args=(program,), name="firmware", daemon=True
        )
        self._thread.start()

    # The caller's side.

    def run_until(self, until_us: int) -> None:
        self._until_us, self.horizon_us = until_us, 0
        self._go.release()
        if not self._back.acquire(timeout=_GLANCE_S):
            self._wait_watchfully()
        if self._outcome is not None:
            outcome, self._outcome = self._outcome, None
            raise outcome

    def stop(self) -> None:
        self.halted, self.horizon_us = True, 0
        with contextlib.suppress(RuntimeError):
            self._go.release()
        if threading.current_thread() is not self._thread:
            self._thread.join(1.0)
            if self._thread.is_alive():
                self._raise_in_thread(Halted)
                self._thread.join(1.0)

    def _wait_watchfully(self) -> None:
        seen_us, since_s = self.clock.now_us, time.process_time()
        while not self._back.acquire(timeout=_GLANCE_S):
            if self.clock.now_us != seen_us:
                seen_us, since_s = self.clock.now_us, time.process_time()
            elif time.process_time() - since_s > SPIN_LIMIT_S:
                self._raise_in_thread(Spinning)
                since_s = time.process_time()

    def _raise_in_thread(self, kind: type[BaseException]) -> None:
        thread = ctypes.c_ulong(self._thread.ident or 0)
        ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(kind))

    # The program's side.

    def spend(self, us: int) -> None:
        """Let time pass. Ctrl-C cuts it short."""
        target_us = self.clock.now_us + us
        if target_us < self.horizon_us:
            self.clock.now_us = target_us
        else:
            self._reach(target_us, interruptible=True)

    def stall(self, us: int) -> None:
        """Let time pass inside the interpreter's C code, where Ctrl-C has to wait."""
        target_us = self.clock.now_us + us
        if target_us < self.horizon_us:
            self.clock.now_us = target_us
        else:
            self._reach(target_us, interruptible=False)

    def attend(self) -> None:
        """The watchdog or Ctrl-C may have changed: look again at the next call."""
        self.horizon_us = 0

    def meet_sabotage(self, call: str) -> None:
        kind = self.hardware.take_sabotage(call)
        if kind == "hang":
            self.spend(NEVER)
        elif kind == "memory":
            raise MemoryError("memory allocation failed (injected fault)")
        elif kind:
            raise RuntimeError("injected fault")

    def report(self, outcome: BaseException) -> None:
        """End the caller's run early with an exception, and carry on at its next."""
        self._outcome = outcome
        self._pause()

    def die(self, outcome: BaseException) -> NoReturn:
        if not self.halted:
            self.halted, self.horizon_us, self._outcome = True, 0, outcome
        raise Halted

    def _reach(self, target_us: int, interruptible: bool) -> None:
        clock, usb, watchdog = self.clock, self.hardware.usb, self.hardware.watchdog
        while not self.halted:
            if interruptible and usb.interrupted:
                usb.interrupted = False
                raise KeyboardInterrupt
            limit_us = min(self._until_us, watchdog.deadline_us)
            if target_us < limit_us:
                clock.now_us = max(clock.now_us, target_us)
                self.horizon_us = 0 if usb.interrupted else limit_us
                return
            clock.now_us = max(clock.now_us, limit_us)
            if clock.now_us >= watchdog.deadline_us:
                self.die(McuReset())
            self._pause()
        raise Halted

    def _pause(self) -> None:
        with contextlib.suppress(RuntimeError):  # a caller that was interrupted is not waiting
            self._back.release()
        self._go.acquire()

    def _live(self, program: Callable[[], None]) -> None:
        self._go.acquire()
        try:
            if not self.halted:
                program()
        except Halted:
            pass
        except BaseException as error:  # a bug in the simulator itself
            self._outcome = error
        self.halted = True
        with contextlib.suppress(RuntimeError):
            self._back.release()
