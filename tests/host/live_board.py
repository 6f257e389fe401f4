"""The real firmware behind a port, fast enough that countdowns do not slow the tests."""

import time
from contextlib import contextmanager

from fadestone.sim import Simulator
from fadestone.sim.live import LiveBoard

SPEED = 20


@contextmanager
def live_board(profile="mini", seed=1, **options):
    with Simulator(profile, seed) as sim, LiveBoard(sim, SPEED, **options) as live:
        yield live


def ask(live, request):
    """Ask behind the port's back. Only while no client has a request under way."""
    return live.call(lambda sim: sim.ask(request))


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)
