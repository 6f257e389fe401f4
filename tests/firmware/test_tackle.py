"""Triple Tackle Toe on the slate, played by touch."""

from tests.firmware.hands import (
    COUNTDOWN_MS,
    heard,
    hue,
    leds,
    light,
    lit_cups,
    place,
    shape,
    start,
    taps,
    tray,
    watch,
)
from tools.frames.tour import TACKLE_DRAW, TACKLE_SKIP

SEATS = ["red", "blue", "green", "gold"]
DOT = "..... ..... ..#.. ..... ....."


def whose_turn(sim):
    return next(hue(led) for led in tray(sim, 0) + tray(sim, 1) if any(led))


def test_four_players_are_seated_on_the_board_and_one_wins_by_a_tackle(slate):
    taps(slate, "a3 a3 menu menu menu b3 b3 a2 a2 c2 c2 menu a2")
    slate.run(COUNTDOWN_MS)
    starter = whose_turn(slate)
    turns = []
    for move in "a1s a2m a3b c3m b1s b2b c2m a3s c2s b3s a2b c1m".split():  # noqa: SIM905
        turns.append(whose_turn(slate))
        place(slate, move)
    assert turns == [SEATS[(SEATS.index(starter) + turn) % 4] for turn in range(12)]

    taps(slate, "menu c2")
    assert (heard(slate, "lift"), heard(slate, "clack")) == (1, 12)
    taps(slate, "c1")
    slate.run(4000)
    assert (heard(slate, "clack"), heard(slate, "chime"), heard(slate, "fanfare")) == (13, 1, 1)
    assert {hue(light(slate, cup)) for cup in lit_cups(slate)} == {starter}

    slate.run(2000)
    slate.tap("b2")
    slate.run(COUNTDOWN_MS)
    assert whose_turn(slate) == SEATS[(SEATS.index(starter) + 1) % 4]


def test_three_sizes_of_three_players_share_a_cup_and_point_to_their_owners(slate):
    start(slate, "game=tackle players=4", "b2s b2m b2b")
    pixels = [hue(led)[0] for led in leds(slate, "b2")]
    rows = ["".join(pixels[row * 5 : row * 5 + 5]).replace("d", ".") for row in range(4, -1, -1)]
    assert rows == ["ggggg", "g.b.g", "..r.g", "gbbbg", "ggggg"]


def test_a_tap_with_no_size_is_refused_and_points_to_the_keys(slate):
    start(slate, "game=tackle")
    slate.tap("c3")
    assert (heard(slate, "refusal"), heard(slate, "clack")) == (1, 0)
    assert [hue(light(slate, cup)) for cup in ("a1", "b1", "c1")] == ["white"] * 3
    assert shape(slate, "a1") == DOT


def test_picking_a_size_lights_its_free_slots_and_each_turn_starts_with_none(slate):
    start(slate, "game=tackle", "a1s")
    assert lit_cups(slate) == ["a1"]
    slate.tap("menu")
    assert [hue(light(slate, cup)) for cup in lit_cups(slate)] == ["red"] + ["white"] * 8


def test_a_lifted_piece_is_put_back_by_a_second_tap_or_another_size(slate):
    start(slate, "game=tackle", "a1s c3b")
    for way_back in ("a1", "anchor menu"):
        taps(slate, "menu a1")
        assert hue(light(slate, "a1")) == "white"
        taps(slate, way_back)
        assert hue(light(slate, "a1")) == "red"
    taps(slate, "b2")
    assert slate.ask("state")["moves"][-1] == "b2s"


def test_the_trays_show_the_movers_pieces_and_the_tackle(slate):
    start(slate, "game=tackle", "a1s c3b")
    assert [hue(led)[0] for led in tray(slate, 0) + tray(slate, 1)] == list("rrdddrrrrrrddddw")
    place(slate, "a1s-b2 c2m")
    assert hue(tray(slate, 1)[-1]) == "dark"
    taps(slate, "menu b2")
    assert (heard(slate, "lift"), heard(slate, "refusal")) == (1, 1)


def test_a_player_who_cannot_move_is_skipped_visibly_and_play_goes_on(slate):
    start(slate, "game=tackle players=4", TACKLE_SKIP)
    assert shape(slate, "b1") == "#...# .#.#. ..#.. .#.#. #...#"
    assert hue(light(slate, "b1")) == "red"
    slate.run(1500)
    assert (heard(slate, "skip"), whose_turn(slate)) == (1, "blue")


def test_a_draw_is_shown_and_has_no_fanfare(slate):
    start(slate, "game=tackle", TACKLE_DRAW)
    slate.run(2000)
    assert [hue(light(slate, cup)) for cup in lit_cups(slate)] == ["white"] * 3
    slate.run(3000)
    assert (heard(slate, "level"), heard(slate, "fanfare")) == (1, 0)


def test_the_winning_triple_stands_out(slate):
    start(slate, "game=tackle", "a1s a3s b2m c1m c3b")
    slate.run(600)
    series = watch(slate, 1000)
    assert {cup for cup, values in series.items() if len(set(values)) > 1} == {"a1", "b2", "c3"}


def test_holding_a_key_fills_a_cue_and_can_be_cancelled(slate):
    start(slate, "game=tackle opponent=easy")
    slate.touch("hint")
    filled = []
    for _ in range(3):
        slate.run(250)
        filled.append([hue(led) for led in tray(slate, 0)].count("white"))
    slate.release("hint")
    slate.run(500)
    assert filled[0] == 0 < filled[1] < filled[2] < 8
    assert slate.ask("state")["coins"] == 100

    slate.tap("hint", ms=1200)
    assert slate.ask("state")["coins"] == 80
    slate.tap("menu", ms=1200)
    assert slate.ask("state")["phase"] == "menu"


def test_a_size_picked_during_the_countdown_does_not_open_the_menu(slate):
    slate.ask("new game=tackle")
    slate.tap("menu")
    assert slate.ask("state")["phase"] == "countdown"


def test_any_seat_can_be_a_bot(slate):
    taps(slate, "a3 a3 menu menu menu b1 b1 b3 b3 a2 a2 menu c2")
    assert slate.ask("state")["options"]["seats"] == ["easy", "human", "human"]
