import os
import subprocess

import pytest

from fairdrop import cli, course, words


@pytest.fixture
def lab(tmp_path, monkeypatch):
    """Run `fairdrop lab` up to the point where it becomes Jupyter. Return Jupyter's arguments and environment."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "v.txt").write_text("she 1 0\nhe 0 1\n")
    monkeypatch.setenv("FAIRDROP_VECTORS", "v.txt")
    started = []
    monkeypatch.setattr(os, "execve", lambda *_: None)
    monkeypatch.setattr(subprocess, "call", lambda command, env: started.append((command, env)) or 0)
    return lambda *args: started.pop() if cli.main(["lab", *args]) == 0 else None


def test_lab_copies_the_course_and_opens_chapter_00(lab, tmp_path):
    command, environment = lab("--vectors", "v.txt")
    assert [path.name for path in sorted((tmp_path / "my-course").glob("*.ipynb"))] == [
        p.name for p in course.chapters()
    ]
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
    folder, (first, second, *rest) = tmp_path / "mine", course.chapters()
    folder.mkdir()
    (folder / first.name).write_text("my work")
    (folder / second.name).symlink_to(tmp_path / "elsewhere")
    lab("mine")
    assert (folder / first.name).read_text() == "my work" and not (tmp_path / "elsewhere").exists()
    assert sorted(path.name for path in folder.iterdir()) == [path.name for path in (first, second, *rest)]
    assert (folder / rest[0].name).read_bytes() == rest[0].read_bytes()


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


def test_with_no_network_the_course_still_opens(lab, monkeypatch, capsys):
    def offline(source):
        raise words.DownloadError("No network.")

    monkeypatch.delenv("FAIRDROP_VECTORS")
    monkeypatch.setattr(words, "load", offline)
    assert lab() and "No network." in capsys.readouterr().err
    assert lab("--vectors", "google-news") is None
