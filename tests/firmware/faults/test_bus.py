"""The MPR121 and its bus fail, and touch comes back by itself with the match kept."""

import pytest

from tests.firmware.faults.trouble import amber_number, moves, problems
from tests.firmware.hands import heard, place, shape, start


def recovers(sim):
    sim.run(1000)
    assert (moves(sim), problems(sim)) == ("a1 c3", {})
    place(sim, "b2")
    return moves(sim) == "a1 c3 b2"


@pytest.mark.parametrize("fill", ["ones", "zeros", "random"])
def test_garbage_reads_are_neither_a_touch_nor_a_lift_nor_a_fault(game, fill):
    game.touch("b2")
    game.run(100)
    for reads in (1, 2, 3):
        game.faults.inject("garbage-reads", reads=reads, fill=fill)
        game.run(100)
        assert (moves(game), game.ask("state")["phase"]) == ("a1 c3", "turn")
    game.release("b2")
    game.run(100)
    assert (moves(game), heard(game, "alarm")) == ("a1 c3 b2", 0)


def test_a_chip_that_is_missing_at_start_is_shown_and_used_once_it_is_there(board):
    sim = board(faults={"touch-absent": {}})
    assert (amber_number(sim), problems(sim)) == (1, {"touch-missing": "0x5A"})
    sim.run(3000)
    sim.faults.clear()
    sim.run(400)
    sim.tap("a2")
    assert (sim.ask("state")["phase"], heard(sim, "alarm")) == ("countdown", 1)


@pytest.mark.parametrize(
    ("fault", "values", "problem", "number"),
    [
        ("touch-absent", {}, "touch-missing", 1),
        ("stuck-bus", {"pulses": 0}, "touch-bus", 3),
        ("over-current", {}, "touch-over-current", 4),
    ],
)
def test_a_lasting_fault_is_shown_while_the_console_answers(game, fault, values, problem, number):
    game.touch("b1")
    game.run(100)
    game.faults.inject(fault, **values)
    game.run(9000)
    game.release("b1")
    assert (amber_number(game), list(problems(game))) == (number, [problem])
    game.ask("diag")  # the first had its own code to load
    game.run(2000)
    assert game.ask("diag")["longest_step_ms"] <= 16, "a retry must not cost a frame"
    game.faults.clear()
    assert recovers(game)


def test_a_board_with_no_touch_does_not_sleep_and_hide_the_reason(game):
    game.faults.inject("touch-absent")
    game.run(310_000)
    assert amber_number(game) == 1
    game.faults.clear()
    assert recovers(game)


def test_the_quad_says_which_of_its_chips_is_missing(board):
    digits = []
    for chip, address in enumerate(["0x5A", "0x5B"]):
        sim = board("quad")
        sim.faults.inject("touch-absent", chip=chip)
        sim.run(300)
        assert problems(sim) == {"touch-missing": address}
        digits.append(shape(sim, "b2"))
    assert digits[0].count("#") > 3
    assert digits[0] != digits[1]


def test_a_chip_that_resets_in_silence_is_noticed_and_started_again(game):
    game.faults.inject("touch-reset")
    assert recovers(game)


def test_a_chip_that_resets_under_a_finger_is_no_lift(game):
    game.touch("b1")
    game.run(100)
    game.faults.inject("touch-reset")
    game.run(500)
    game.release("b1")
    assert recovers(game)


def test_a_palm_places_nothing_when_most_of_it_is_on_a_chip_that_has_just_reset(quad):
    palm = ["b3", "a4", "b4", "c4"]
    start(quad, "game=fading4")
    for _ in range(3):
        quad.faults.inject("touch-reset", chip=1)
        for cup in palm:
            quad.touch(cup)
        quad.run(100)
        for cup in palm:
            quad.release(cup)
        quad.run(2100)
    place(quad, "a1")
    assert moves(quad) == "a1"


@pytest.mark.parametrize("with_reset", [False, True])
def test_a_bus_held_low_is_clocked_free(game, with_reset):
    game.faults.inject("stuck-bus", pulses=9)
    if with_reset:
        game.reset()
    assert recovers(game)
