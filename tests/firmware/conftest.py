import pytest

from fadestone.sim import Simulator


@pytest.fixture
def board():
    """Makes boards, and fails the test if the firmware of one crashed unnoticed."""
    made = []

    def make(build="mini", seed=1, **more):
        made.append(Simulator(build, seed=seed, **more))
        return made[-1]

    yield make
    for sim in made:
        sim.close()
    assert [crash for sim in made for crash in sim.crashes] == []


@pytest.fixture
def mini(board):
    return board("mini")


@pytest.fixture
def slate(board):
    return board("slate")


@pytest.fixture
def quad(board):
    return board("quad")


@pytest.fixture(params=["mini", "slate", "quad"])
def any_build(board, request):
    return board(request.param)
