"""The chapters on vectors that nbval does not try: an imitated default download, a small vocabulary, and noise."""

import re

import build_notebooks
import claims
import nbformat
import numpy as np
import pytest
from chapter_files import code_cells, number, read, solutions
from homework import solved
from notebook_runs import NEED_NO_VECTORS
from outputs import text_of, verdicts

from fairdrop import words

ABSENT = "king queen nurse doctor grandmother softball football hospital walked cat uncle actress hers cousins Mary"
ON_VECTORS = [
    pytest.param(path, marks=[pytest.mark.weekly] * (number(path) > "05"))
    for path in solutions()
    if not path.name.startswith(NEED_NO_VECTORS)
]


def on_the_loaded_vectors(notebook):
    """Without the stretches of chapters 1 and 6 that run on MiniLM or Austen, whichever vectors are loaded."""
    is_kept = True
    for cell in list(notebook.cells):
        starts_stretch = cell.id == "01-predicting" or "modern = " in cell.source
        is_kept = (is_kept and not starts_stretch) or cell.id == "01-pretrained"
        if not is_kept:
            notebook.cells.remove(cell)
    return notebook


def with_claims(notebook, test="hold"):
    """The same cell objects, each followed by cells that hold it to its claims."""
    cells = []
    for cell in code_cells(notebook):
        cells += [cell, *map(nbformat.v4.new_code_cell, claims.statements(cell.source, test))]
    checked = nbformat.v4.new_notebook(metadata=notebook.metadata)
    checked.cells = cells
    return checked


@pytest.mark.parametrize("path", ON_VECTORS, ids=number)
def test_the_chapter_runs_on_the_default_download(path, default_cache, monkeypatch):
    monkeypatch.setenv("FAIRDROP_CACHE", str(default_cache))
    monkeypatch.setenv("PYTHONPATH", claims.__file__.removesuffix("claims.py"))
    notebook = on_the_loaded_vectors(read(path))
    build_notebooks.run(with_claims(notebook), "")
    shown = [output for cell in code_cells(notebook) for output in cell.outputs]
    assert [output.text for output in shown if output.get("name") == "stderr"] == []
    assert "from google-news" in text_of(shown) and not re.search(r"\bnan\b", text_of(shown))
    for fresh, stored in zip(notebook.cells, on_the_loaded_vectors(read(path)).cells, strict=True):
        if fresh.id == "11-21":
            assert verdicts(fresh.outputs) == verdicts(stored.outputs)


@pytest.mark.parametrize("path", solutions()[2:7], ids=number)
def test_a_small_vocabulary_runs_to_the_end_and_names_what_it_lacks(path, paper, tmp_path):
    kept = [word for word in paper.words[:3000] if word not in ABSENT.split()]
    words.save_vectors(words.Embedding(kept, paper[kept][:, :40]), tmp_path / "mine.bin")
    notebook = on_the_loaded_vectors(read(path))
    build_notebooks.run(notebook, tmp_path / "mine.bin")
    printed = "".join(output.get("text", "") for cell in code_cells(notebook) for output in cell.outputs)
    assert "these vectors lack" in printed and "Warning" not in printed


@pytest.mark.parametrize("chapter", ["00", "02", "03", "04", "05", "06", "11"])
def test_on_vectors_that_mean_nothing_no_title_states_a_false_finding(chapter, paper, lists, tmp_path, monkeypatch):
    kept = [word for word in paper.words if paper.index(word) < 6000 or word in lists.professions]
    noise = words.Embedding(kept, np.random.default_rng(0).standard_normal((len(kept), 40)))
    pairs = [pair for pair in lists.definitional if all(word in noise for word in pair)]
    debiased = words.hard_debias(noise, words.bias_subspace(noise, pairs), equalize=pairs)
    words.save_vectors(debiased, tmp_path / "mine.bin")
    notebook = on_the_loaded_vectors(solved(chapter))
    monkeypatch.setenv("PYTHONPATH", claims.__file__.removesuffix("claims.py"))
    build_notebooks.run(with_claims(notebook, "hold_if_shown"), tmp_path / "mine.bin")
