import json
import os
import signal
import subprocess
import sys
import time

import nbformat
import psutil
import pytest
from homework import (
    FIRST_RELEASE,
    HINGE,
    RIGHT,
    answered,
    code,
    contents,
    grade,
    graded,
    markdown,
    save,
    solved,
    with_helper,
)

from fairdrop_course.grader import pool

signals = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no signals.")


def test_hand_ins_as_they_are_delivered(tmp_path, capsys, monkeypatch):
    folder = tmp_path / "week 1"
    moodle = folder / "山田 花子_12_assignsubmission_file"
    save(moodle / "課題 (1).ipynb", with_helper())
    (moodle / "helpers.py").write_text("from tools.ruler import length")
    (moodle / "tools").mkdir()
    (moodle / "tools" / "ruler.py").write_text("def length(v): return (v @ v) ** 0.5")
    for student, length in [("a_LATE_1", "(v @ v) ** 0.5"), ("b_2", "1")]:  # Canvas
        save(folder / f"{student}_70_00_start_here-1.ipynb", with_helper())
        (folder / f"{student}_71_helpers-1.py").write_text(f"def length(v): return {length}")
    save(folder / "c_3_72_00_start_here.ipynb", with_helper())
    save(folder / "=1+1, \u2019s copy", [code("from google.colab import drive"), *answered("00", RIGHT)])  # Classroom
    save(folder / "run.ipynb", [*with_helper("%run m.py"), code("%%writefile m.py\nlength = lambda v: (v @ v) ** .5")])
    save(folder / "borrows.ipynb", answered("07", "return robust.worst_case_hinge(w, b, X, y, 0)"))
    (folder / "old.ipynb").write_bytes((FIRST_RELEASE / "07_deletion_game.ipynb").read_bytes())
    (folder / "utf16.ipynb.txt").write_text(json.dumps(solved("06")), encoding="utf-16")
    save(folder / "other week.ipynb", solved("04").cells)
    save(folder / "notes.ipynb", [markdown("Sorry")])
    for name in ["report.pdf", "all.zip", "empty.ipynb", "numpy.py", "json.py", "._old.ipynb"]:
        (folder / name).write_text("raise SystemExit" * name.endswith(".py"))
    (folder / "odd.ipynb").write_text('{"cells": [{"cell_type": "code", "source": 7}]}')
    save(moodle / ".ipynb_checkpoints" / "課題 (1)-checkpoint.ipynb", answered("00", RIGHT))
    before = contents(folder)
    monkeypatch.chdir(folder)

    rows = graded(folder, "--chapters", "0", "06", "07")
    scores = {name: (row["chapter"], row["correct"], row["exercises"]) for name, row in rows.items() if row["correct"]}
    assert scores == {
        "山田 花子_12_assignsubmission_file/課題 (1).ipynb": ("00", "1", "1"),
        "a_LATE_1_70_00_start_here-1.ipynb": ("00", "1", "1"),
        "b_2_70_00_start_here-1.ipynb": ("00", "0", "1"),
        "c_3_72_00_start_here.ipynb": ("00", "0", "1"),
        "./=1+1, \u2019s copy": ("00", "1", "1"),
        "run.ipynb": ("00", "1", "1"),
        "borrows.ipynb": ("07", "0", "6"),
        "old.ipynb": ("07", "4", "6"),
        "utf16.ipynb.txt": ("06", "7", "7"),
    }
    assert rows["b_2_70_00_start_here-1.ipynb"]["wrong"] == rows["c_3_72_00_start_here.ipynb"]["could not run"] != ""
    assert rows["borrows.ipynb"]["borrowed"] == "hinge_loss" and rows["utf16.ipynb.txt"]["core exercises"] == "4"
    for name, why in [
        ("other week.ipynb", "not asked"),
        ("notes.ipynb", "no chapter"),
        ("all.zip", "can't be unpacked"),
    ]:
        assert why in rows[name]["why"]
    assert len(rows) == len(before) - 2 and all(row["correct"] or row["why"] for row in rows.values())
    assert not any(cell.startswith(tuple("=+-@")) for row in rows.values() for cell in row.values())
    assert contents(folder) == before
    printed = capsys.readouterr()
    assert "07       4 of 6   old.ipynb" in printed.out and "9/9" in printed.err


