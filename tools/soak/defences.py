"""`make defences`: takes each defence out of a copy of the tree, and checks that its test fails."""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

_ROOT = Path(__file__).parents[2]
_TABLE = Path(__file__).with_suffix(".toml")
_COPIED = ("engine_core", "firmware", "host", "tests", "tools", "hardware/profiles")
_TESTS_FAILED = 1  # pytest's other statuses mean that it did not get that far


def _copy_tree(copy: Path) -> None:
    for folder in _COPIED:
        shutil.copytree(_ROOT / folder, copy / folder)
    for name in ("pyproject.toml", "hardware/pads.json"):
        shutil.copy(_ROOT / name, copy / name)


def _pytest(copy: Path, tests: list[str]) -> int:
    # No bytecode is written, because it could outlast an edit that keeps a file's size.
    settings = {"PYTHONPATH": f"{copy}{os.pathsep}{copy / 'host'}", "PYTHONDONTWRITEBYTECODE": "1"}
    command = [sys.executable, "-m", "pytest", "-x", *tests]
    environment = os.environ | settings
    return subprocess.run(command, cwd=copy, env=environment, capture_output=True).returncode


def _verdict(copy: Path, defence: dict[str, str]) -> str:
    path = copy / defence["file"]
    source = path.read_text(encoding="utf-8")
    if source.count(defence["take_out"]) != 1:
        return "STALE"
    path.write_text(source.replace(defence["take_out"], defence["put_in"]), encoding="utf-8")
    status = _pytest(copy, [defence["test"]])
    path.write_text(source, encoding="utf-8")
    return {0: "MISSED", _TESTS_FAILED: "caught"}.get(status, "STALE")


def main() -> int:
    parser = argparse.ArgumentParser(prog="make defences ARGS=", description=__doc__)
    parser.add_argument("reports", type=int, nargs="*", help="by number; all if none")
    reports = parser.parse_args().reports
    defences = tomllib.loads(_TABLE.read_text(encoding="utf-8"))["defence"]
    defences = [each for each in defences if each["report"] in reports or not reports]
    with tempfile.TemporaryDirectory(prefix="fadestone-") as folder:
        copy = Path(folder)
        _copy_tree(copy)
        if _pytest(copy, sorted({each["test"] for each in defences})):
            print("These tests fail with every defence in place, so they can prove nothing.")
            return 1
        verdicts = []
        for defence in defences:
            verdicts.append(_verdict(copy, defence))
            print(f"{defence['report']:>2}  {verdicts[-1]:6}  {defence['name']}", flush=True)
    return set(verdicts) != {"caught"}


if __name__ == "__main__":
    sys.exit(main())
