"""Plays a scenario up to its end or its first failure."""

from dataclasses import dataclass
from pathlib import Path

from fadestone.sim import NoReply, Simulator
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
    for step in scenario.steps:
        try:
            if sim.now_ms > LONGEST_MS:
                raise Unmet("a scenario may last 2 hours on the board's clock")
            step.action(steps)
            # A crash that no injected fault can have caused is the firmware's own.
            if sim.crashes and not steps.caused_faults:
                raise Unmet(f"the firmware crashed: {sim.crashes[0]}")
        except (Unmet, NoReply) as error:
            failure = Failure(step.line, step.text, str(error).strip())
            break
        passed += 1
    return Outcome(passed, sim.now_ms, steps.saved, failure)
