"""A graze is no tap and a brisk finger is one, whatever else happens in those milliseconds."""

from random import Random

import pytest

from tests.firmware.faults.trouble import moves
from tests.firmware.hands import heard, place, start

GRAZE_MS = 5.9
# Each is injected just before a graze. The delay falls anywhere in the time that the chip reports.
TROUBLES = {
    "dip": lambda delay_ms: {"after_ms": delay_ms, "ms": 30},
    "led-dip": lambda delay_ms: {"rise_ma": 1},
    "noise": lambda delay_ms: {},
    "garbage-reads": lambda delay_ms: {"after_ms": delay_ms, "reads": 3, "fill": "random"},
    "stuck-bus": lambda delay_ms: {"after_ms": delay_ms, "for_ms": 8, "pulses": 0},
}


def graze_often(sim, times, before=lambda delay_ms: None):
    """At every point of the chip's readings and of the board's frames. Returns the moves made."""
    rng = Random(1)
    for _ in range(times):
        before(rng.uniform(0, 25))
        sim.touch("b1", rng.uniform(1, 1.5))
        sim.run(GRAZE_MS)
        sim.release("b1")
        sim.run(rng.uniform(80, 100))
    return moves(sim)


def make_the_next_save_slow(sim):
    """After a save that failed, the next writes everything, and so has to erase."""
    sim.faults.inject("flash-full")
    assert not sim.ask("set flame=on")["ok"]
    sim.faults.clear()
    sim.faults.inject("slow-erase", ms=100)
    sim.run(100)


@pytest.mark.parametrize("khz", [0.65, 1, 1.35])
@pytest.mark.parametrize("build", ["mini", "slate"])
def test_a_graze_places_nothing_wherever_it_falls_among_the_frames(board, build, khz):
    sim = board(build, faults={"oscillator": {"khz": khz}})
    start(sim, moves="a1 c3 a2 c2 b3")  # so that a cracked stone keeps the frames coming
    assert graze_often(sim, 200) == "a1 c3 a2 c2 b3"


@pytest.mark.parametrize("fault", TROUBLES)
def test_a_fault_does_not_stretch_a_graze_into_a_tap(game, fault):
    def trouble(delay_ms):
        game.faults.inject(fault, **TROUBLES[fault](delay_ms))

    assert graze_often(game, 100, trouble) == "a1 c3"
    game.faults.clear()
    place(game, "b1")
    assert moves(game) == "a1 c3 b1", "and not because the pad has gone deaf"


def test_the_end_of_a_short_does_not_finish_a_graze_off_as_a_tap(game):
    for delay_ms in range(12):
        game.faults.inject("shorted-pad", pad="b1", after_ms=6 + delay_ms, for_ms=200.5)
        game.tap("b1", ms=GRAZE_MS)
        game.run(1500)
    assert moves(game) == "a1 c3"


def test_a_dip_does_not_stretch_a_graze_into_a_hold_that_buys_a_hint(slate):
    start(slate, "game=tackle opponent=easy")
    for delay_ms in range(8):
        slate.faults.inject("dip", counts=7, ms=1100, after_ms=6 + delay_ms)
        slate.tap("hint", ms=GRAZE_MS)
        slate.run(2500)
    assert slate.ask("state")["coins"] == 100


def test_a_save_does_not_stretch_a_graze_into_a_tap(game):
    def save(delay_ms):
        game.run(400)
        make_the_next_save_slow(game)
        game.after(delay_ms, lambda: game.write(b"set flame=on\r"))

    assert graze_often(game, 30, save) == "a1 c3"


def test_a_save_waits_until_a_finger_that_has_just_landed_is_proved(game):
    make_the_next_save_slow(game)
    erases = game.hardware.flash.erases
    game.touch("b1")
    assert game.run_until(lambda: any(pad.touched for pad in game.pad_readings()), 30, step_ms=1)
    game.run(5)
    game.write(b"set flame=on\r")
    game.run(30)
    game.release("b1")
    assert game.hardware.flash.erases > erases, "the finger lifts unseen"
    game.run(600)
    assert moves(game) == "a1 c3 b1"


def test_a_save_does_not_stretch_a_dip_into_a_palm(game):
    make_the_next_save_slow(game)
    flash = game.hardware.flash
    game.touch("b1")
    game.run(100)
    game.write(b"set flame=on\r")
    erases = before = flash.erases
    for _ in range(600):
        game.run(1)
        if flash.erases > erases:
            erases = flash.erases
            game.faults.inject("dip", after_ms=75, ms=50)  # across the erase's end
    game.release("b1")
    game.run(400)
    assert (erases > before, moves(game)) == (True, "a1 c3 b1")


@pytest.mark.parametrize("khz", [0.65, 1.35])
def test_every_tap_of_forty_ms_counts_on_either_edge_of_the_chips_clock(any_build, khz):
    any_build.faults.inject("oscillator", khz=khz)
    start(any_build, moves="a1 c3 a2 c2 b3")
    rng = Random(1)
    for _ in range(30):
        any_build.tap("c3", ms=40)
        any_build.run(rng.uniform(200, 220))
    assert heard(any_build, "refusal") == 30
