"""Run a notebook in a new kernel, and have the frames of its widgets drawn there."""

import itertools
import os
import sys
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient
from tqdm import tqdm

from .frames import FRAMES
from .outputs import WIDGET, is_saved_picture

# A frame takes about 8 kB, and a deck should stay under 4 MB.
FRAMES_FOR_A_WIDGET = 200
FRAMES_FOR_A_DECK = 330
_RECORD = """
import pathlib, fairdrop_course.decks.recording
print(fairdrop_course.decks.recording.record({widget_id!r}, pathlib.Path({store!r}), {most}, {title!r}))
"""


class Runner(NotebookClient):
    """A client that shows its progress, and the kernel's: a download's, or that of the frames."""

    store_widget_state = False  # which would keep every frame a second time
    place = 0  # of the cell that is running

    def output(self, outs: list, msg: dict, display_id: str | None, cell_index: int) -> Any:
        if msg["content"].get("name") == "stderr":
            print(msg["content"]["text"], end="", file=sys.stderr, flush=True)
        return super().output(outs, msg, display_id, cell_index)

    def run_all(self, folder: Path, settings: dict[str, str], store: Path | None) -> None:
        """The kernel starts in `folder`, with `settings` in its environment. With no `store`, no frames are drawn."""
        self.reset_execution_trackers()
        with self.setup_kernel(cwd=str(folder), env={**os.environ, **settings}):
            with tqdm(self.nb.cells, "Cells", unit="cell") as cells:
                for self.place, cell in enumerate(cells):
                    self.execute_cell(cell, self.place, execution_count=self.code_cells_executed + 1)
            if store:
                self._record_widgets(store)

    def _record_widgets(self, store: Path) -> None:
        """Each picture that a widget has left gets the name of the widget's frames."""
        outputs = [output for cell in self.nb.cells for output in cell.get("outputs", [])]
        pictures: dict[str, list[Any]] = {}  # by the widget's id, since one widget may be shown twice
        for view, picture in itertools.pairwise(outputs):
            if is_saved_picture(picture):
                pictures.setdefault(view.data[WIDGET]["model_id"], []).append(picture)
        for number, widget_id in enumerate(pictures, 1):
            most = min(FRAMES_FOR_A_WIDGET, FRAMES_FOR_A_DECK // len(pictures))
            title = f"Widget {number} of {len(pictures)}"
            name = self._printed_by(_RECORD.format(widget_id=widget_id, store=str(store), most=most, title=title))
            for picture in pictures[widget_id]:
                picture.metadata[FRAMES] = name

    def _printed_by(self, code: str) -> str:
        """The last word that it prints. A presenter's own widget may print too."""
        self.nb.cells.append(nbformat.v4.new_code_cell(code))
        self.execute_cell(self.nb.cells[-1], len(self.nb.cells) - 1)
        outputs = self.nb.cells.pop().outputs
        return "".join(output.text for output in outputs if output.get("name") == "stdout").split()[-1]
