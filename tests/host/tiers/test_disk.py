"""The real littlefs under the MicroPython tiers, and the folder that mirrors it."""

import pytest

from fadestone.errors import FadestoneError
from fadestone.sim import Simulator
from tests.host.tiers.boards import UNIX, on_both_tiers, output_until, printed, running

SAVE = """
with open("draft", "wb") as file:
    file.write(b"new" * 3000)
os.rename("draft", "save")
"""


@on_both_tiers
def test_the_folder_is_read_at_power_on_and_written_at_power_off(tmp_path, tier):
    (tmp_path / "gone").write_text("old")
    program = """
    print(sorted(os.listdir()))
    if "gone" in os.listdir():
        os.remove("gone")
        os.mkdir("made")
        with open("made/note", "w") as file:
            file.write("kept")
    """
    with running(program, tmp_path, tier) as sim:
        assert printed(sim) == ["['data', 'gone', 'main.py']"]
        sim.power_off()
        assert (tmp_path / "made/note").read_text() == "kept"
        assert not (tmp_path / "gone").exists()
        (tmp_path / "added").write_text("")
        (tmp_path / "made/note").unlink()
        (tmp_path / "made").rmdir()
        sim.power_on(boot=False)
        assert printed(sim) == ["['added', 'data', 'main.py']"]


@on_both_tiers
def test_an_erase_stalls_the_board(tmp_path, tier):
    program = f"start = time.ticks_ms()\n{SAVE}\nprint(time.ticks_diff(time.ticks_ms(), start))"
    with running(program, tmp_path, tier, faults={"slow-erase": {"ms": 400}}) as sim:
        took_ms = int(printed(sim)[0])
        assert took_ms // 400 == sim.hardware.flash.erases >= 3


@on_both_tiers
def test_a_power_cut_at_any_write_leaves_the_old_file_or_the_new(tmp_path, tier):
    outcomes = []
    for write in range(1, 30):
        folder = tmp_path / str(write)
        folder.mkdir()
        (folder / "save").write_bytes(b"old")
        with running(SAVE, folder, tier, seed=write, faults={"power-cut": {"write": write}}) as sim:
            sim.run(500)
            outcomes.append(sim.tier.disk.files()["save"])
            if sim.powered:
                break
    assert len(outcomes) > 10
    assert outcomes[0] == b"old"
    assert outcomes[-1] == b"new" * 3000
    assert set(outcomes) == {b"old", b"new" * 3000}


@on_both_tiers
def test_a_full_flash_refuses_a_write_until_there_is_room_again(tmp_path, tier):
    program = (
        f"try:\n    exec({SAVE!r})\n    print('saved')\nexcept OSError as error:\n    print(error)"
    )
    with running(program, tmp_path, tier, faults={"flash-full": {}}) as sim:
        assert printed(sim) == ["28"]
        sim.faults.clear()
        sim.reset(boot=False)
        assert printed(sim) == ["saved"]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["data", "main.py", "save"]


def test_the_flash_can_fill_up_while_a_program_runs(tmp_path):
    program = f"time.sleep_ms(100)\nprint('awake')\ntime.sleep_ms(100)\n{SAVE}"
    with running(program, tmp_path, UNIX, strict=False) as sim:
        output_until(sim, b"awake")
        sim.faults.inject("flash-full")
        assert printed(sim)[-1] == "OSError: 28"


def test_a_blank_board_has_no_files_and_leaves_none(tmp_path):
    with Simulator(flash=tmp_path, blank=True, **UNIX) as sim:
        assert sim.read().endswith(b">>> ")
        assert sim.tier.disk.files() == {}
    assert list(tmp_path.iterdir()) == []


def test_a_folder_too_big_for_the_flash_is_refused_by_name(tmp_path):
    (tmp_path / "film").write_bytes(bytes(1408 * 1024))
    with pytest.raises(FadestoneError, match=r"does not fit in the board's 1408 KiB"):
        running("", tmp_path, UNIX)
