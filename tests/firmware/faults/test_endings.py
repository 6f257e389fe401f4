"""Two ways in which other programs have ended a game wrongly."""

from tests.firmware.faults.trouble import memory, store
from tests.firmware.hands import place, start
from tools.frames.tour import TACKLE_SKIP


def test_a_line_on_the_last_cup_wins_once_and_the_bot_does_not_move(mini):
    start(mini, "game=classic opponent=easy")
    saved = memory(mini)
    saved["match"]["moves"] = ["a1", "b1", "c1", "b2", "a2", "c2", "b3", "c3"]
    store(mini, "memory", saved)
    mini.ask("watch on")
    place(mini, "a3")
    mini.run(4000)
    state = mini.ask("state")
    assert (state["line"], state["score"], state["draws"]) == (["a1", "a2", "a3"], [1, 0], 0)
    assert [event["seat"] for event in mini.events if event["event"] == "move"] == [0]
    assert mini.ask("get")["record"]["easy"] == {"won": 1, "lost": 0, "drawn": 0}


def test_a_stuck_player_is_skipped_and_the_game_goes_on(slate):
    slate.ask("watch on")
    start(slate, "game=tackle players=4")
    for move in TACKLE_SKIP.split():
        assert slate.ask(f"move {move}")["ok"]
    state = slate.ask("state")
    assert [event["seat"] for event in slate.events if event["event"] == "skip"] == [0]
    assert (state["phase"], state["turn"]) == ("turn", 1)
    assert slate.ask(f"move {state['legal'][0]}")["ok"]
