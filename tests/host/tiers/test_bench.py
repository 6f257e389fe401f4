"""The bench's plumbing. Its figures are a benchmark's, and no test judges them."""

import json

import pytest

from fadestone.errors import FadestoneError
from tools.bench.__main__ import main
from tools.bench.boards import Target
from tools.bench.play import measure_play
from tools.bench.rows import Row, percentile
from tools.bench.taps import measure_taps
from tools.bench.trace import Mark

TIMELESS = Target(None)  # code takes no time, so every run is the same


def test_without_an_image_the_rows_are_written_as_estimates(tmp_path, monkeypatch, capsys):
    monkeypatch.delenv("FADESTONE_UF2", raising=False)
    main(["--only", "start", "--json", str(tmp_path / "build/bench.json")])
    rows = json.loads((tmp_path / "build/bench.json").read_text())
    lobby = rows[0]
    assert (lobby["name"], lobby["target"]) == ("Power-on to a live lobby (mini)", 1000)
    assert lobby["met"] == (lobby["value"] <= 1000)
    assert {row["basis"] for row in rows} == {"estimate"}
    assert capsys.readouterr().out.startswith("Estimates")


def test_a_wrong_image_is_refused_before_anything_is_measured(tmp_path, monkeypatch):
    (tmp_path / "notes.uf2").write_text("notes")
    monkeypatch.setenv("FADESTONE_UF2", str(tmp_path / "notes.uf2"))
    with pytest.raises(FadestoneError, match=r"notes\.uf2 is not a UF2"):
        main(["--json", str(tmp_path / "bench.json")])


def test_a_figure_meets_its_target_from_the_right_side():
    assert [Row("step", value, "ms", 16).met for value in (16, 16.1)] == [True, False]
    assert [Row("rate", value, "", 60, at_least=True).met for value in (59, 60)] == [False, True]
    assert percentile(range(1, 101), 0.99) == 99


def test_a_tap_is_timed_from_the_finger_and_from_the_touch_chips_report():
    taps = measure_taps(TIMELESS, "mini", "fading", 6)
    assert (taps.made, taps.lost) == (6, 0)
    assert 0 < max(taps.from_report) < 6 < min(taps.from_finger)
    assert sum(taps.from_finger) < sum(taps.from_finger_slow)


def test_the_probe_still_fits_the_firmware():
    play = measure_play(TIMELESS, "slate", "game=fading", 6)
    assert {span.mark for span in play.spans} == set(Mark) - {Mark.END}
    assert play.frames_a_second == pytest.approx(60, abs=3)
    assert any(span.writes for span in play.spans)
