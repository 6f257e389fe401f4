"""`fadestone sim` as a process of its own, for tests."""

import contextlib
import queue
import subprocess
import sys
import threading
import time

PATIENCE_S = 90  # reached only when a test fails, so it can be long enough for any machine


def eventually(check):
    deadline = time.monotonic() + PATIENCE_S
    while not (result := check()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return result


class RunningSim:
    def __init__(self, process):
        self.process = process
        self._lines = queue.Queue()
        threading.Thread(target=self._read, daemon=True).start()
        self.url = self.prints("page: ")
        self.port = self.prints("serial: ")

    def prints(self, start):
        """Wait for a line that starts so, and return the rest of it."""
        skipped = []
        while (line := self._lines.get(timeout=PATIENCE_S)) is not None:
            if line.startswith(start):
                return line.removeprefix(start).strip()
            skipped.append(line)
        raise AssertionError(f"the simulator ended without {start!r}:\n{''.join(skipped)}")

    def _read(self):
        with self.process.stdout as output:
            for line in output:
                self._lines.put(line)
        self._lines.put(None)


@contextlib.contextmanager
def running_sim(*arguments, env=None):
    command = [sys.executable, "-m", "fadestone", "sim", "--headless", "--page-port", "0"]
    process = subprocess.Popen(
        [*command, *map(str, arguments)],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        env=env,
    )
    try:
        yield RunningSim(process)
    finally:
        process.terminate()
        try:
            process.wait(PATIENCE_S)
        finally:
            process.kill()
