"""Scenario files: touches, requests and expectations, played on a simulated board."""

from fadestone.workbench.scenario.reader import Scenario, read_scenario
from fadestone.workbench.scenario.runner import Outcome, run_scenario

__all__ = ["Outcome", "Scenario", "read_scenario", "run_scenario"]
