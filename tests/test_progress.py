import nbformat
import pytest
from chapter_files import read

from fairdrop import cli
from fairdrop.classroom import progress
from fairdrop.classroom.folder import chapters, copy_new_chapters

BLANK = "raise NotImplementedError  # replace this line"


def answer(path, *bodies, first=None):
    """Fill in a notebook's exercises, in order."""
    notebook, bodies = read(path), list(bodies)
    for cell in notebook.cells:
        if BLANK in cell.source and bodies:
            cell.source = cell.source.replace(BLANK, bodies.pop(0))
    if first:
        notebook.cells.insert(0, nbformat.v4.new_code_cell(first))
    nbformat.write(notebook, path)


@pytest.fixture
def folder(tmp_path):
    copy_new_chapters(tmp_path / "mine")
    return tmp_path / "mine"


def test_a_fresh_folder_points_to_the_first_exercise(folder):
    lines = list(progress.report(folder))
    assert "00_start_here.ipynb and write `normalize`" in lines[-1]
    assert not any("✓" in line or "✗" in line for line in lines)


def test_each_status_is_reported_and_no_file_changes(folder, capsys):
    (folder / "power.txt").write_text("2")
    meddles = "power = int(open('power.txt').read()); open('power.txt', 'w').write('gone'); open('new.txt', 'w')"
    answer(folder / "00_start_here.ipynb", "print('wrong', end=''); return v / sum(v**power) ** 0.5", first=meddles)
    answer(folder / "07_deletion_game.ipynb", "return 1 - y * (X @ w + b)", "return (", f"{BLANK}\n    # later")
    (folder / "02_analogies.ipynb").write_text("not JSON")
    (folder / "03_measuring_bias.ipynb").unlink()
    before = {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in folder.rglob("*")}

    assert cli.main(["progress", str(folder)]) == 0
    printed = capsys.readouterr().out
    for line in [
        "✓ normalize: correct",
        "✗ hinge_loss: wrong",
        "✗ damage_by_brute_force: wrong",
        "○ worst_deletion: not started",
        "02_analogies: can't be read",
        "03_measuring_bias: not in this folder",
        "1 correct so far. Next: repair 02",
    ]:
        assert line in printed
    assert before == {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in folder.rglob("*")}


@pytest.mark.parametrize("body", ["while True: pass", "import os; os._exit(1)"])
def test_code_that_never_returns_is_wrong(folder, monkeypatch, body):
    monkeypatch.setattr(progress, "CELL_SECONDS", 8)
    answer(folder / "00_start_here.ipynb", body)
    assert progress.grade_notebook(folder / "00_start_here.ipynb", chapters()[0]) == {"normalize": "wrong"}


def test_a_folder_without_chapters(tmp_path, capsys):
    assert cli.main(["progress", str(tmp_path)]) == 1
    assert "fairdrop lab" in capsys.readouterr().err
