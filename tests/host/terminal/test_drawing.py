import pytest

from engine_core import new_game
from engine_core.options import GAMES
from fadestone.terminal import draw_game, plain


def after(moves, name="fading", **options):
    game = new_game(name, **options)
    for move in moves.split():
        game.push(game.parse(move))
    return game


def cups(picture):
    """Each cup's box as text, by the name on its top edge."""
    lines = picture.plain.splitlines()
    boxes = [
        "\n".join(line[left : left + 13] for line in lines[top : top + 5])
        for top in range(0, len(lines), 5)
        for left in range(0, len(lines[0]), 14)
    ]
    return {box[2:4]: box for box in boxes}


def labelled(picture, label):
    return sorted(name for name, box in cups(picture).items() if label in box)


@pytest.mark.parametrize("name", GAMES)
def test_every_game_is_drawn_from_reds_seat(name):
    game = new_game(name)
    names = list(cups(draw_game(game)))
    assert len(names) == game.width**2
    assert (names[0], names[-game.width]) == (f"a{game.width}", "a1")


def test_only_the_stones_that_go_next_are_cracked():
    assert labelled(draw_game(after("a1 b1 b2 c3")), "cracked") == []
    assert labelled(draw_game(after("a1 b1 b2 c3 a3 a2")), "cracked") == ["a1", "b1"]


def test_an_anchored_stone_is_marked_and_passes_the_crack_on():
    picture = draw_game(after("a1+ b1 b2 c3 a3", anchors=True))
    assert (labelled(picture, "anchor"), labelled(picture, "cracked")) == (["a1"], ["b2"])


def test_under_hidden_fade_the_order_of_the_stones_leaves_no_trace():
    one, other = after("a1 b1 b2 c3 a3 a2"), after("a3 a2 a1 c3 b2 b1")
    assert draw_game(one, hidden=True) == draw_game(other, hidden=True)
    assert draw_game(one).plain != draw_game(other).plain


@pytest.mark.parametrize("name", ["fading", "classic"])
def test_owners_and_the_winning_line_show_without_colour(name):
    picture = draw_game(after("a1 a2 b1 b2 c1", name))
    inside = {
        cup: [row[1:-1] for row in box.split("\n")[1:4]] for cup, box in cups(picture).items()
    }
    assert inside["a1"] == inside["b1"] != inside["a2"] != inside["a3"]
    assert labelled(picture, "wins") == ["a1", "b1", "c1"]


def test_three_pieces_in_one_cup_each_name_their_size_and_owner():
    box = cups(draw_game(after("b2s b2m b2b", "tackle", players=3)))["b2"]
    assert [row.split()[1:3] for row in box.split("\n")[1:4]] == [
        ["●", "Red"],
        ["▲", "Blue"],
        ["■", "Green"],
    ]


def test_a_hint_points_at_the_cup_where_the_move_lands():
    assert labelled(draw_game(after("a1m b2m", "tackle"), hint="a1m-c3"), "hint") == ["c3"]


def test_plain_spells_out_all_that_a_terminal_would_act_on():
    assert plain("é \x1b[2J\x9b\r\n\u202e\ud800") == r"é \x1b[2J\x9b\r\n\u202e\ud800"
    assert plain("a\nb\x07", newlines=True) == "a\nb\\x07"
