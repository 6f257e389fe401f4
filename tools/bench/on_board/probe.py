"""Starts the firmware as main.py does, with marks that the bench reads like a logic analyser's.

A mark is a write to one of the watchdog's spare registers: it allocates nothing and takes 20 us.
The host sets WEIGHING and BARE_HEAP. Weighing the heap takes milliseconds, so a run that does it
is not timed.
"""

import gc
import sys

from machine import mem32

_MARK = 0x40058010
_WEIGHT = 0x40058014
_STEPS_A_WEIGHING = 32
END, STEP, FRAME, COLLECTION, SLICE, CHOSEN = range(6)


class Collector:
    def __getattr__(self, name):
        return getattr(gc, name)

    def collect(self):
        weigh()
        mem32[_MARK] = COLLECTION
        gc.collect()
        weigh()
        mem32[_MARK] = END


def weigh():
    if WEIGHING:
        mem32[_WEIGHT] = gc.mem_alloc() - ours


def step(self, now_ms):
    global steps
    mem32[_MARK] = STEP
    nap_ms = real_step(self, now_ms)
    mem32[_MARK] = END
    steps += 1
    if not steps % _STEPS_A_WEIGHING:
        weigh()
    return nap_ms


def show(self):
    mem32[_MARK] = FRAME
    real_show(self)
    mem32[_MARK] = END


def think(self, game):
    slices, move = real_think(self, game), None
    while move is None:
        mem32[_MARK] = SLICE
        move = next(slices)
        mem32[_MARK] = END
        if move is not None:
            mem32[_MARK] = CHOSEN
            mem32[_MARK] = END
        yield move


steps = 0
gc.collect()
ours = gc.mem_alloc() - BARE_HEAP
sys.modules["gc"] = Collector()
sys.path.insert(0, "/a")

from fadeboard import boot

with boot.QuickImports():
    from engine_core.bot import Bot
    from fadeboard.app import App
    from fadeboard.stage import Stage

real_step, App.step = App.step, step
real_show, Stage._show = Stage._show, show
real_think, Bot.think = Bot.think, think
boot.run()
