import pytest

from fadestone.sim import Simulator
from tests.firmware.hands import start


@pytest.fixture
def game(mini):
    """Friends in the middle of a round, with Red to move."""
    start(mini, moves="a1 c3")
    return mini


@pytest.fixture
def fragile():
    """The same, on a board whose firmware may crash, though only where a test makes it."""
    with Simulator("mini", seed=1) as sim:
        start(sim, moves="a1 c3")
        yield sim
        assert [trace for trace in sim.crashes if "injected fault" not in trace] == []
