"""The checks load a chapter at a time, and an exercise that needs only NumPy is checked with only NumPy."""

import json
import subprocess
import sys

import numpy as np
import pytest

from fairdrop import robust
from fairdrop.exercises.grading import grade
from fairdrop_course import checks
from fairdrop_course.grader.needs import histories, needed_for
from fairdrop_course.manifest import chapters
from fairdrop_course.reading import read_notebook, source
from fairdrop_course.statements import statements_of

ONLY_NUMPY = """
import json, sys

class OnlyNumpy:
    def find_spec(name, path=None, target=None):
        package = name.partition(".")[0]
        if package not in {*sys.stdlib_module_names, "numpy", "fairdrop", "fairdrop_course"}:
            raise ModuleNotFoundError(name)

sys.meta_path.insert(0, OnlyNumpy)
from fairdrop.exercises import check
from fairdrop.exercises.grading import grade
from fairdrop_course import checks

for name, code in json.load(sys.stdin).items():
    namespace = {}
    try:
        exec(code, namespace)
    except ImportError:
        continue
    check(namespace[name])
    exercise = checks.load(name)
    for mistake in [*exercise.mistakes.values(), lambda *args: None]:  # a refusal tries every known mistake
        verdict = grade(mistake[0] if isinstance(mistake, list) else mistake, exercise)
        assert verdict.status == "wrong" and "ModuleNotFound" not in verdict.message, (name, verdict)
"""


def python(code, given=""):
    done = subprocess.run(
        [sys.executable, "-X", "utf8", "-c", code], input=given, capture_output=True, encoding="utf-8"
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def solutions_with_their_imports():
    for chapter in chapters():
        cells = read_notebook(chapter.finished_path)["cells"]
        statements = statements_of([(cell["cell_type"], source(cell)) for cell in cells])
        for name in chapter.exercises:
            needed = needed_for([name], histories(name, statements, [])[0])
            yield name, "\n".join(statement.text for statement in needed)


def test_every_solution_that_needs_only_numpy_is_checked_with_only_numpy():
    assert python(ONLY_NUMPY, json.dumps(dict(solutions_with_their_imports()))).count("✓") >= 54


def test_a_chapters_checks_load_when_they_are_first_needed():
    report = "print(*(name for name in sys.modules if '.checks.' in name), end=';')"
    code = f"import sys\nfrom fairdrop.exercises import exercise\n{report}\n@exercise\ndef neutralize(): ...\n{report}"
    assert python(code) == ";fairdrop_course.checks.ch04_hard_debiasing;"


PACKAGE_VERSIONS = {
    "worst_case_hinge": robust.worst_case_hinge,
    "multiclass_loss": lambda W, b, x, label, K: max(0, 1 - robust.worst_margins(W, b, x[None], [label], K)[0]),
    "deletion_counts": robust.deletion_counts,
    "information_gain": lambda present, y: robust.information_gain(present[:, None], y)[0],
}


@pytest.mark.parametrize("name", PACKAGE_VERSIONS)
def test_the_packages_version_passes_a_check_that_does_not_use_it(name):
    assert grade(PACKAGE_VERSIONS[name], checks.load(name)).status == "correct"


def test_the_stand_in_deletes_at_random_as_the_package_does(hundred_digits):
    X, _ = hundred_digits
    damaged = checks.load("delete_at_random").stand_in(X, 10, np.random.default_rng(0))
    assert np.array_equal(damaged, robust.delete_random(X, 10, np.random.default_rng(0)))
