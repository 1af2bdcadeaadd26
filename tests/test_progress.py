import os
import sys

import numpy as np
import pytest
from homework import FIRST_RELEASE, HINGE, RIGHT, answered, blank, code, contents, markdown, save, solved

from fairdrop.exercises import check, exercise
from fairdrop_course import cli
from fairdrop_course.folder.copies import copy_new_chapters
from fairdrop_course.grader import pool, proof
from fairdrop_course.grader.progress import report
from fairdrop_course.manifest import route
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
    loads = "from fairdrop import words\nemb = words.load('minilm')"
    noisy = "print('wrong'); return v / sum(v**power) ** 0.5"
    save(folder / "00_start_here.ipynb", [code("from mine import power"), *answered("00", noisy)])
    save(folder / "01_embeddings.ipynb", [code(loads), *answered("01", "return emb")])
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
        "1 correct so far. Next: open 07_deletion_game.ipynb and mend `hinge_loss`",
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
    monkeypatch.setattr(proof, "obstacle", proof.obstacle.__wrapped__)  # which remembers nothing
    monkeypatch.setattr(pool, "_COMMAND", [sys.executable, "-c", "import absent"])
    save(folder / "00_start_here.ipynb", answered("00", "return v"))
    assert "could not run\n      The grader's Python stopped. ModuleNotFoundError" in "\n".join(report(folder))


@pytest.mark.parametrize("command", ["progress", "update"])
@pytest.mark.parametrize("name", ["", "absent"])
def test_a_folder_without_chapters(tmp_path, capsys, command, name):
    assert cli.main([command, str(tmp_path / name)]) == 1
    assert "fairdrop lab" in capsys.readouterr().err and not any(tmp_path.iterdir())


def test_the_next_step_is_where_the_learner_last_worked(folder):
    def next_step(*numbers):
        return next(line for line in report(folder, numbers) if line.startswith("\n"))

    os.utime(save(folder / "00_start_here.ipynb", answered("00", "return v")), (0, 0))
    skipped_the_first = answered("07", "raise NotImplementedError", "return np.sort(t[t > 0])[::-1][:K].sum()")
    save(folder / "07_deletion_game.ipynb", skipped_the_first)
    assert "`worst_deletion`" in next_step() and "`normalize`" in next_step("0", "03")
    save(folder / "07_deletion_game.ipynb", solved("07").cells)
    assert "08_fdrop_derivation" in next_step() and "All 6" in next_step("7")
    (folder / "08_fdrop_derivation.ipynb").write_text("not JSON")
    assert "repair 08" in next_step()


def test_the_routes_next_exercise_is_named_where_it_is_not_the_chapters(folder):
    first, second = route()[:2]
    assert not any("route" in line for line in report(folder))
    save(folder / "00_start_here.ipynb", answered("00", RIGHT))
    save(folder / "07_deletion_game.ipynb", answered("07", "return y"))
    *_, in_the_chapter, on_the_route = report(folder)
    assert first == "normalize" and "`hinge_loss`" in in_the_chapter and f"`{second}`" in on_the_route


def test_only_the_chapters_asked_for_are_reported(folder, capsys):
    save(folder / "07_deletion_game.ipynb", answered("07", HINGE))
    assert cli.main(["progress", str(folder), "--chapters", "03", "7"]) == 0
    headings = [
        line[:2] for line in capsys.readouterr().out.splitlines() if line.endswith(" correct") and " of " in line
    ]
    assert headings == ["03", "07"]
    assert cli.main(["progress", str(folder), "--chapters", "B"]) == 1


@pytest.mark.parametrize(
    ("name", "inside"), [("my-course", ".."), ("my-course", "."), ("my-course", "before-update"), ("lecture", ".")]
)
def test_the_commands_find_the_folder_from_inside_it(tmp_path, monkeypatch, capsys, name, inside):
    copy_new_chapters(tmp_path / name)
    notebook = save(tmp_path / name / "00_start_here.ipynb", answered("00", RIGHT)[:-1])
    before = notebook.read_bytes()
    (tmp_path / name / "before-update").mkdir()
    monkeypatch.chdir(tmp_path / name / inside)
    assert cli.main(["progress"]) == 0 and "✓ normalize" in capsys.readouterr().out
    assert cli.main(["update"]) == 0 and notebook.read_bytes() != before


def test_an_attempt_above_a_leftover_raise_is_judged(folder, capsys, monkeypatch):
    monkeypatch.delenv("FAIRDROP_STRICT", raising=False)
    body = "if v[0] >= 0:\n        return v / np.linalg.norm(v)\n    raise NotImplementedError"
    save(folder / "00_start_here.ipynb", answered("00", body))
    printed = "\n".join(report(folder, ["00"]))
    assert "normalize: wrong" in printed and "v = [-" in printed

    @exercise
    def normalize(v):
        if v[0] >= 0:
            return v / np.linalg.norm(v)
        raise NotImplementedError

    check(normalize)
    assert "normalize: wrong" in capsys.readouterr().out
    with pytest.raises(NotImplementedError):  # the course's version must not hide the gap
        normalize(np.array([-1.0]))
