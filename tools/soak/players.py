"""People at the board: they want to win, they are brisk, and their fingers stray."""

from collections.abc import Callable
from random import Random

from engine_core.match import Match
from engine_core.options import HUMAN
from tools.soak.referee import Failure, Referee

LOCK_OUT_MS = 320  # it is 300, counted in frames
_SIZE_KEYS = {"s": "menu", "m": "anchor", "b": "hint"}
_GLANCE_MS = 100
_LIFT_MS = 45
_PATIENCE_MS = 20_000
_PURPOSE = 0.93  # the share of moves that go toward a line


def cup_of(move: str) -> str:
    """The cup whose tap completes a move."""
    return move.split("-")[-1][:2]


class Players:
    """Every wait goes through here, so that the referee sees each stretch of time."""

    def __init__(self, referee: Referee, rng: Random) -> None:
        self.referee = referee
        self.sim = referee.sim
        self.rng = rng
        self.tally = referee.tally
        self.pause_ms = 0  # on worn flash, how much longer the board takes over each save
        self.may_rest = True

    @property
    def match(self) -> Match:
        if not self.referee.match:
            raise Failure("forgotten match: the board is back in the lobby")
        return self.referee.match

    def wait(self, ms: float) -> None:
        self.sim.run(max(ms, 0))
        self.referee.follow()

    def wait_until(self, done: Callable[[], object], what: str, ms: int = _PATIENCE_MS) -> None:
        deadline_ms = self.sim.now_ms + ms
        while not done():
            if self.sim.now_ms > deadline_ms:
                referee = self.referee
                raise Failure(f"hang: no {what} in {ms} ms of {referee.phase} {referee.problems}")
            self.wait(_GLANCE_MS)

    def is_our_turn(self) -> bool:
        match = self.match
        is_on = self.referee.phase == "turn" and not match.game.over
        return is_on and match.seats[match.game.turn] == HUMAN

    def wait_out_lock(self) -> None:
        self.wait(self.referee.moved_ms + LOCK_OUT_MS + self.pause_ms - self.sim.now_ms)

    def cups(self) -> list[str]:
        return list(self.sim.wiring.shape.cups)

    def free_cup(self) -> str:
        """One where a tap would count, if the mover has any."""
        return self.rng.choice(self.match.game.legal_notations())[:2]

    # Clean taps.

    def tap(self, pad: str) -> None:
        """One finger, of any ordinary size and speed, and a moment before the next."""
        self.sim.touch(pad, self.rng.uniform(0.95, 1.3), self.rng.uniform(0, 10))
        self.sim.run(self.rng.randint(60, 130))
        self.sim.release(pad, self.rng.uniform(0, 10))
        self.sim.run(_LIFT_MS + 25)
        self.tally["clean taps"] += 1

    def tap_for(self, pad: str, phase: str) -> None:
        self.tap(pad)
        self.wait(self.pause_ms)
        if self.referee.phase != phase:
            self.wait(_GLANCE_MS)
        if self.referee.phase != phase:
            raise Failure(f"lost tap: {pad} led to {self.referee.phase}, not to {phase}")

    def choose(self) -> str:
        """Mostly the next cup of a row that the mover has taken a liking to."""
        match = self.match
        game, legal = match.game, match.game.legal_notations()
        row, size = str((game.turn + match.round) % game.width + 1), "smb"[game.turn % 3]
        wanted = [move for move in legal if move[1] == row and move[2:] in ("", "+", size)]
        return self.rng.choice(wanted if wanted and self.rng.random() < _PURPOSE else legal)

    def make(self, move: str) -> None:
        """Tap out a move. The board must then play it, and nothing else."""
        made = self.referee.human_moves + 1
        self.referee.is_made = lambda played: played == move and self.referee.human_moves < made
        if move.endswith("+"):
            self.tap("anchor")
        elif len(move) > 2:
            self.tap(_SIZE_KEYS[move[2]])
        self.tap(move[:2])
        if "-" in move:
            self.tap(move[-2:])

    def play(self) -> None:
        move, before = self.choose(), self.referee.human_moves
        self.wait_out_lock()
        self.make(move)
        self.referee.follow()
        self.confirm(move, before)

    def confirm(self, move: str, before: int) -> None:
        if self.referee.human_moves == before:
            self.wait(_GLANCE_MS)
        if self.referee.human_moves == before:
            raise Failure(f"lost tap: {move} was not played")

    # Fingers that must place nothing.

    def open_the_cups(self) -> None:
        """Have the board ready to take a tap on a cup, so that a stray one could do harm."""
        self.wait_out_lock()
        if self.match.game.name == "tackle":
            self.tap(self.rng.choice(list(_SIZE_KEYS.values())))

    def stray(self) -> None:
        """On a human's turn."""
        self.open_the_cups()
        kinds = [self._slide, self._palm, self.graze, self._flurry, self._menu, self._rest]
        kind = self.rng.choices(kinds, [30, 30, 20, 20, 8, self.may_rest])[0]
        self.referee.note("stray", kind.__name__.strip("_"))
        kind()
        self.wait(_GLANCE_MS)

    def fidget(self) -> None:
        """While cups are ignored. The finger may lift after they no longer are."""
        self.referee.note("stray", "fidget")
        cup = self.rng.choice(self.cups())
        self.sim.touch(cup)
        self.wait(self.rng.randint(40, 900))
        self.sim.release(cup)
        self.wait(_GLANCE_MS)

    def _slide(self) -> None:
        start = self.free_cup()
        end = self.rng.choice([cup for cup in self.cups() if cup != start])
        self.sim.touch(start)
        self.wait(self.rng.randint(40, 300))
        self.sim.touch(end, ramp_ms=20)
        self.wait(self.rng.randint(15, 60))
        self.sim.release(start, ramp_ms=20)
        self.wait(self.rng.randint(40, 200))
        self.sim.release(end)

    def _palm(self) -> None:
        cups = self.rng.sample(self.cups(), self.rng.randint(2, 5))
        for cup in cups:
            self.sim.touch(cup)
            self.wait(self.rng.randint(0, 30))
        self.wait(self.rng.randint(60, 300))
        for cup in self.rng.sample(cups, len(cups)):
            self.sim.release(cup)
            self.wait(self.rng.randint(0, 60))

    def graze(self) -> None:
        cup = self.free_cup()
        self.sim.touch(cup)
        self.wait(self.rng.uniform(1, 6))
        self.sim.release(cup)

    def _rest(self) -> None:
        cup = self.free_cup()
        self.sim.touch(cup)
        self.wait(self.rng.randint(10_200, 11_000))
        self.sim.release(cup)

    def _flurry(self) -> None:
        """Fingers at random. Some are taps by chance, so a move may come of a cup that one left."""
        down: list[str] = []
        left: set[str] = set()
        self.referee.is_made = lambda move: cup_of(move) in left
        for _ in range(self.rng.randint(2, 8)):
            cup = self.rng.choice(self.cups() + down * 6)
            if cup in down:
                self.sim.release(cup, self.rng.uniform(0, 30))
                down.remove(cup)
                left.add(cup)
            else:
                self.sim.touch(cup, self.rng.uniform(0.4, 1.5), self.rng.uniform(0, 30))
                down.append(cup)
            self.wait(self.rng.randint(1, 120))
        for cup in down:
            self.sim.release(cup)
        left.update(down)
        self.wait(_GLANCE_MS)
        self.referee.is_made = lambda move: False

    def _menu(self) -> None:
        """A look through the menu's pages, with the match paused."""
        if self.match.game.name == "tackle":
            self.sim.touch("menu")
            self.wait(1100)
            self.sim.release("menu")
            self.wait(_GLANCE_MS)
        else:
            self.tap_for("menu", "menu")
        for _ in range(2 if self.sim.wiring.build == "slate" else 1):
            self.tap(self.rng.choice(["a2", "b2", "c2"]))
            self.tap_for("menu", "menu")
        self.tap_for("menu", "turn")
