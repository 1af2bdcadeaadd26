import os
import sys

import pytest
from homework import FIRST_RELEASE, answered, blank, code, contents, markdown, save, solved

from fairdrop_course import cli, grader
from fairdrop_course.folder.copies import copy_new_chapters
from fairdrop_course.grader.progress import report
from fairdrop_course.reading import chapter_of, read_notebook


@pytest.fixture
def folder(tmp_path):
    copy_new_chapters(tmp_path / "mine")
    return tmp_path / "mine"


def test_a_fresh_folder_points_to_the_first_exercise(folder):
    lines = list(report(folder))
    assert "00_start_here.ipynb and write `normalize`" in lines[-1]
    assert not any("✓" in line or "✗" in line for line in lines)
    assert "  ○ inlp: not started (optional)" in lines and "  ○ leace: not started" in lines


def test_each_status_is_reported_and_nothing_is_written(folder, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("FAIRDROP_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path))  # where the user's own "python3" is broken
    (tmp_path / "kernels" / "python3").mkdir(parents=True)
    (tmp_path / "kernels" / "python3" / "kernel.json").write_text('{"argv": ["absent"], "display_name": "Mine"}')
    (folder / "power.txt").write_text("2")
    (folder / "mine.py").write_text("power = int(open('power.txt').read()); open('power.txt', 'w').write('gone')")
    noisy = "print('wrong'); return v / sum(v**power) ** 0.5"
    save(folder / "00_start_here.ipynb", [code("from mine import power"), *answered("00", noisy)])
    save(folder / "01_embeddings.ipynb", [code("emb = words.load('minilm')"), *answered("01", "return emb")])
    save(folder / "07_deletion_game.ipynb", answered("07", "return 1 - y * (X @ w + b)", "return ("))
    (folder / "02_analogies.ipynb").write_text("not JSON")
    (folder / "03_measuring_bias.ipynb").unlink()
    before = contents(tmp_path)

    assert cli.main(["progress", str(folder)]) == 0
    printed = capsys.readouterr().out
    for line in [
        "✓ normalize: correct",
        "? cooccurrence: could not run\n      It needs `emb = words.load('minilm')` in cell 1, which raised NoVectors",
        "✗ hinge_loss: wrong\n      A margin above 1",
        "? damage_by_brute_force: could not run\n      Python can't read cell",
        "○ worst_deletion: not started",
        "02_analogies: can't be read",
        "03_measuring_bias: not in this folder",
        "1 correct so far. Next: repair 02",
    ]:
        assert line in printed
    assert before == contents(tmp_path)


def test_of_two_copies_the_further_is_used_though_the_other_is_newer(tmp_path):
    os.utime(save(tmp_path / "07_deletion_game-Copy1.ipynb", solved("07").cells), (0, 0))
    save(tmp_path / "07_deletion_game.ipynb", blank("07").cells)
    (tmp_path / "宿題").write_bytes((FIRST_RELEASE / "03_measuring_bias.ipynb").read_bytes())
    printed = "\n".join(report(tmp_path))
    assert (
        "6 of 6 correct\n  There are 2 copies. Used 07_deletion_game-Copy1.ipynb, and not 07_deletion_game." in printed
    )
    assert "03_measuring_bias: 3 of 4 correct\n  Used 宿題." in printed and "`fairdrop update` adds it" in printed


def test_content_decides_the_chapter(tmp_path):
    def number(cells, label=None):
        notebook = read_notebook(save(tmp_path / "03_measuring_bias.ipynb", cells))
        notebook["metadata"]["fairdrop"] = {"chapter": label}
        return getattr(chapter_of(notebook), "number", None)

    assert number(blank("04").cells, label="03_measuring_bias") == "04"
    assert number([code("def ppmi(counts): ...\ndef cosine(u, v): ...")]) == "01"
    assert number([markdown("My notes"), code("def normalize(v): ...")]) is None


def test_a_python_that_will_not_start_says_why(folder, monkeypatch):
    monkeypatch.setattr(grader, "_COMMAND", [sys.executable, "-c", "import absent"])
    save(folder / "00_start_here.ipynb", answered("00", "return v"))
    assert "could not run\n      The grader's Python stopped. ModuleNotFoundError" in "\n".join(report(folder))


@pytest.mark.parametrize("command", ["progress", "update"])
@pytest.mark.parametrize("name", ["", "absent"])
def test_a_folder_without_chapters(tmp_path, capsys, command, name):
    assert cli.main([command, str(tmp_path / name)]) == 1
    assert "fairdrop lab" in capsys.readouterr().err and not any(tmp_path.iterdir())
