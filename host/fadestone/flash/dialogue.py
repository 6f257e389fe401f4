"""How a long job talks to the person who runs it: steps, progress bars and questions."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from rich.progress import BarColumn, DownloadColumn, Progress, TextColumn
from rich.text import Text

from fadestone.flash import update
from fadestone.terminal import console, error_console, plain


class Dialogue:
    """With `as_json` it all goes to standard error, which leaves standard output to the result."""

    def __init__(self, yes: bool = False, as_json: bool = False) -> None:
        self.yes = yes
        self.console = error_console if as_json else console

    def say(self, text: str, style: str = "") -> None:
        self.console.print(Text(plain(text), style), soft_wrap=True)

    def ask(self, question: str) -> str | None:
        """One line of answer in lower case, or None if there is nobody to give one."""
        self.console.print(Text(f"{plain(question)} ", "bold"), end="", soft_wrap=True)
        line = sys.stdin.readline(256) if sys.stdin else ""
        if not (line and sys.stdin.isatty()):
            self.console.print()
        return line.strip().lower() if line else None

    def confirm(self, question: str) -> bool:
        return self.yes or self.ask(f"{question} [y/N]") in ("y", "yes")

    @contextmanager
    def progress(self, title: str) -> Iterator[update.Progress]:
        """A bar that appears with the first report, and is left out where it cannot be redrawn."""
        bar = Progress(
            TextColumn(title, markup=False),
            BarColumn(),
            DownloadColumn(),
            console=self.console,
            transient=True,
        )
        task = bar.add_task(title)

        def report(done: int, total: int) -> None:
            bar.update(task, completed=done, total=total)
            if self.console.is_interactive:
                bar.start()

        try:
            yield report
        finally:
            if bar.live.is_started:
                bar.stop()