def test_in_one_folder_a_helper_goes_to_the_student_whose_name_it_bears_and_none_is_guessed(tmp_path):
    folder = tmp_path / "in"
    for name in ["山田_00", "00 - 高橋 愛", "00_佐藤", "00_s24-1", "00_s24-2"]:
        save(folder / f"{name}.ipynb", with_helper())
    for name in ["山田_helpers", "helpers - 高橋 愛", "helpers(1)", "helpers_s24-1"]:
        (folder / f"{name}.py").write_text("def length(v): return (v @ v) ** 0.5")
    (folder / "helpers.py").write_text("def length(v): return 1")
    save(folder / "both.ipynb", solved("03").cells + solved("00").cells)
    rows = graded(folder)
    assert rows["山田_00.ipynb"]["correct"] == rows["00 - 高橋 愛.ipynb"]["correct"] == "1"
    assert rows["00_佐藤.ipynb"]["could not run"] and "helpers(1).py, helpers.py" in rows["00_佐藤.ipynb"]["why"]
    assert rows["00_s24-1.ipynb"]["correct"] == "1" and rows["00_s24-2.ipynb"]["could not run"]
    assert rows["both.ipynb"]["correct"] == "4" and "also holds exercises of chapter 00" in rows["both.ipynb"]["why"]


def test_what_was_run_last_counts_and_a_tick_is_never_called_wrong(tmp_path):
    def cell(source, count, mark=None):
        outputs = [nbformat.v4.new_output("stream", text=f"{mark} normalize: …")] if mark else []
        return code(source, execution_count=count, outputs=outputs)

    answer = "def normalize(v): return v / length(v)\ncheck(normalize)"
    right, wrong, check = "def length(v): return (v @ v) ** 0.5", "length = len", "check(normalize)"
    notebooks = {
        "mended below": ([cell(wrong, 1), cell(answer, 4), cell(right, 3)], "correct"),
        "in a file": ([cell(f"%%file m.py\n{right}", 1), cell("from m import length", 2), cell(answer, 3)], "correct"),
        "broken below": ([cell(right, 1), cell(answer, 2, "✓"), cell(wrong, 3), cell(check, 4, "✗")], "wrong"),
        "edited since": ([cell(wrong, 1), cell(answer, 9, "✓"), cell(check, 4, "✗")], "could not run"),
        "restarted": ([cell(wrong, 1), cell(answer, 9, "✗"), cell(check, 4, "✓")], "could not run"),
    }
    for name, (cells, _) in notebooks.items():
        save(tmp_path / "in" / name, cells)
    rows = graded(tmp_path / "in")
    assert [name for name, (_, status) in notebooks.items() if rows[name][status] not in ("1", "normalize")] == []


def test_a_bad_exercise_costs_only_itself(tmp_path, monkeypatch):
    monkeypatch.setattr(pool, "SECONDS", 3)
    pid = tmp_path / "pid"
    sleeper = "subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(99)'])"
    troubles = {
        "loop": (f"open({str(pid)!r}, 'w').write(str({sleeper}.pid))\n    while True: pass", "after 3 seconds"),
        "quit": ("os._exit(0)", "quit or crash"),
    }
    imports = code("import os, subprocess, sys")
    search = "return np.sort(t[t > 0])[::-1][:K].sum()"
    for name, (body, _) in troubles.items():
        save(tmp_path / "in" / f"{name}.ipynb", [imports, *answered("07", body, search)])
    save(tmp_path / "in" / "a meddler.ipynb", answered("00", "np.maximum = None; return input()"))
    for name in ("b.ipynb", "z\x1b\udc8e.ipynb" if sys.platform == "linux" else "z.ipynb"):
        save(tmp_path / "in" / name, [code("while True: pass"), *answered("07", HINGE, search)])

    rows = graded(tmp_path / "in", "--unconfined")  # so that it can tell us what it started
    for name, (_, why) in troubles.items():
        row = rows.pop(f"{name}.ipynb")
        assert (row["correct"], row["could not run"]) == ("1", "hinge_loss") and why in row["why"]
    assert [row["correct"] for row in rows.values()] == ["0", "2", "2"]
    assert has_ended(int(pid.read_text()))


