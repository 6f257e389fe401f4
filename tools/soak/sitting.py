"""One board, one seed, and a run of matches. The seed decides everything that happens."""

from collections import Counter
from random import Random
from typing import Any

from engine_core.options import LEVELS
from fadestone.sim import Simulator
from fadestone.sim.parts.clock import TICKS_PERIOD
from tools.soak.mishaps import Mishaps, set_climate
from tools.soak.players import Players
from tools.soak.referee import Failure, Referee
from tools.soak.report import Result

MATCHES = 20
# A match of fading takes three times as long as a game of classic, so the mix is not even.
GAMES = {
    "mini": {"fading": 2, "classic": 3},
    "slate": {"fading": 1, "classic": 2, "tackle": 4},
    "quad": {"fading4": 3, "fading": 1, "classic": 4},
}
BUILDS = ("mini", "slate", "quad", "mini", "slate")
_STRAY_CHANCE = 0.07
_MISHAP_CHANCE = 0.06


class Sitting:
    def __init__(self, sim: Simulator, seed: int, with_restarts: bool = True) -> None:
        self.sim = sim
        self.tally: Counter[str] = Counter()
        self.referee = Referee(sim, self.tally)
        self._rng = Random(seed)
        self.players = Players(self.referee, self._rng)
        self._mishaps = Mishaps(self.players, with_restarts)
        self._ticks_ms = sim.hardware.clock.ticks_ms()
        self._boots = sim.serial.connections
        self.referee.catch_up()

    def play_match(self) -> None:
        players, referee, rng = self.players, self.referee, self._rng
        self._start()
        set_climate(players)
        while referee.phase != "match-over":
            phase = referee.phase
            if not players.is_our_turn():
                if phase == "countdown" and rng.random() < _STRAY_CHANCE:
                    players.fidget()
                players.wait_until(self._has_a_call_on_us, "turn")
            elif rng.random() < _STRAY_CHANCE:
                players.stray()
            elif rng.random() < _MISHAP_CHANCE:
                self._mishaps.strike()
            else:
                players.play()
            self._count_wraps()
        self.sim.read()
        self.tally["matches"] += 1
        self.tally[f"game {players.match.game.name} on the {self.sim.wiring.build}"] += 1

    def _has_a_call_on_us(self) -> bool:
        return self.referee.phase == "match-over" or self.players.is_our_turn()

    def _count_wraps(self) -> None:
        ticks_ms, boots = self.sim.hardware.clock.ticks_ms(), self.sim.serial.connections
        self.tally["clock wraps"] += ticks_ms < self._ticks_ms and boots == self._boots
        self._ticks_ms, self._boots = ticks_ms, boots

    def _start(self) -> None:
        """By a tap: on b2 for a rematch, or in the lobby after the settings have changed."""
        players, referee, rng = self.players, self.referee, self._rng
        pad = "b2"
        if referee.phase == "lobby" or rng.random() < 0.7:
            self.go_to_lobby()
            settings = self._choose_settings()
            reply = self.sim.ask("set " + " ".join(f"{k}={v}" for k, v in settings.items()))
            if not reply["ok"]:
                raise Failure(f"refused: {reply}")
            pad = "a2" if settings["opponent"] == "friend" else "c2"
        referee.may_start = True
        players.tap_for(pad, "countdown")
        referee.may_start = False

    def go_to_lobby(self) -> None:
        if self.referee.phase != "lobby":
            self.players.tap_for("menu", "lobby")

    def _choose_settings(self) -> dict[str, Any]:
        rng, games = self._rng, GAMES[self.sim.wiring.build]
        game = rng.choices(list(games), list(games.values()))[0]
        return {
            "game": game,
            "players": rng.randint(2, 4) if game == "tackle" else 2,
            "opponent": rng.choice(LEVELS) if rng.random() < 0.3 else "friend",
            "rounds": rng.choices([3, 5, 7], [48, 1, 1])[0],
            "fade": rng.choice(["shown", "shown", "hidden"]),
            "anchor": rng.choice(["off", "off", "on"]),
            "brightness": rng.randint(1, 5),
            "volume": rng.randint(1, 4),
            "palette": rng.choice(["standard", "safe"]),
        }


def board_for(seed: int, micropython: bool = False) -> Simulator:
    """Both of its tick counters wrap within half a minute of each start."""
    start_ms = TICKS_PERIOD - Random(f"{seed} clock").randint(1, 30_000)
    return Simulator(BUILDS[seed % len(BUILDS)], seed, start_ms=start_ms, micropython=micropython)


def sit(seed: int, matches: int = MATCHES) -> Result:
    with board_for(seed) as sim:
        sitting, failure = Sitting(sim, seed), None
        try:
            for _ in range(matches):
                sitting.play_match()
        except Exception as error:
            failure = describe(error, sitting)
        sitting.tally["board seconds"] = sim.now_ms // 1000
        return Result(seed, sitting.tally, sim.peak_ma, failure)


def describe(error: Exception, sitting: Sitting) -> str:
    sim = sitting.sim
    place = f"match {sitting.tally['matches'] + 1} on the {sim.wiring.build}, at {sim.now_ms} ms"
    what = str(error) if isinstance(error, Failure) else f"{error!r}\n" + "".join(sim.crashes[-1:])
    return f"{what}\n  In {place}. Before it: " + "; ".join(sitting.referee.lately)
