"""Whatever is done to a board, in whatever order."""

from hypothesis import given, settings
from hypothesis import strategies as st

from engine_core.match import Match
from fadestone.sim import Simulator
from tests.firmware.faults.trouble import lines, memory, problems
from tests.firmware.hands import start

GAMES = [("mini", "fading"), ("mini", "classic"), ("slate", "tackle"), ("quad", "fading4")]
REQUESTS = [
    *("hint", "rematch", "leave", "restart", "selftest", "probe on", "probe off", "mirror off"),
    *("new", "new opponent=friend anchor=on", "new game=classic seats=easy,hard", "show off"),
    *("set game=classic", "set seats=human,easy,human", "set volume=0 rounds=3", "watch on"),
]
# A number stands for a pad or a legal move, whichever the board has at the time.
STEPS = st.one_of(
    st.tuples(st.sampled_from(["tap", "tap", "press", "lift", "move"]), st.integers(0, 99)),
    st.tuples(st.sampled_from(["play", "play", "key"]), st.integers(0, 99)),
    st.tuples(st.just("wait"), st.sampled_from([5, 30, 200, 400, 1000, 2500])),
    st.tuples(st.just("ask"), st.sampled_from(REQUESTS)),
    st.tuples(st.just("cut"), st.integers(0, 5)),
)


def take(sim, step, value):
    pads = sim.wiring.shape.pads
    if step in ("tap", "press", "lift"):
        {"tap": sim.tap, "press": sim.touch, "lift": sim.release}[step](pads[value % len(pads)])
    elif step == "key":
        sim.tap(pads[-1 - value % 3])
    elif step in ("move", "play"):
        sim.write(b"state\r")
        sim.run(20)
        legal = [move for reply in sim.serial.take_replies() for move in reply.get("legal", [])]
        if legal and step == "move":
            sim.write(f"move {legal[value % len(legal)]}\r".encode())
        elif legal:
            sim.run(320)
            sim.tap(legal[value % len(legal)][:2])
    elif step == "ask":
        sim.write(value.encode() + b"\r")
    elif step == "cut" and value:
        sim.faults.inject("power-cut", write=value)
    elif step == "cut":
        sim.power_off()
    sim.run(value if step == "wait" else 10)
    sim.power_on()


@settings(max_examples=25, derandomize=True, deadline=None, database=None)
@given(st.sampled_from(GAMES), st.sampled_from(["friend", "easy"]), st.lists(STEPS, min_size=12))
def test_any_touches_requests_and_power_cuts_leave_a_legal_game(game, opponent, steps):
    with Simulator(game[0], seed=1) as sim:
        start(sim, f"game={game[1]} opponent={opponent}")
        for step in steps:
            take(sim, *step)
        sim.faults.clear()
        sim.ask("probe on")  # which stops the clock of the match
        sim.run(400)
        state, saved = sim.ask("state"), memory(sim)
        if saved["match"]:
            described = Match.restore(saved["match"]).describe()  # which replays every move
            assert {**described, "legal": []}.items() <= state.items()
        sim.power_cycle()
        if not (saved["match"] and Match.restore(saved["match"]).over):
            assert memory(sim) == saved
        assert (sim.crashes, problems(sim)) == ([], {})


NEARLY_REQUESTS = [
    *(b"move", b"new", b"set", b"import", b"light", b"mirror", b"upload", b"get", b"show", b"7"),
    *(b" ", b" ", b"=", b",", b"\r", b"\r", b"\n", b"\x08", b"\x04", b"\0", b"{", b"}", b"\xff"),
    *(b"a1", b"volume", b"seats", b"memory", b"9" * 40, b"x" * 250),
]


@settings(max_examples=30, derandomize=True, deadline=None, database=None)
@given(st.lists(st.binary(max_size=80) | st.sampled_from(NEARLY_REQUESTS), min_size=10))
def test_any_bytes_change_nothing_unless_a_request_was_accepted(pieces):
    with Simulator(seed=1) as sim:
        sim.ask("new")
        sim.ask("probe on")
        before = memory(sim)
        sim.read()
        sim.write(b"".join(pieces).replace(b"\x03", b"") + b"\r")
        sim.run(700)
        accepted = [reply for reply in lines(sim.read()) if reply["ok"]]
        assert accepted or memory(sim) == before
        assert sim.ask("hello")["ok"]
        assert sim.crashes == []
