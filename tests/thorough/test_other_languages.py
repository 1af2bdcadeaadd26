"""Chapters 02 to 06 on vectors of another language."""

import pytest
from chapter_files import code_cells, number, read, solutions
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError

from fairdrop import words


@pytest.mark.parametrize("path", solutions()[2:7], ids=number)
def test_another_language_stops_in_the_first_cell_and_points_to_the_audit(path, paper, tmp_path, monkeypatch):
    names = ["she", "he", *(f"語{i}" for i in range(498))]  # any large vocabulary holds a little English
    words.save_vectors(words.Embedding(names, paper.vectors[:500]), tmp_path / "mine.bin")
    monkeypatch.setenv("FAIRDROP_VECTORS", str(tmp_path / "mine.bin"))
    notebook = read(path)
    with pytest.raises(CellExecutionError):
        NotebookClient(notebook).execute()
    (stop,) = code_cells(notebook)[0].outputs
    assert stop.traceback == [stop.evalue] and "B_audit.ipynb" in stop.evalue and "mine.bin" in stop.evalue
