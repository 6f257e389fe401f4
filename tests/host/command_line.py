"""Runs `fadestone` through its real entry point, without the cost of a new interpreter."""

import io
import tempfile
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from unittest import mock

import pytest

from fadestone.cli import main

FIXTURES = Path(__file__).parent / "fixtures"


@dataclass
class Result:
    status: int
    out: str
    err: str


def fadestone(*words, typed=""):
    """`typed` is the standard input: text, bytes, or an open pipe."""
    out, err = io.StringIO(), io.StringIO()
    with tempfile.TemporaryFile() as stdin:
        if isinstance(typed, str | bytes):
            stdin.write(typed.encode() if isinstance(typed, str) else typed)
            stdin.seek(0)
            typed = stdin
        with (
            mock.patch("sys.stdin", typed),
            redirect_stdout(out),
            redirect_stderr(err),
            pytest.raises(SystemExit) as ending,
        ):
            main([str(word) for word in words])
    return Result(ending.value.code, out.getvalue(), err.getvalue())
