"""Chapters 02 to 06 on vectors that lack their example words."""

import pytest
from chapter_files import code_cells, number, read, solutions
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


@pytest.mark.thorough
@chapters
def test_a_small_vocabulary_runs_to_the_end_and_names_what_it_lacks(path, paper, tmp_path, monkeypatch):
    kept = [word for word in paper.words[:3000] if word not in ABSENT.split()]
    notebook = run(path, words.Embedding(kept, paper[kept][:, :40]), tmp_path, monkeypatch)
    printed = "".join(output.get("text", "") for cell in notebook.cells for output in cell.get("outputs", []))
    assert "these vectors lack" in printed and "Warning" not in printed


@chapters
def test_another_language_stops_in_the_first_cell_and_points_to_the_audit(path, paper, tmp_path, monkeypatch):
    names = ["she", "he", *(f"語{i}" for i in range(498))]  # any large vocabulary holds a little English
    words.save_vectors(words.Embedding(names, paper.vectors[:500]), tmp_path / "mine.bin")
    monkeypatch.setenv("FAIRDROP_VECTORS", str(tmp_path / "mine.bin"))
    notebook = read(path)
    with pytest.raises(CellExecutionError):
        NotebookClient(notebook).execute()
    (stop,) = code_cells(notebook)[0].outputs
    assert stop.traceback == [stop.evalue] and "B_audit.ipynb" in stop.evalue and "mine.bin" in stop.evalue
