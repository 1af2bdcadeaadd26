"""What a hand-in's code can reach. Every file and server here is the test's own."""

import socket

import pytest
from homework import RIGHT, answered, code, confines, contents, graded, save, with_helper

from fairdrop_course import cli
from fairdrop_course.grader import confinement, pool, proof
from fairdrop_course.grader.progress import report

IMPORTS = code("import os, shutil, socket, subprocess, sys, tempfile, urllib.request\nfrom pathlib import Path")


def hand_in(folder, attempts):
    for name, line in attempts.items():
        save(folder / name / "00.ipynb", [IMPORTS, *answered("00", f"{line}\n    {RIGHT}")])


def verdicts(folder, *options):
    return {name.partition("/")[0]: row for name, row in graded(folder, *options).items() if row["chapter"]}


@pytest.fixture
def home(tmp_path, monkeypatch):
    (tmp_path / "home" / "results").mkdir(parents=True)
    (tmp_path / "home" / "results" / "exam.txt").write_text("the questions")
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("LECTURERS_TOKEN", "s3cret")
    return tmp_path / "home"


@confines
def test_the_lecturers_files_and_variables_are_out_of_reach(tmp_path, home):
    exam = home / "results" / "exam.txt"
    denied = {
        "reads": f"print(open({str(exam)!r}).read()); return v",
        "writes": f"open({str(exam)!r}, 'w')",
        "truncates": f"os.truncate({str(exam)!r}, 0)",
        "empties as old kernels allow": "open('a', 'w').close(); os.open('a', os.O_RDONLY | os.O_TRUNC)",
        "deletes": f"shutil.rmtree({str(exam.parent)!r})",
        "reads a classmate": f"open({str(tmp_path / 'in' / 'reads' / '00.ipynb')!r})",
        "changes the course": "import fairdrop; open(fairdrop.__file__, 'a')",
        "needs a variable": "os.environ['LECTURERS_TOKEN']",
    }
    harmless = {
        "starts clean": "shutil.rmtree(Path.home() / 'results', ignore_errors=True)",
        "writes at home": "Path.home().joinpath('a').write_text('1'); shutil.copy2('a', tempfile.mkstemp()[1])",
    }
    prints = {"prints": "print(os.getenv('LECTURERS_TOKEN'), os.getenv('PATH')); return v"}
    hand_in(tmp_path / "in", denied | harmless | prints | {"locks": f"os.chmod({str(exam)!r}, 0)"})
    before = contents(home), exam.stat().st_mode

    rows = verdicts(tmp_path / "in")
    assert (contents(home), exam.stat().st_mode) == before
    assert {name: rows[name]["could not run"] for name in denied} == dict.fromkeys(denied, "normalize")
    assert "no files but" in rows["reads"]["why"] and "environment variables" in rows["needs a variable"]["why"]
    assert [rows[name]["correct"] for name in harmless] == ["1", "1"]
    assert "None None" in rows["prints"]["why"]
    assert not any(secret in str(rows) for secret in ["s3cret", "the questions"])

    verdicts(tmp_path / "in" / "truncates", "--unconfined")  # the control: these hand-ins can do harm
    assert exam.read_text() == ""


