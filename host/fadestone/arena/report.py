"""A contest's progress and its results."""

from dataclasses import asdict
from typing import Any

from rich import box
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn
from rich.table import Table

from engine_core.registry import rules_of
from fadestone.arena.contest import MOST_REPLAYS_IN_A_ROW, Contest
from fadestone.terminal import console, error_console


def run_with_progress(contest: Contest, matches: int) -> None:
    """The bar goes to standard error, and only to a terminal."""
    first = contest.standings[0]
    with Progress(
        BarColumn(),
        MofNCompleteColumn(),
        TimeRemainingColumn(),
        "{task.description}",
        console=error_console,
        transient=True,
        disable=not error_console.is_interactive,
    ) as progress:
        task = progress.add_task("", total=matches)
        for _ in range(matches):
            contest.play_match()
            progress.update(task, advance=1, description=f"{first.player} has won {first.won}")


def as_data(contest: Contest, options: dict[str, Any], seed: int) -> dict[str, Any]:
    players = [
        asdict(standing) | {"win_rate": standing.win_rate, "interval": standing.interval}
        for standing in contest.standings
    ]
    counts = {"matches": contest.played, "replays": contest.replays}
    return {"options": options, "seed": seed, **counts, "players": players}


def print_results(contest: Contest, options: dict[str, Any], seed: int) -> None:
    has_rounds = rules_of(options["game"]).has_rounds
    what = ("match", "matches") if has_rounds else ("game", "games")
    details = [options["game"], f"{contest.played} {what[contest.played != 1]}"]
    if has_rounds:
        details.append(f"best of {options['rounds']}")
        details += ["anchors on"] * (options["anchor"] == "on")
        details += ["fade hidden"] * (options["fade"] == "hidden")
    console.print(f"{', '.join(details)}, seats alternated, seed {seed}", style="bold")
    table = Table("Player", box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for heading in ("Won", "Drawn", "Lost", "Win rate", "95% interval", *["Rounds"] * has_rounds):
        table.add_column(heading, justify="right")
    for standing in contest.standings:
        low, high = standing.interval
        table.add_row(
            standing.player,
            *map(str, (standing.won, standing.drawn, standing.lost)),
            f"{standing.win_rate:.1%}",
            f"{low:.1%} to {high:.1%}",
            *[str(standing.rounds_won)] * has_rounds,
        )
    console.print(table)
    if contest.replays:
        console.print(
            f"Rounds replayed: {contest.replays}."
            f" A match counts as drawn after {MOST_REPLAYS_IN_A_ROW} in a row.",
            style="dim",
        )
