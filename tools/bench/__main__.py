"""Prints the table of figures and targets, and writes it as JSON."""

import argparse
import json
import os
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from fadestone.errors import FadestoneError
from tools.bench.boards import choose_target
from tools.bench.rows import FULL, GROUPS, QUICK, Row

_NAME_WIDTH = 72


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="make bench ARGS=...", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=GROUPS, default=GROUPS, help="these groups")
    parser.add_argument("--quick", action="store_true", help="a tenth of the taps and positions")
    parser.add_argument("--json", type=Path, default=Path("build/bench.json"), metavar="FILE")
    options = parser.parse_args(arguments)

    image = os.environ.get("FADESTONE_UF2")
    target = choose_target(Path(image) if image else None)
    if image:
        print(f"On an emulated RP2040 at 125 MHz, running {Path(image).name}.\n")
    else:
        print("Estimates from MicroPython's unix port: times come out several times too long.")
        print("To measure on the emulated chip, set FADESTONE_UF2 to MicroPython's Pico image.\n")
    written = []
    with ProcessPoolExecutor() as pool:
        for group in options.only:
            basis = "measured" if group == "simulator" else "emulated" if image else "estimate"
            for row in GROUPS[group](target, pool, QUICK if options.quick else FULL):
                print(_line(row, basis), flush=True)
                value = round(row.value, 2)
                fields = {"name": row.name, "value": value, "target": row.target, "met": row.met}
                written.append(fields | {"unit": row.unit, "basis": basis})
    options.json.parent.mkdir(parents=True, exist_ok=True)
    options.json.write_text(json.dumps(written, indent=2) + "\n")
    missed = sum(not row["met"] for row in written)
    print(f"\nTargets missed: {missed}. Written to {options.json}.")


def _line(row: Row, basis: str) -> str:
    value = f"{row.value:.1f}" if row.value % 1 and row.value < 200 else f"{row.value:.0f}"
    figure = f"{'~' if basis == 'estimate' else ''}{value} {row.unit}"
    if row.target is None:
        return f"{row.name:{_NAME_WIDTH}} {figure}"
    limit = f"{'at least' if row.at_least else 'at most'} {row.target}"
    return f"{row.name:{_NAME_WIDTH}} {figure:20} {limit:13} {'met' if row.met else 'MISSED'}"


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except FadestoneError as failure:
        sys.exit(str(failure))
