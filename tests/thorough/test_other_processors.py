"""No stored output may hang on the processor. Here numba, OpenBLAS and NumPy use only their oldest instructions."""

import os
import platform
import subprocess
import sys

import numpy as np
import pytest
from chapter_files import ROOT

from fairdrop import words

pytestmark = pytest.mark.skipif(platform.machine() != "x86_64", reason="The settings name x86 processors.")

FITS = """
import hashlib
from fairdrop import robust

mails = robust.spam()
images, digits = robust.digits()
for K, X, y in [(10, *robust.digit_pair()), (5, mails.X, mails.y), (10, images[::20], digits[::20])]:
    print(hashlib.sha256(robust.FDROP(K, C=0.1).fit(X, y).coef_.tobytes()).hexdigest())
"""


@pytest.fixture(scope="module")
def old_processor(tmp_path_factory):
    return {
        "NUMBA_CPU_NAME": "generic",
        "NUMBA_CPU_FEATURES": "",
        "NUMBA_CACHE_DIR": str(tmp_path_factory.mktemp("compiled")),
        "OPENBLAS_CORETYPE": "Nehalem",
        "NPY_DISABLE_CPU_FEATURES": "X86_V3 X86_V4 AVX512_ICL AVX512_SPR",
    }


def python(*arguments, settings):
    done = subprocess.run(
        [sys.executable, *arguments], env=os.environ | settings, cwd=ROOT, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout[-6000:] + done.stderr[-2000:]
    return done.stdout


def test_fdrop_finds_the_same_weights_to_the_last_bit(old_processor):
    assert python("-c", FITS, settings=old_processor) == python("-c", FITS, settings={})


@pytest.mark.weekly
@pytest.mark.parametrize("number", ["08", "10", "11", "14"])
def test_a_chapter_whose_results_rest_on_a_solver_shows_its_stored_outputs(number, old_processor):
    (path,) = ROOT.glob(f"solutions/{number}_*.ipynb")
    assert " passed" in python("-m", "pytest", "-n0", "-p", "no:cacheprovider", path, settings=old_processor)


def test_inlp_does_not_magnify_the_rounding_by_which_machines_differ(minilm):
    sides = words.leaning_words(minilm, [("synagogue", "church", "mosque"), ("rabbi", "priest", "imam")], n=750)
    rounded = words.Embedding(minilm.words, np.nextafter(minilm.vectors, 1))
    first, second = (words.inlp(emb, sides, rounds=5).vectors for emb in (minilm, rounded))
    assert np.abs(first - second).max() < 1e-5
