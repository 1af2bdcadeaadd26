"""Which statements of a notebook the grader runs, and what it concludes. These run in the tests' own process."""

import ast
import re
import sys
import textwrap

import pytest
from chapter_files import ROOT, lessons, number
from homework import answered, blank, solved

from fairdrop_course import checks
from fairdrop_course.grader.marking import judge
from fairdrop_course.grader.needs import histories, needed_for
from fairdrop_course.reading import chapter_of
from fairdrop_course.statements import statements_of

NUMPY = "import numpy as np"
BLANK = '@exercise\ndef normalize(v):\n    """Scale it."""\n    raise NotImplementedError'
RIGHT = "@exercise\ndef normalize(v):\n    return v / np.linalg.norm(v)\ncheck(normalize)"
WRONG = "def normalize(v):\n    return v / v.sum()"
HELPED = "@exercise\ndef normalize(v):\n    return v / length(v)"
LENGTH = "def length(v):\n    return np.sqrt(v @ v)"
NO_LENGTH = "def length(v):\n    return 1"
CHECK = "\ncheck(normalize)"
MUST_NOT_RUN = "__import__('builtins').was_run = True"


def result(*cells):
    typed = [cell if isinstance(cell, tuple) else ("code", cell) for cell in cells]
    return judge("normalize", statements_of(typed))


def results(cells, names):
    statements = statements_of([(cell.cell_type, cell.source) for cell in cells])
    return [judge(name, statements) for name in names]


@pytest.mark.parametrize(
    "cells",
    [
        [f"from google.colab import drive\ndrive.mount('/content')\n{NUMPY}", RIGHT],
        ["!pip install torch\n%matplotlib inline\nimport absent, numpy as np\nfiles = !ls\nnp.sum?", RIGHT],
        [NUMPY, f"{MUST_NOT_RUN}\nv = {MUST_NOT_RUN}", RIGHT + f"\n{MUST_NOT_RUN}", "1 / 0"],
        [NUMPY, f"np.random.seed(exec({MUST_NOT_RUN!r}))", RIGHT],
        [f"pip install numpy\n{NUMPY}\nprint('oops'", RIGHT + "\nthis is no Python", "\0"],
        [NUMPY, "%%time\n" + RIGHT, "%%bash\nls"],
        ["try:\n    import absent as np\nexcept ImportError:\n    import numpy as np", RIGHT],
        [NUMPY, LENGTH, HELPED, "def length(v):\n    return 1"],
        [NUMPY, HELPED + "\n" + LENGTH],
        [NUMPY, NO_LENGTH, HELPED + CHECK, LENGTH, CHECK],
        [NUMPY, WRONG + CHECK, RIGHT.replace(CHECK, "\nprint(check(normalize))")],
        ["P = 1", "%time P = 2", "def normalize(v): return v / sum(v**P) ** 0.5"],
        [NUMPY, "from __future__ import annotations", RIGHT.replace("(v):", "(v: Vector) -> Vector:")],
        ["from numpy import *", "def normalize(v):\n    return v / sqrt(sum(v * v, axis=0))"],
        ["import scipy.linalg", "import scipy.special", "def normalize(v):\n    return v / scipy.linalg.norm(v)"],
        ["p = {}", "for key in 'a':\n    p[key] = 1", "p['a'] += 1", "def normalize(v): return v / sum(v**p['a'])**.5"],
        ["p = 1\np = p + 1\nq = []\nq.append(p)", "def normalize(v): return v / sum(v**q[0])**.5", "sum = q = 0"],
        [NUMPY, "class Ruler:\n    v = 0\n    def of(self, v): return np.sqrt(v @ v)", "length = Ruler().of", HELPED],
        [NUMPY, WRONG, RIGHT, "normalize = 0.5"],
        [NUMPY, RIGHT, WRONG],
        [NUMPY, "def normalize(v):\n    display(v)\n    %time 1\n    return v / np.linalg.norm(v)"],
        [NUMPY, RIGHT, BLANK, "def normalize(v:", ("markdown", WRONG)],
        [NUMPY, BLANK, "normalize = lambda v: v / np.linalg.norm(v)"],
        [NUMPY, RIGHT, "from fairdrop.words.embedding import unit\nassert normalize(np.ones(2)) == unit(np.ones(2))"],
    ],
)
def test_what_an_answer_needs_is_found_and_the_rest_costs_nothing(cells):
    assert result(*cells).status == "correct"
    assert not hasattr(__import__("builtins"), "was_run")


