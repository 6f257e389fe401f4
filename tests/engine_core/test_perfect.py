"""Perfect against plain searches of the rules. The solver's tests cover all of 3x3 fading."""

import pytest

from engine_core import new_bot, new_game
from tests.engine_core.support import SCALE, backed_up, best, plain_worths, positions

PERFECT = new_bot("perfect")


def worths_after(game, move):
    game.push(move)
    found = None if game.over else PERFECT.worths(game)
    game.pop()
    return found


def losing_replies(game, move):
    return sum(worth < 0 for worth in (worths_after(game, move) or {}).values())


def assert_perfect(game, worths, seed):
    move = new_bot("perfect", seed).choose(game)
    assert worths[move] == best(worths.values()), game.history
    if worths[move] == 0:
        ways = [losing_replies(game, each) for each in worths if worths[each] == 0]
        assert losing_replies(game, move) == max(ways), game.history


def test_every_position_of_classic():
    seen = {}

    def solve(game):
        key = (*game.masks, game.turn)
        if key not in seen:
            seen[key] = worths = {}
            for move in game.legal_moves():
                game.push(move)
                worths[move] = int(bool(game.line)) if game.over else backed_up(solve(game))
                game.pop()
            assert PERFECT.worths(game) == worths
            assert worths[PERFECT.choose(game)] == best(worths.values())
        return best(seen[key].values())

    assert solve(new_game("classic")) == 0
    assert len(seen) == 5478 - 958


@pytest.mark.parametrize(
    "variant",
    [{"name": "classic"}, {"name": "fading"}, {"name": "fading", "anchors": True}],
    ids=str,
)
def test_in_a_level_position_it_leaves_the_most_ways_to_go_wrong(variant):
    for length in (range(4), range(30)):
        for seed, game in enumerate(positions(40 * SCALE, length=length, **variant)):
            assert_perfect(game, PERFECT.worths(game), seed)


@pytest.mark.parametrize(
    ("name", "anchors", "length"),
    [
        ("fading", False, range(23, 30)),
        ("fading", True, range(25, 30)),
        ("fading4", False, range(36, 40)),
        ("fading4", True, range(37, 40)),
    ],
)
def test_it_knows_the_stone_limit(name, anchors, length):
    for seed, game in enumerate(positions(20 * SCALE, length=length, name=name, anchors=anchors)):
        worths = plain_worths(game)
        assert PERFECT.worths(game) == worths
        assert_perfect(game, worths, seed)


@pytest.mark.parametrize("anchors", [False, True])
def test_on_4x4_each_worth_follows_from_the_worths_one_move_later(anchors):
    """If this holds everywhere, the worths are those of the game: the pruning loses nothing."""
    longest = 0
    count = (12 if anchors else 120) * SCALE
    for game in positions(count, length=range(4, 14), name="fading4", anchors=anchors):
        for move, worth in PERFECT.worths(game).items():
            if replies := worths_after(game, move):
                expected = backed_up(best(replies.values()))
                assert worth == (0 if anchors and abs(expected) > 10 else expected), game.history
                longest = max(longest, abs(worth))
    assert longest >= 8


def test_on_4x4_it_keeps_the_value_and_leaves_the_most_ways_to_go_wrong():
    for seed, game in enumerate(positions(40 * SCALE, seed=1, name="fading4")):
        assert_perfect(game, PERFECT.worths(game), seed)


def test_in_two_player_tackle_it_beats_every_defence_within_seven_plies():
    def attack(game):
        game.push(PERFECT.choose(game))
        assert game.winner == 0 or len(game.history) < 7, game.history
        for reply in game.legal_moves():
            game.push(reply)
            assert not game.over, game.history
            attack(game)
            game.pop()
        game.pop()

    attack(new_game("tackle"))