def test_an_exercise_that_fills_the_memory_costs_only_itself(tmp_path, monkeypatch):
    monkeypatch.setattr(pool, "MEGABYTES", 700)
    hoard = "return [np.ones(10**6) for _ in range(200)] and __import__('time').sleep(99)"
    save(tmp_path / "in" / "memory.ipynb", answered("07", hoard, "return np.sort(t[t > 0])[::-1][:K].sum()"))
    row = graded(tmp_path / "in")["memory.ipynb"]
    assert (row["correct"], row["could not run"]) == ("1", "hinge_loss") and "700 MB" in row["why"]


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@signals
@pytest.mark.parametrize(("command", "ending"), [("grade", "SIGINT"), ("progress", "SIGINT"), ("progress", "SIGKILL")])
def test_ctrl_c_or_a_kill_ends_everything_without_a_traceback(tmp_path, command, ending):
    body = "import os; open(f'{os.getpid()}.pid', 'w').close()"
    save(tmp_path / "in" / "a.ipynb", answered("00", body + "\n    while True: pass"))
    (tmp_path / "scratch").mkdir()
    with subprocess.Popen(
        [sys.executable, "-m", "fairdrop", command, tmp_path / "in", *["--unconfined"] * (command == "grade")],
        stderr=subprocess.PIPE,
        env={**os.environ, "TMPDIR": str(tmp_path / "scratch")},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        while not (pid := next((tmp_path / "scratch").glob("*/work/*.pid"), None)) and process.poll() is None:
            time.sleep(0.05)
        answer = psutil.Process(int(pid.stem))
        process.send_signal(getattr(signal, ending))
        errors = process.communicate()[1].decode()
    if ending == "SIGKILL":
        answer.wait(pool.SECONDS / 2)  # raises, if it is still running then
    else:
        assert process.returncode == 130 and "Traceback" not in errors and "stopped" in errors
        assert has_ended(answer.pid) and not any((tmp_path / "scratch").iterdir())


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux lets a process adopt its descendants.")
@pytest.mark.parametrize("options", [[], ["--unconfined"]])
def test_a_process_that_detaches_itself_does_not_outlive_the_command(tmp_path, options):
    detaches = """import functools, os, time
@functools.cache
def detached():
    ours, theirs = os.pipe()
    if not os.fork():
        os.setsid()
        if pid := os.fork():
            os.write(theirs, b"%d" % pid)
        else:
            time.sleep(60)
        os._exit(0)
    return int(os.read(ours, 20))"""
    save(tmp_path / "in" / "00.ipynb", [code(detaches), *answered("00", "print(detached()); return v")])
    assert has_ended(int(graded(tmp_path / "in", *options)["00.ipynb"]["why"].split()[-1]))


def test_an_earlier_table_is_no_hand_in_and_no_other_file_is_replaced(tmp_path, capsys):
    (tmp_path / "a.pdf").write_text("mine")
    for _ in range(2):
        assert grade(tmp_path, "--csv", tmp_path / "grades.csv") == 0
        assert "Graded 0 of 1 files" in capsys.readouterr().out
    assert grade(tmp_path, "--csv", tmp_path / "a.pdf") == 1
    assert "Choose another name" in capsys.readouterr().err and (tmp_path / "a.pdf").read_text() == "mine"


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["absent"], "does not exist"),
        (["all.zip"], "can't be unpacked"),
        (["empty"], "no files"),
        ([".", "--chapters", "099"], "no chapter 099"),
        ([".", "--csv", "absent/grades.csv"], "no folder"),
    ],
)
def test_bad_arguments(tmp_path, monkeypatch, capsys, args, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "all.zip").touch()
    (tmp_path / "empty").mkdir()
    assert grade(*args) == 1 and message in capsys.readouterr().err
