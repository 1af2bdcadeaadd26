"""Chapters 02 to 06 on vectors that lack their example words."""

import pytest
from chapter_files import number, read, solutions
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError

from fairdrop import words

ABSENT = "king queen nurse doctor grandmother softball football hospital walked cat uncle actress hers cousins Mary"
chapters = pytest.mark.parametrize("path", solutions()[2:7], ids=number)


def run(path, emb, tmp_path, monkeypatch):
    words.save_vectors(emb, tmp_path / "mine.bin")
    monkeypatch.setenv("FAIRDROP_VECTORS", str(tmp_path / "mine.bin"))
    notebook = read(path)
    # The rest of chapter 06 runs on MiniLM and Austen, whichever vectors are loaded.
    notebook.cells = notebook.cells[: next((i for i, c in enumerate(notebook.cells) if "modern = " in c.source), None)]
    return NotebookClient(notebook).execute()


@chapters
def test_a_small_vocabulary_runs_to_the_end_and_names_what_it_lacks(path, paper, tmp_path, monkeypatch):
    kept = [word for word in paper.words[:3000] if word not in ABSENT.split()]
    notebook = run(path, words.Embedding(kept, paper[kept][:, :40]), tmp_path, monkeypatch)
    printed = "".join(output.get("text", "") for cell in notebook.cells for output in cell.get("outputs", []))
    assert "these vectors lack" in printed and "Warning" not in printed


@chapters
def test_another_language_stops_with_what_to_edit(path, paper, tmp_path, monkeypatch):
    with pytest.raises(CellExecutionError) as stop:
        run(path, words.Embedding([f"語{i}" for i in range(500)], paper.vectors[:500]), tmp_path, monkeypatch)
    assert stop.value.ename in ("InputError", "UnknownWordError") and "Edit" in stop.value.evalue
