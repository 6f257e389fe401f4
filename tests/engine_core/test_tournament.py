from collections import Counter

import pytest

from engine_core.options import defaults
from engine_core.tournament import Tournament


@pytest.mark.parametrize("entrants", range(3, 9))
def test_everybody_plays_until_they_lose_and_no_path_is_two_wins_shorter(entrants):
    wins_needed = set()
    for favourite in range(1, entrants + 1):
        tournament, out, wins = Tournament(entrants, 3), set(), Counter()
        while pairing := tournament.pairing:
            assert not out & set(pairing)
            seat = int(pairing[1] == favourite)
            wins[pairing[seat]] += 1
            out.add(pairing[1 - seat])
            tournament.report(seat)
            tournament = Tournament.restore(tournament.snapshot())
        assert (tournament.champion, len(out)) == (favourite, entrants - 1)
        wins_needed.add(wins[favourite])
    assert max(wins_needed) - min(wins_needed) <= 1


def test_the_byes_are_drawn_by_lot():
    assert len({Tournament(3, seed).pairing for seed in range(40)}) == 6


def test_a_match_is_the_default_game_between_friends_with_no_hints():
    match = Tournament(4, 1).new_match()
    assert match.options == defaults() | {"opponent": "friend", "seats": ["human", "human"]}
    assert not match.hints_allowed


@pytest.mark.parametrize(
    "damage",
    [{"version": 0}, {"entrants": 9}, {"seed": "1"}, {"results": [2]}, {"results": [0, 0, 0]}],
    ids=str,
)
def test_a_damaged_snapshot_is_refused(damage):
    with pytest.raises(ValueError, match=r"version|entrants|seed|seat|results"):
        Tournament.restore(Tournament(3, 1).snapshot() | damage)
