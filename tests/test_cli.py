import os
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from chapter_files import ROOT, solutions
from homework import FIRST_RELEASE
from test_word_tables import model

import fairdrop
from fairdrop import words
from fairdrop.words._loading import sources
from fairdrop.words._loading.choice import chosen
from fairdrop_course import cli
from fairdrop_course.manifest import GLOSSARY, TALKS


class BecameJupyter(BaseException):
    """Like `os.execve`, which it stands for, this never returns to its caller."""


def become_jupyter(program, command, environment):
    assert program == command[0] == sys.executable
    raise BecameJupyter(command, environment)


@pytest.fixture
def lab(tmp_path, monkeypatch):
    """Run `fairdrop lab` as this system would, up to Jupyter's start. Return its arguments and environment."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "v.txt").write_text("she 1 0\nhe 0 1\n")
    monkeypatch.setenv("FAIRDROP_VECTORS", "v.txt")
    if sys.platform == "win32":
        monkeypatch.setattr(subprocess, "call", lambda command, env: become_jupyter(command[0], command, env))
    else:
        monkeypatch.setattr(os, "execve", become_jupyter)

    def run(*args):
        try:
            assert cli.main(["lab", *args]) == 1
        except BecameJupyter as jupyter:
            return jupyter.args

    return run


def test_on_windows_jupyter_is_a_child_process_whose_exit_code_is_ours(lab, monkeypatch):
    monkeypatch.setattr("fairdrop_course.folder.lab.sys", SimpleNamespace(platform="win32", executable="python.exe"))
    monkeypatch.setattr(
        subprocess, "call", lambda command, env: 3 * (command[:3] == ["python.exe", "-m", "jupyterlab"])
    )
    assert cli.main(["lab"]) == 3


def test_version():
    done = subprocess.run([sys.executable, "-m", "fairdrop", "--version"], capture_output=True, text=True, check=True)
    assert done.stdout.split() == ["fairdrop", fairdrop.__version__]
    assert f"\n## {fairdrop.__version__}\n" in (ROOT / "CHANGELOG.md").read_text("utf-8")


def test_lab_copies_the_course_and_opens_chapter_00(lab, tmp_path):
    command, environment = lab("--vectors", "v.txt")
    assert [path.name for path in sorted((tmp_path / "my-course").glob("*.ipynb"))] == [
        p.name for p in solutions()
    ] + TALKS
    assert any("00_start_here" in argument for argument in command)
    assert environment["FAIRDROP_VECTORS"] == str(tmp_path / "v.txt")


@pytest.mark.parametrize("uid", [0, 1000])
def test_root_is_allowed_only_for_root(lab, monkeypatch, uid):
    monkeypatch.setattr(os, "geteuid", lambda: uid, raising=False)
    assert ("--allow-root" in lab()[0]) == (uid == 0)


@pytest.mark.parametrize(
    ("args", "folder"),
    [
        (["--port", "9000"], "my-course"),
        (["mine", "--port", "9000"], "mine"),
        (["--no-browser", "mine", "--port", "9000"], "mine"),
    ],
)
def test_other_options_go_to_jupyter(lab, tmp_path, args, folder):
    command, _ = lab(*args)
    assert command[-2:] == ["--port", "9000"] and f"--ServerApp.root_dir={tmp_path / folder}" in command


def test_an_existing_folder_only_gains_missing_chapters(lab, tmp_path):
    folder, (first, *rest) = tmp_path / "mine", sorted((ROOT / "notebooks").glob("*.ipynb"))
    folder.mkdir()
    (folder / first.name).write_text("my work")
    lab("mine")
    assert (folder / first.name).read_text() == "my work"
    assert sorted(path.name for path in folder.iterdir()) == [*(path.name for path in solutions()), GLOSSARY, *TALKS]
    assert (folder / rest[0].name).read_bytes() == rest[0].read_bytes()


def test_lab_writes_nothing_through_a_link(lab, tmp_path, link):
    (tmp_path / "mine").mkdir()
    link(tmp_path / "mine" / "00_start_here.ipynb", tmp_path / "elsewhere")
    assert lab("mine") and not (tmp_path / "elsewhere").exists()


def test_lab_says_when_there_is_something_to_update_and_changes_nothing(lab, tmp_path, capsys):
    lab("mine")
    assert "fairdrop update" not in capsys.readouterr().out
    old = (FIRST_RELEASE / "07_deletion_game.ipynb").read_bytes()
    (tmp_path / "mine" / "07_deletion_game.ipynb").write_bytes(old)
    lab("mine")
    assert 'fairdrop update "mine"' in capsys.readouterr().out
    assert (tmp_path / "mine" / "07_deletion_game.ipynb").read_bytes() == old
    assert cli.main(["update", "mine"]) == 0 and lab("mine")
    assert "fairdrop update" not in capsys.readouterr().out


@pytest.mark.skipif(not shutil.which("git"), reason="This system has no git.")
def test_git_ignores_a_new_folder(lab, tmp_path):
    lab("mine")
    subprocess.run(["git", "init", "-q"], check=True)
    assert b"mine" not in subprocess.run(["git", "status", "--short"], capture_output=True, check=True).stdout


@pytest.mark.parametrize(
    ("args", "message"), [(["--vectors", "absent.bin"], "no file 'absent.bin'"), (["v.txt"], "is a file")]
)
def test_bad_arguments_stop_with_one_line(lab, capsys, args, message):
    assert lab(*args) is None
    assert message in capsys.readouterr().err


def offline(*_, **__):
    raise words.DownloadError("No network.")


@pytest.fixture
def no_download(lab, tmp_path, monkeypatch):
    """An empty cache and no choice of vectors. Google News can't be had, and MiniLM can."""
    monkeypatch.delenv("FAIRDROP_VECTORS")
    monkeypatch.setenv("FAIRDROP_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(sources, "fetch_google_news", offline)
    monkeypatch.setattr(sources, "fetch_minilm", lambda: words.Embedding(["she"], [[1]], "minilm"))


def test_with_no_network_the_course_still_opens(lab, no_download, monkeypatch, capsys):
    monkeypatch.setattr(sources, "fetch_minilm", offline)
    assert lab() and "No network." in capsys.readouterr().err
    assert lab("--vectors", "google-news") is None


def test_lab_names_the_fallback_and_the_way_back_for_as_long_as_it_holds(lab, no_download, monkeypatch, capsys):
    for _ in range(3):
        lab()
        said = "".join(capsys.readouterr())
        assert "from minilm" in said and said.count("fairdrop lab --vectors google-news") == 1
    monkeypatch.setattr(sources, "fetch_google_news", lambda *_, **__: words.Embedding(["she"], [[1]], "google-news"))
    for args in ([], ["--vectors", "google-news"], ["another-folder"]):
        lab(*args)
        said = "".join(capsys.readouterr())
        assert "from google-news" in said and "MiniLM" not in said


def test_a_folder_remembers_its_vectors(lab, no_download, tmp_path, monkeypatch):
    lab("mine", "--vectors", "v.txt")
    assert lab("mine")[1]["FAIRDROP_VECTORS"] == str(tmp_path / "v.txt")
    assert "FAIRDROP_VECTORS" not in lab("another-folder")[1]
    assert lab("mine", "--vectors", "absent.bin") is None
    monkeypatch.chdir("mine")  # as in an editor that `fairdrop lab` did not start
    assert words.load().words == ("she", "he")
    lab(".", "--vectors", "minilm")
    assert words.load().source == "minilm"


def test_remembered_vectors_move_with_their_folder_and_are_missed_by_name(lab, no_download, tmp_path, capsys):
    (tmp_path / "mine").mkdir()
    (tmp_path / "v.txt").rename("mine/v.txt")
    lab("mine", "--vectors", "mine/v.txt")
    (tmp_path / "mine").rename("moved")
    assert lab("moved")[1]["FAIRDROP_VECTORS"] == str(tmp_path / "moved" / "v.txt")
    (tmp_path / "moved" / "v.txt").unlink()
    assert lab("moved") is None and "no longer there. Choose again" in capsys.readouterr().err


def test_a_folder_remembers_its_limit_until_it_gets_other_vectors(lab, no_download, monkeypatch, capsys):
    assert lab("mine", "--vectors", "v.txt", "--limit", "1")[1]["FAIRDROP_LIMIT"] == "1"
    assert "Word vectors: 1 words" in capsys.readouterr().out
    monkeypatch.chdir("mine")
    assert words.load().words == ("she",) and len(words.load(limit=2)) == len(words.load("../v.txt")) == 2
    assert lab(".", "--limit", "0") is None and "--limit must be" in capsys.readouterr().err
    assert lab(".", "--limit", "2")[1]["FAIRDROP_VECTORS"].endswith("v.txt") and len(words.load()) == 2
    lab(".", "--vectors", "minilm")
    assert chosen(Path.cwd()) == ("minilm", None)


def test_a_models_folder_is_remembered_and_moves_with_the_course(lab, no_download, tmp_path):
    model(folder="mine/model")
    lab("mine", "--vectors", "hf:mine/model")
    (tmp_path / "mine").rename("moved")
    assert lab("moved")[1]["FAIRDROP_VECTORS"] == f"hf:{tmp_path / 'moved' / 'model'}"
    lab("moved", "--vectors", "hf:sentence-transformers/all-MiniLM-L6-v2")
    assert lab("moved")[1]["FAIRDROP_VECTORS"] == "hf:sentence-transformers/all-MiniLM-L6-v2"