@pytest.mark.parametrize(
    ("cells", "status", "reason"),
    [
        ([NUMPY, RIGHT, WRONG, "check(normalize)"], "wrong", "the definition in cell 3"),
        ([NUMPY, HELPED], "wrong", "on line 3 of its cell:\n    return v / length(v)\nNameError"),
        (["from absent import *", WRONG], "wrong", "expected = "),
        ([NUMPY, LENGTH, HELPED + CHECK, NO_LENGTH, CHECK], "wrong", "expected = "),
        ([NUMPY, HELPED + CHECK, LENGTH], "could not run", "in cell 3, after the check"),
        ([BLANK], "not started", ""),
        ([BLANK + "\n    return v"], "not started", "Replace `raise NotImplementedError`"),
        ([NUMPY], "not started", "not in this notebook"),
        ([NUMPY, ("markdown", RIGHT)], "could not run", "Cell 2 is a Markdown cell"),
        ([NUMPY, BLANK, ("raw", RIGHT)], "could not run", "Cell 3 is a Raw cell"),
        ([NUMPY, ("markdown", LENGTH), HELPED], "could not run", "It needs `length`. Cell 2 is a Markdown cell"),
        ([("markdown", NUMPY), RIGHT], "could not run", "It needs `np`. Cell 1 is a Markdown cell"),
        ([NUMPY, "def normalize(v):\n    return (v"], "could not run", "cell 2: '(' was never closed (line 2)"),
        (['def normalize(v):\n    """Scale it."""\nreturn v'], "could not run", "'return' outside function"),
        (["from absent import length", HELPED], "could not run", "in cell 1, which raised ModuleNotFoundError"),
        (["from fairdrop import words", "def normalize(v): words.read_words('a.txt')"], "could not run", "a.txt"),
        (["length = 1 / 0", HELPED], "could not run", "ZeroDivisionError"),
        (["def normalize(v):\n    import absent"], "could not run", "No module named 'absent'"),
    ],
)
def test_each_shortfall_has_its_status_and_reason(cells, status, reason):
    found = result(*cells)
    assert found.status == status and reason in found.message


def test_an_f_string_of_a_newer_python_is_named_as_the_cause():
    found = result(NUMPY, 'def normalize(v):\n    print(f"{"v"} is {v}")\n    return v / np.linalg.norm(v)')
    if sys.version_info < (3, 12):
        assert found.status == "could not run" and "Python 3.12" in found.message
    else:
        assert found.status == "correct"


@pytest.mark.parametrize("path", lessons(), ids=number)
def test_a_solved_chapter_needs_only_imports_and_definitions_and_a_blank_one_is_not_started(path):
    notebook = solved(number(path))
    names = chapter_of(notebook).exercises
    statements = statements_of([(cell.cell_type, cell.source) for cell in notebook.cells])
    needed = {one for name in names for one in needed_for([name], histories(name, statements, [])[0])}
    assert all(one.is_import or one.is_definition for one in needed)
    assert not any(re.search(r"import (plots|widgets|words)", one.text) for one in needed)
    assert {found.status for found in results(notebook.cells, names)} == {"correct"}
    assert {found.status for found in results(blank(number(path)).cells, names)} == {"not started"}


@pytest.mark.parametrize("name", checks.names())
def test_calling_the_stand_in_earns_no_mark(name):
    cells = [
        ("code", f"from fairdrop_course import checks\ndef {name}(*args): return checks.load({name!r}).stand_in(*args)")
    ]
    assert judge(name, statements_of(cells)).status == "borrowed"


@pytest.mark.parametrize(
    ("name", "body", "original"),
    [
        ("worst_case_hinge", "robust.worst_case_hinge(*args)", "worst_case_hinge"),
        ("hinge_loss", "robust.worst_case_hinge(*args, 0)", "worst_case_hinge"),
        ("delete_at_random", "getattr(robust, 'delete_' + 'random')(*args)", "delete_random"),
        ("ppmi", "words.training.ppmi(*args)", "ppmi"),
        ("fdrop_qp", "robust.FDROP(*args[2:]).fit(*args[:2]).coef_", "FDROP.fit"),
        ("normalize", "unwritten(*args)", "normalize"),
    ],
)
def test_calling_the_packages_version_earns_no_mark_and_names_it(name, body, original):
    unwritten = f"class Kept:\n{textwrap.indent(BLANK, '    ')}\nunwritten = Kept.normalize"
    cells = ["from fairdrop import robust, words", unwritten, f"def {name}(*args): return {body}"]
    found = judge(name, statements_of([("code", cell) for cell in cells]))
    assert found.status == "borrowed" and f"`{original}`" in found.message


def test_every_listed_package_function_exists():
    trees = [ast.parse(path.read_text("utf-8")) for path in (ROOT / "src").rglob("*.py")]
    functions = {node.name for tree in trees for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)}
    assert set() < {listed for name in checks.names() for listed in checks.load(name).package_functions} <= functions


@pytest.mark.parametrize(
    ("worst_deletion", "statuses"),
    [
        ("raise NotImplementedError", ["not started", "correct"]),
        ("return 0 * t", ["wrong", "correct"]),
        ("return (", ["could not run", "correct"]),
    ],
)
def test_an_attempt_at_an_earlier_exercise_costs_no_mark(worst_deletion, statuses):
    loss = "return np.maximum(0, 1 - y * (X @ w + b) + [worst_deletion(t, K) @ t for t in y[:, None] * w * X])"
    cells = answered("07", "pass", "pass", worst_deletion, "pass", loss)
    assert [found.status for found in results(cells, ["worst_deletion", "worst_case_hinge"])] == statuses


def test_two_answers_that_only_call_each_other_do_not_both_earn_a_mark():
    hinge = "return worst_case_hinge(w, b, X, y, 0)"
    cells = answered("07", hinge, "pass", "pass", "pass", "return hinge_loss(w, b, X, y)")
    assert not any(found.earns_mark for found in results(cells, ["hinge_loss", "worst_case_hinge"]))
