"""How soon a tap is heard and seen, and whether a brisk one is ever lost."""

import random
from dataclasses import dataclass, field

from tools.bench import players
from tools.bench.boards import Target
from tools.bench.trace import Trace, traced

TAP_MS = 40
SLOWEST_OSCILLATOR_KHZ = 0.65
_WATCH_MS = 0.1
_ANSWER_MS = 120


@dataclass
class Taps:
    """In milliseconds. Every other tap is made with the MPR121s at their slowest."""

    from_report: list[float] = field(default_factory=list)
    from_finger: list[float] = field(default_factory=list)
    from_finger_slow: list[float] = field(default_factory=list)
    made: int = 0
    lost: int = 0


def measure_taps(target: Target, build: str, game: str, count: int) -> Taps:
    taps, chance = Taps(), random.Random(0)
    with traced(target, build) as trace:
        sim = trace.sim
        sim.ask("watch on")
        sim.ask(f"new game={game} opponent=friend")
        position = None
        while taps.made < count:
            if position is None or position.over or not players.plain_moves(position):
                if position and not position.over:
                    sim.ask(f"new game={game} opponent=friend")
                position = players.await_turn(sim)
            slow = taps.made % 2 == 1
            for chip in sim.hardware.chips:
                chip.set_oscillator(SLOWEST_OSCILLATOR_KHZ if slow else 1.0)
            move = players.harmless_move(position, chance)
            sim.run(players.LOCK_OUT_MS - _ANSWER_MS + 50 + chance.uniform(0, 100))
            players.pick_size(sim, move)
            delays = _tap(trace, move[:2])
            taps.made += 1
            if delays:
                position.push(position.parse(move))
                taps.from_report.append(delays[0])
                (taps.from_finger_slow if slow else taps.from_finger).append(delays[1])
            else:
                taps.lost += 1
    return taps


def _tap(trace: Trace, cup: str) -> tuple[float, float] | None:
    """The time from the lift's report to sound and light, and from the lift itself to light."""
    sim = trace.sim
    chip, number = divmod(sim.wiring.electrodes[cup], 12)
    seen = len(sim.events)
    sim.touch(cup)
    sim.run(TAP_MS)
    sim.release(cup)
    lift_us = trace.now_us
    while not sim.hardware.chips[chip].channel(number).touched and trace.now_us < lift_us + 40_000:
        sim.run(_WATCH_MS)
    while sim.hardware.chips[chip].channel(number).touched:
        sim.run(_WATCH_MS)
    report_us = trace.now_us - 1000 * _WATCH_MS
    sim.run((lift_us - trace.now_us) / 1000 + _ANSWER_MS)
    if not any(event["event"] == "move" for event in sim.events[seen:]):
        return None

    clack_ms = next(ms for ms, hertz, _ in sim.tone_changes if hertz and 1000 * ms >= report_us)
    places = [3 * led + colour for led in sim.hardware.cup_leds(cup) for colour in range(3)]
    # The frame that shows the stone is the first to start after the clack and change its cup.
    for before, frame in zip(trace.frames, trace.frames[1:], strict=False):
        changed = [place for place in places if before.data[place] != frame.data[place]]
        if changed and frame.start_us >= 1000 * clack_ms:
            byte_us = (frame.end_us - frame.start_us) / len(frame.data)
            light_us = frame.start_us + (min(changed) + 1) * byte_us
            trace.forget()
            return (light_us - report_us) / 1000, (frame.end_us - lift_us) / 1000
    raise AssertionError(f"a stone was placed on {cup} and never shown")
