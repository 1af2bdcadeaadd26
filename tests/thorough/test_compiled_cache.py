"""numba's cache of machine code, tried on a copy of the package in a process of its own."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import fairdrop

pytestmark = pytest.mark.weekly

FIT = """
from fairdrop import robust
from fairdrop.robust._solvers.two_class import _sweep
model = robust.FDROP(K=1, max_iter=50).fit(*robust.label_copy(20, rng=0))
print(round(model.objective_), "cached" if _sweep.stats.cache_hits else "compiled")
"""
GLOVE = """
import numpy as np
from fairdrop import words
print(len(words.train_glove(np.ones((3, 3)), dimensions=2, epochs=4).losses))
"""


@pytest.fixture
def package(tmp_path):
    source = Path(fairdrop.__file__).parent
    return shutil.copytree(source, tmp_path / "fairdrop", ignore=shutil.ignore_patterns("__pycache__"))


def run(code, package, **settings):
    environment = {name: value for name, value in os.environ.items() if name != "NUMBA_CACHE_DIR"}
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=package.parent, env=environment | settings, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


def test_the_cache_serves_until_a_function_in_another_file_changes(package):
    objective, how = run(FIT, package)
    assert how == "compiled" and run(FIT, package) == [objective, "cached"]

    callee = package / "robust" / "_solvers" / "best_deletion.py"
    callee.write_text(callee.read_text("utf-8").replace("- K * z if", "- 1234.5 if"), "utf-8")
    changed, how = run(FIT, package)
    assert how == "compiled" and int(changed) > 1000 > int(objective)


@pytest.mark.skipif(os.name != "posix", reason="Windows does not find its cache folder from these variables.")
def test_with_nowhere_to_write_the_code_is_compiled_each_time(package, tmp_path):
    # Permissions don't stop root, but nobody can make a folder where a file stands.
    for folder in {path.parent for path in package.rglob("*.py")}:
        (folder / "__pycache__").touch()
    (tmp_path / "home").touch()
    _, how, epochs = run(FIT + GLOVE, package, HOME=str(tmp_path / "home"), XDG_CACHE_HOME=str(tmp_path / "home"))
    assert (how, epochs) == ("compiled", "4") and not list(tmp_path.rglob("*.nbi"))
