"""Options and help that read the same in every command."""

import json
from typing import Annotated

import typer

Port = Annotated[
    str | None,
    typer.Option(
        "--port",
        "-p",
        envvar="FADESTONE_PORT",
        metavar="PORT",
        help="The board's serial port or serial number. Not needed if only one is plugged in.",
    ),
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON, for programs.")]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Answer yes to every question.")]
ProfileName = Annotated[
    str | None,
    typer.Option("--profile", metavar="BUILD|FILE", help="mini, slate, quad or a profile file."),
]


def examples(*rows: tuple[str, str]) -> str:
    """A command's epilog, from pairs of a command line and what it does."""
    width = max(len(command) for command, _ in rows)
    lines = [f"  {command:{width}}  # {purpose}" for command, purpose in rows]
    return "\n".join(["\b", "Examples:", *lines])  # \b keeps Typer from rewrapping the lines


def print_json(data: object) -> None:
    """Print ASCII-only JSON, so that no control code in it can reach the terminal."""
    print(json.dumps(data, indent=2).replace("\x7f", "\\u007f"), flush=True)
