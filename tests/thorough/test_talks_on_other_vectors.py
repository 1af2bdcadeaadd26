"""A presenter's run of the debiasing talk, on vectors that nbval does not try."""

import re

import build_notebooks
import numpy as np
import pytest
from chapter_files import ROOT, code_cells, read
from outputs import text_of

from fairdrop import words
from fairdrop_course.decks.slides import slides_of

ABSENT = "king queen nurse doctor softball receptionist Mary"


def presented(vectors):
    notebook = read(ROOT / "notebooks" / "talk_debiasing.ipynb")
    build_notebooks.run(notebook, vectors)
    shown = [output for cell in code_cells(notebook) for output in cell.outputs]
    assert [output.text for output in shown if output.get("name") == "stderr"] == []
    assert not re.search(r"\bnan\b", text_of(shown))
    return slides_of(notebook, ROOT)


def test_on_the_default_download_both_sliders_stay_live(default_cache, monkeypatch):
    stored = read(ROOT / "solutions" / "talk_debiasing.ipynb")
    if build_notebooks.DRAWN_WITH not in str(stored):
        pytest.skip("Another version of matplotlib drew the frames.")
    monkeypatch.setenv("FAIRDROP_CACHE", str(default_cache))
    assert sum('<figure class="player"' in slide.body for slide in presented("")) == 2


def test_on_a_small_vocabulary_of_noise_it_runs_to_the_end_and_plays_no_frames_of_ours(paper, tmp_path):
    kept = [word for word in paper.words[:4000] if word not in ABSENT.split()]
    noise = np.random.default_rng(0).standard_normal((len(kept), 40))
    words.save_vectors(words.Embedding(kept, noise), tmp_path / "mine.bin")
    slides = presented(tmp_path / "mine.bin")
    assert len(slides) == 19 and not any("<figure" in slide.body for slide in slides)
