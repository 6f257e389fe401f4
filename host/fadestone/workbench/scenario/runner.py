"""Plays a scenario up to its end or its first failure."""

from dataclasses import dataclass
from pathlib import Path

from fadestone.sim import BadFault, NoReply, Simulator
from fadestone.workbench.scenario.reader import Scenario
from fadestone.workbench.scenario.steps import Steps, Unmet

LONGEST_MS = 2 * 3_600_000


@dataclass(frozen=True)
class Failure:
    line: int
    step: str
    cause: str


@dataclass(frozen=True)
class Outcome:
    steps_passed: int
    board_ms: int
    saved: list[Path]
    failure: Failure | None


def run_scenario(scenario: Scenario, sim: Simulator, folder: Path) -> Outcome:
    """Files that the scenario saves go into `folder`."""
    steps = Steps(sim, folder, films=scenario.saves_a_gif)
    passed, failure = 0, None
    crashed_before = (sim.flash / "data" / "crash.json").exists()
    for step in scenario.steps:
        try:
            if sim.now_ms > LONGEST_MS:
                raise Unmet("a scenario may last 2 hours on the board's clock")
            step.action(steps)
            if not steps.caused_faults:
                _check_for_crash(sim, ask=step is scenario.steps[-1] and not crashed_before)
        except (Unmet, NoReply, BadFault) as error:
            failure = Failure(step.line, step.text, str(error).strip())
            break
        passed += 1
    return Outcome(passed, sim.now_ms, steps.saved, failure)


def _check_for_crash(sim: Simulator, ask: bool) -> None:
    """On MicroPython a crash that the firmware recovers from shows only in `diag`."""
    if sim.crashes:
        raise Unmet(f"the firmware crashed: {sim.crashes[0]}")
    if ask and (crash := sim.ask("diag").get("crash")):
        raise Unmet(f"the firmware crashed during the scenario: {crash['text'] or crash['kind']}")
