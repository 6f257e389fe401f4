import pytest

from engine_core import new_bot, new_game
from engine_core.errors import RuleError
from engine_core.games.tackle import TRIPLES
from tests.engine_core.support import position

SIX_DOWN = "a1 b1 c1 a2 b3 c3"


def names(game, places):
    return " ".join(game.place_name(place) for place in places)


def test_the_oldest_stone_cracks_when_a_player_holds_three_and_then_sinks():
    game = position("fading", "a1 b1 c1 a2 b3")
    assert (game.cracked_cup(0), game.cracked_cup(1)) == (0, -1)
    assert (game.in_hand(0), game.in_hand(1)) == (0, 1)
    game = position("fading", f"{SIX_DOWN} b2")
    assert (game.sunk, game.owner(0), game.cracked_cup(0)) == (0, -1, 2)


def test_a_sunk_stone_is_no_part_of_a_line():
    assert not position("fading", "a1 a2 b1 b2 c3 a3 c1").over


def test_an_anchored_stone_counts_but_never_sinks():
    game = position("fading", "a1+ b1 c1 a2 b3 c3", anchors=True)
    assert (game.anchored_cup(0), game.cracked_cup(0)) == (0, 2)
    assert (game.anchor_left(0), game.anchor_left(1)) == (False, True)


def test_a_line_with_the_ninth_mark_is_a_win_and_not_a_draw():
    game = position("classic", "a1 b1 c1 b2 a2 c2 b3 c3 a3")
    assert (game.winner, names(game, game.line)) == (0, "a1 a2 a3")


@pytest.mark.parametrize(
    ("moves", "line"),
    [
        ("a1s c1s a2s c1m a3s", "a1s a2s a3s"),
        ("c3s c1s b2m c1m a1b", "a1b b2m c3s"),
        ("b2b c1s b2s c1m b2m", "b2s b2m b2b"),
        ("a1s c1s a2s c1m b1s c2b b1s-a3", "a1s a2s a3s"),
    ],
)
def test_each_kind_of_triple_wins(moves, line):
    game = position("tackle", moves)
    assert (game.winner, names(game, game.line)) == (0, line)
    assert len(set(TRIPLES)) == 49


@pytest.mark.parametrize(
    ("name", "moves", "move", "code", "message"),
    [
        ("fading", "b2", "b2", "cup-taken", "b2 already holds a stone"),
        ("fading", SIX_DOWN, "a1", "cup-taken", "a1 already holds a stone"),
        ("fading", "", "b2+", "illegal-move", "Red has no anchor"),
        ("fading", "", "d4", "bad-move", "from a1 to c3"),
        ("fading4", "", "e1", "bad-move", "from a1 to d4"),
        ("classic", "", "b2+", "bad-move", "not a move in classic"),
        ("tackle", "", "b2", "bad-move", "a cup and a size"),
        ("tackle", "b2m", "b2m", "cup-taken", "b2 already holds a medium piece"),
        ("tackle", "b2m", "b2m-a1", "illegal-move", "Blue has no piece in b2m"),
        ("tackle", "b2m a1s", "b2m-b2", "illegal-move", "another cup"),
        ("tackle", "b2m a1s b2m-c1 a2s", "c1m-b2", "illegal-move", "already used the Tackle"),
        ("tackle", "a1s a1m b1s b1m a2s a2m", "c3s", "illegal-move", "no small piece left"),
    ],
)
def test_a_refusal_names_its_cause(name, moves, move, code, message):
    game = position(name, moves)
    with pytest.raises(RuleError, match=message) as refusal:
        game.push(game.parse(move))
    assert refusal.value.code == code


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: new_game("chess"), "'chess'; choose from fading, fading4, classic, tackle"),
        (lambda: new_game("tackle", players=5), "'5'; choose from 2, 3, 4"),
        (lambda: new_game("fading", players=3), "players in fading"),
        (lambda: new_game("fading", first=2), "first cannot be '2'; choose from 0, 1"),
        (lambda: new_game("classic", anchors=True), "classic has no anchors"),
        (lambda: new_game("fading", anchors="on"), "one of those for each seat"),
        (lambda: new_bot("expert"), "'expert'; choose from easy, normal, hard, perfect"),
        (lambda: new_bot("easy").choose(position("classic", "a1 a2 b1 b2 c1")), "over"),
    ],
)
def test_what_does_not_exist_is_named_with_the_choices(make, message):
    with pytest.raises(ValueError, match=message):
        make()
