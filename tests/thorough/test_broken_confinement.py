"""A failure of the grader's own is never a student's."""

import errno
import sys

import pytest
from homework import RIGHT, answered, code, confines, graded, save, solved

from fairdrop_course import cli
from fairdrop_course.grader import pool, proof
from fairdrop_course.grader.progress import report

NEIGHBOURS = """def neighbours(vectors, i, n):
    from sklearn.neighbors import NearestNeighbors
    rows = NearestNeighbors(n_neighbors=n + 1).fit(vectors).kneighbors(vectors[[i]])[1][0]
    return rows[rows != i][:n]
check(neighbours)"""


def break_confinement(monkeypatch, code):
    """Each supervisor runs `code` first."""
    start = "import runpy; runpy.run_module('fairdrop_course.grader.supervisor', run_name='__main__')"
    monkeypatch.setattr(pool, "_COMMAND", [sys.executable, "-c", f"{code}\n{start}"])
    monkeypatch.setattr(proof, "obstacle", proof.obstacle.__wrapped__)


@confines
def test_where_the_kernel_refuses_to_confine_grade_stops_and_progress_goes_on(tmp_path, monkeypatch, capsys):
    refuse = f"rules.add_rule(s.ERRNO({errno.EPERM}), 'landlock_restrict_self')"
    break_confinement(monkeypatch, f"import pyseccomp as s; rules = s.SyscallFilter(s.ALLOW); {refuse}; rules.load()")
    save(tmp_path / "in" / "00.ipynb", answered("00", RIGHT))
    assert cli.main(["grade", str(tmp_path / "in"), "--csv", str(tmp_path / "grades.csv")]) == 1
    assert "not permitted" in capsys.readouterr().err and not (tmp_path / "grades.csv").exists()
    assert "  ✓ normalize: correct" in report(tmp_path / "in")


@confines
@pytest.mark.parametrize(
    ("sabotage", "cause"),
    [
        ("import nono_py; nono_py.apply_seccomp = id", "PermissionError not raised"),
        ("from fairdrop_course.grader import confinement; confinement._LOADED_LIBRARIES = '/dev/null'", "self/maps"),
    ],
)
def test_the_proof_notices_a_confinement_that_is_too_loose_or_too_tight(monkeypatch, sabotage, cause):
    break_confinement(monkeypatch, sabotage)
    assert cause in proof.obstacle()


@confines
def test_a_mark_does_not_depend_on_what_was_graded_before(tmp_path, monkeypatch):
    monkeypatch.setattr(pool, "_MOST_AT_ONCE", 1)
    monkeypatch.setattr(pool, "SECONDS", 200)  # for the import, on a busy machine
    for name, cells in {"a": [code(NEIGHBOURS)], "b": solved("06").cells, "c": [code(NEIGHBOURS)]}.items():
        save(tmp_path / "in" / name, cells)
    rows = graded(tmp_path / "in")
    assert rows["a"]["correct"] == rows["c"]["correct"] == "1"
