"""The default tier's flash keeps what littlefs keeps, and wears as it does."""

import pytest

from tests.host.sim.programs import board, run, said

REWRITE = """
with open("/note", "w") as file:
    file.write("new" * {times})
    time.sleep_ms(1)
    file.write("!")
"""
REPLACE = REWRITE.replace("/note", "/next") + 'os.rename("/next", "/note")'


def outcomes(tmp_path, program, fault, old="old"):
    """What /note holds after the fault at each write in turn."""
    found = []
    for write in range(1, 100):
        folder = tmp_path / str(write)
        with board(folder, program, faults={fault: {"write": write}}) as sim:
            if old:
                (folder / "note").write_text(old)
            sim.run(2000)
            found.append((folder / "note").read_text() if (folder / "note").exists() else None)
            if sim.faults.active:
                break
            assert sim.powered == (fault != "power-cut")
    return found


@pytest.mark.parametrize("times", [1, 3000])
@pytest.mark.parametrize("program", [REWRITE, REPLACE])
def test_a_cut_leaves_the_old_file_or_the_new(tmp_path, program, times):
    *cut, whole = outcomes(tmp_path, program.format(times=times), "power-cut")
    assert set(cut) == {"old"}
    assert whole == "new" * times + "!"


def test_a_new_file_exists_empty_from_its_opening(tmp_path):
    assert outcomes(tmp_path, REWRITE.format(times=1), "power-cut", None) == [None, "", "new!"]


def test_ctrl_c_inside_with_commits_half_a_file(tmp_path):
    with board(tmp_path, REWRITE.format(times=1).replace("ms(1)", "ms(100)")) as sim:
        sim.run(50)
        assert (tmp_path / "note").read_text() == ""
        sim.write(b"\x03")
        sim.run(50)
        assert (tmp_path / "note").read_text() == "new"


def test_ctrl_c_at_a_write_lets_that_operation_finish(tmp_path):
    found = outcomes(tmp_path, REPLACE.format(times=1), "interrupted-write")
    assert found == ["old", "old", "new!", "new!"]


@pytest.mark.parametrize("times", [1, 3000])
def test_a_full_flash_refuses_data_and_keeps_the_old(tmp_path, times):
    (tmp_path / "note").write_text("old")
    with board(tmp_path, REWRITE.format(times=times), faults={"flash-full": {}}) as sim:
        sim.strict = False
        sim.run(100)
        assert sim.crashes[0].endswith("OSError: 28\n")
    assert (tmp_path / "note").read_text() == "old"


@pytest.mark.parametrize(
    ("line", "number"),
    [
        ("open('missing')", 2),
        ("open('missing/file', 'w')", 2),
        ("os.stat('missing')", 2),
        ("os.remove('missing')", 2),
        ("os.rename('missing', 'other')", 2),
        ("os.mkdir('data')", 17),
        ("open('data')", 21),
        ("os.rename('main.py', 'data')", 21),
        ("os.remove('data')", 39),
        ("os.mkdir('new'); os.rename('new', 'data')", 39),
        ("open('big', 'wb').write(bytes(1500 * 1024))", 28),
    ],
)
def test_errors_are_plain_oserrors_with_micropythons_numbers(tmp_path, line, number):
    program = f"try: {line}\nexcept OSError as e: say(type(e).__name__, e.errno, e.args)"
    assert run(tmp_path, program) == [["OSError", number, [number]]]


def test_nothing_lies_above_the_root(tmp_path):
    run(tmp_path / "flash", "open('../../out', 'w').close()")
    assert [path.name for path in tmp_path.iterdir()] == ["flash"]
    assert (tmp_path / "flash" / "out").exists()


def test_append_seek_and_readinto(tmp_path):
    program = """
    for part in (b"one\\n", b"two\\n"):
        with open("log", "ab") as file:
            file.write(part)
    three = bytearray(3)
    with open("log", "rb") as file:
        file.seek(4)
        say(file.readinto(three), three.decode(), list(open("log")), os.stat("log")[6])
    """
    assert run(tmp_path, program) == [[3, "two", ["one\n", "two\n"], 8]]


@pytest.mark.parametrize(
    ("save", "fewest", "most"),
    [
        ("with open('log', 'ab') as file: file.write(b'1234')", 5, 15),
        ("with open('t', 'wb') as file: file.write(bytes(100))\n    os.rename('t', 'f')", 20, 30),
        ("with open('t', 'wb') as file: file.write(bytes(900))\n    os.rename('t', 'f')", 100, 130),
    ],
)
def test_erases_in_100_saves_and_the_time_they_take(tmp_path, save, fewest, most):
    with board(tmp_path, f"for _ in range(100):\n    {save}\nsay(time.ticks_ms())") as sim:
        sim.run(10_000)
        erases, ((took_ms,),) = sim.hardware.flash.erases, said(sim)
    assert fewest <= erases <= most
    assert 45 * erases < took_ms < 45 * erases + 600
