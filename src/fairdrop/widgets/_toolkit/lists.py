"""An editable word list that can be saved, loaded, and read from Python."""

import itertools
import os
import shutil
import warnings
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import ipywidgets as ipw

from ..._files import replacing
from ..._inputs import InputError
from ...words import Embedding
from ...words._loading.wordfiles import list_bytes, parse_cells, read_list
from ...words._typed import read_box, typed_sets, typed_words
from .backlog import Backlog
from .controls import as_html, button

_LIST_SUFFIXES = (".txt", ".csv", ".tsv", ".json")


def as_text(sets: Iterable[Sequence[str]]) -> str:
    return "\n".join(", ".join(members) for members in sets)


class ListBox(ipw.Textarea):
    """A text box under a heading, with a file name and buttons below it. `framed` is what to show."""

    value: str
    is_being_typed_in = False

    def __init__(self, heading: str, text: str, file: str, read: Callable[[str], list]) -> None:
        super().__init__(text, rows=4, layout={"width": "98%"})
        self.backlog = Backlog()
        self.heading = heading
        self._read = read
        self._on_disk: tuple[Path, bytes] | None = None  # the file that this list is a version of, as last seen
        self.file = ipw.Text(file, layout={"flex": "1 1 0", "width": "auto", "min_width": "5em"})
        self.status = ipw.HTML()
        self.buttons = {label: button(label) for label in ("Save", "Load", "Replace")}
        self.buttons["Save"].on_click(lambda _: self._request(self._save))
        self.buttons["Load"].on_click(lambda _: self._request(self._load))
        self.buttons["Replace"].on_click(lambda _: self._request(self._replace))
        for control in (self, self.file):
            control.observe(lambda _: self._clear_status(), "value")
        self._clear_status()
        row = ipw.HBox([self.file, *self.buttons.values()], layout={"flex_flow": "row wrap", "width": "99%"})
        title = ipw.Label(heading, layout={"height": "24px", "margin": "0 2px"})
        self.framed = ipw.VBox([title, self, row, self.status], layout={"flex": "1 1 30%", "min_width": "16em"})

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """ipywidgets calls this with each change from the browser, and for no other."""
        self.is_being_typed_in = True
        try:
            super().set_state(sync_data)
        finally:
            self.is_being_typed_in = False

    def read(self) -> list[Any]:
        """The words, or sets of words, in the vocabulary's spelling. Notes and errors name this box."""
        return read_box(self.heading, self._read, self.value)

    def forget_file(self) -> None:
        """The box is about to hold another list, which Save must not write over this one's file."""
        self._on_disk = None

    def _clear_status(self) -> None:
        self.status.value = ""
        self._refused: tuple[Path, bytes] | None = None  # the file that Replace may write over
        self.buttons["Replace"].layout.display = "none"

    def _request(self, action: Callable[[Path], str]) -> None:
        def attempt() -> None:
            try:
                if not self.file.value.strip():
                    raise InputError("Type a file name first.")
                message = action(Path(self.file.value.strip()).expanduser())
                self._clear_status()
                self.status.value = as_html(message)
            except (OSError, ValueError, RuntimeError) as error:
                self.status.value = as_html(str(error), problem=True)

        self.backlog.add(attempt)

    def _save(self, path: Path) -> str:
        try:
            parse_cells(self.value)
        except InputError as error:
            raise InputError(f"Not saved, because it could not be loaded again. {error}") from None
        content = self.value.encode()
        if os.path.lexists(path):
            self._check_replaceable(path, content)
        with replacing(path) as scratch:
            scratch.write_bytes(content)
        self._on_disk = (path, content)
        return f"Saved {path}."

    def _check_replaceable(self, path: Path, content: bytes) -> None:
        there = list_bytes(path)
        if there == content or (path, there) == self._on_disk:
            return
        if not self._is_list(path):
            raise FileExistsError(f"Not saved: {path} already holds something else. Choose another name.")
        self._refused = (path, there)
        self.buttons["Replace"].layout.display = None
        raise FileExistsError(f"Not saved: {path} already holds something else. Choose another name, or press Replace.")

    def _is_list(self, path: Path) -> bool:
        """Almost any text can be read as words, so the file's name must say so too."""
        with suppress(InputError), warnings.catch_warnings(action="ignore"):
            read_list(path, parse_cells)
            return path.resolve().suffix.lower() in _LIST_SUFFIXES
        return False

    def _replace(self, path: Path) -> str:
        """A .txt file may be prose, and not a list, so its old text is kept beside it."""
        if self._refused is None:
            return self._save(path)
        copies = (path.with_stem(f"{path.stem}.replaced-{number}") for number in itertools.count(1))
        copy = next(copy for copy in copies if not os.path.lexists(copy))
        shutil.copy(path, copy)
        self._on_disk = self._refused
        return f"{self._save(path)} What it held is now in {copy.name}."

    def _load(self, path: Path) -> str:
        read_list(path, parse_cells)  # an unreadable file must not replace what is typed
        self.value = read_list(path, str)
        self._on_disk = (path, path.read_bytes())
        return f"Loaded {path}."


def sets_box(emb: Embedding, heading: str, text: str, file: str) -> ListBox:
    return ListBox(heading, text, file, lambda text: typed_sets(emb, text))


def words_box(emb: Embedding, heading: str, text: str, file: str) -> ListBox:
    return ListBox(heading, text, file, lambda text: typed_words(emb, text))
