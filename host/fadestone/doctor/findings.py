"""What the doctor can find, and the report that lists it."""

import platform
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from importlib.metadata import version
from textwrap import wrap
from typing import Any, Literal

from rich.text import Text

from fadestone import __version__
from fadestone.errors import FadestoneError
from fadestone.terminal import console, plain

Status = Literal["ok", "warn", "fail"]

_STYLES = {"ok": "green", "warn": "bold yellow", "fail": "bold red"}
_MAX_DETAIL = 4000


@dataclass(frozen=True)
class Finding:
    """`code` names what is wrong, for programs; it is empty if nothing is."""

    check: str
    status: Status
    text: str
    code: str = ""
    cure: str = ""
    detail: str = ""

    @classmethod
    def failure(cls, check: str, code: str, error: FadestoneError) -> "Finding":
        return cls(check, "fail", error.cause, code, error.cure)


def computer() -> dict[str, str]:
    tools = {name: version(name) for name in ("mpremote", "mpy-cross", "pyserial")}
    system = f"{platform.system()} {platform.release()} {platform.machine()}"
    return {"fadestone": __version__, "python": platform.python_version(), "system": system} | tools


def passed(findings: list[Finding]) -> bool:
    return all(finding.status != "fail" for finding in findings)


def report_json(findings: list[Finding]) -> dict[str, Any]:
    return {"ok": passed(findings), "computer": computer(), "findings": list(map(asdict, findings))}


def print_report(findings: list[Finding]) -> None:
    about = computer()
    console.print(f"Fadestone {__version__}, Python {about['python']}, {plain(about['system'])}")
    tools = ", ".join(f"{name} {about[name]}" for name in ("mpremote", "mpy-cross", "pyserial"))
    console.print(tools, style="dim")
    console.print()
    for finding in findings:
        status = finding.status if finding.status == "ok" else finding.status.upper()
        margin = Text.assemble((f"{status:6}", _STYLES[finding.status]), f"{finding.check:13}")
        for line in _lines(finding, console.width - len(margin)):
            console.print(margin + line, soft_wrap=True)
            margin = Text(" " * len(margin))
    console.print()
    console.print(_summary(findings), style="bold")


def _lines(finding: Finding, width: int) -> Iterator[Text]:
    """Wrapped for a terminal only: a file or a bug tracker is better off with whole lines."""
    detail = finding.detail[:_MAX_DETAIL].splitlines()
    cure = [f"Cure: {finding.cure}"] if finding.cure else []
    for paragraphs, style in (([finding.text], ""), (detail, "dim"), (cure, "cyan")):
        for paragraph in map(plain, paragraphs):
            wrapped = wrap(paragraph, max(width, 20), break_on_hyphens=False)
            for line in wrapped if console.is_terminal else [paragraph]:
                yield Text(line, style)


def _summary(findings: list[Finding]) -> str:
    counts = []
    for status, noun in (("fail", "failure"), ("warn", "warning")):
        if count := sum(finding.status == status for finding in findings):
            counts.append(f"{count} {noun}{'s' if count > 1 else ''}")
    return f"{' and '.join(counts) or 'All is well'}."