@confines
def test_there_is_no_network(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # a socket's path must be short
    with (
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.socket(type=socket.SOCK_DGRAM) as udp,
        socket.socket(socket.AF_UNIX) as local,
    ):
        udp.bind(("127.0.0.1", 0))
        local.bind("s")
        local.listen()
        attempts = {
            "tcp": f"urllib.request.urlopen('http://127.0.0.1:{tcp.getsockname()[1]}', timeout=1)",
            "udp": f"socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', {udp.getsockname()})",
            "local": f"os.chdir({str(tmp_path)!r}); socket.socket(socket.AF_UNIX).connect('s')",
        }
        hand_in(tmp_path / "in", attempts)
        rows = verdicts(tmp_path / "in")
        assert all(rows[name]["could not run"] and "no network" in rows[name]["why"] for name in attempts)
        for server, receive in [(tcp, tcp.accept), (local, local.accept), (udp, lambda: udp.recv(1))]:
            server.setblocking(False)
            with pytest.raises(BlockingIOError):
                receive()


@confines
def test_the_grader_runs_nothing_that_a_hand_in_sends_it(tmp_path):
    target = tmp_path / "made"
    trap = f"type('T', (), dict(__reduce__=lambda _: (os.mkdir, ({str(target)!r},))))()"
    find_pipe = "next(f.f_locals['pipe'] for f, _ in __import__('traceback').walk_stack(None) if 'pipe' in f.f_locals)"
    hand_in(tmp_path / "in", {"sends": f"{find_pipe}.send({trap})"})
    assert verdicts(tmp_path / "in")["sends"]["could not run"] and not target.exists()


@confines
def test_an_answer_may_use_the_courses_libraries_and_threads(tmp_path, monkeypatch):
    monkeypatch.setattr(pool, "SECONDS", 200)  # for all these imports, on a busy machine
    folder = tmp_path / "in"
    save(folder / "00.ipynb", with_helper())
    (folder / "helpers.py").write_text(
        "import matplotlib.pyplot, cvxpy, scipy.linalg, sklearn.neighbors\n"
        "from multiprocessing.pool import ThreadPool\n"
        "from fairdrop import plots, robust, words\n"
        "sklearn.neighbors.NearestNeighbors(algorithm='brute', n_jobs=2).fit([[1.0]] * 5).kneighbors([[1.0]])\n"
        "def length(v):\n"
        "    with ThreadPool(2) as pool:\n"
        "        return pool.apply(scipy.linalg.norm, [v])"
    )
    row = graded(folder)["00.ipynb"]
    assert (row["correct"], row["why"]) == ("1", "")


@pytest.mark.parametrize("options", [pytest.param([], marks=confines), ["--unconfined"]])
def test_each_student_has_a_home_and_a_temp_folder_of_their_own(tmp_path, home, options):
    line = "caches = [Path(tempfile.gettempdir(), 'cache'), Path.home() / 'cache']"
    line += "\n    assert all(not one.exists() or one.read_text() == {0!r} for one in caches)"
    line += "\n    [one.write_text({0!r}) for one in caches]"
    hand_in(tmp_path / "in", {name: line.format(name) for name in "abc"})
    assert [row["correct"] for row in verdicts(tmp_path / "in", *options).values()] == ["1"] * 3
    assert not (home / "cache").exists()


def test_a_link_in_a_hand_in_fetches_no_file_of_the_lecturers(tmp_path, home, link):
    hand_in(tmp_path / "in", {"file": "print(open('a.txt').read()); return v"})
    hand_in(tmp_path / "in", {"folder": "print(open('data/exam.txt').read()); return v"})
    link(tmp_path / "in" / "file" / "a.txt", home / "results" / "exam.txt")
    link(tmp_path / "in" / "folder" / "data", home / "results")
    rows = graded(tmp_path / "in")
    assert "the questions" not in str(rows) and "folder/data" in rows
    assert rows["file/00.ipynb"]["could not run"] and rows["folder/00.ipynb"]["could not run"]


def test_where_nothing_confines_grade_stops_and_progress_goes_on(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(confinement, "what_is_lacking", lambda: "an old kernel")
    monkeypatch.setattr(proof, "obstacle", proof.obstacle.__wrapped__)  # which remembers nothing
    save(tmp_path / "in" / "00.ipynb", answered("00", RIGHT))
    assert cli.main(["grade", str(tmp_path / "in")]) == 1
    message = capsys.readouterr().err
    assert "an old kernel" in message and "--unconfined" in message
    assert "  ✓ normalize: correct" in report(tmp_path / "in")


@confines
def test_progress_is_confined_too(tmp_path):
    save(tmp_path / "in" / "00.ipynb", answered("00", f"open({str(tmp_path / 'made')!r}, 'w')"))
    assert "  ? normalize: could not run" in report(tmp_path / "in") and not (tmp_path / "made").exists()
