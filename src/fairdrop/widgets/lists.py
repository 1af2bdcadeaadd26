"""An editable word list that can be saved, loaded, and read from Python."""

import os
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

import ipywidgets as ipw

from .._files import replacing
from .._inputs import InputError
from ..notes import note
from ..words import Embedding, parse_word_sets, parse_words
from ..words.wordfiles import read_list
from .controls import as_html

_ACTIONS = ("Save", "Load", "Undo")


def as_text(sets: Iterable[Sequence[str]]) -> str:
    return "\n".join(", ".join(members) for members in sets)


def typed_sets(emb: Embedding, text: str) -> list[tuple[str, ...]]:
    return emb.known_sets(parse_word_sets(text))


def typed_words(emb: Embedding, text: str) -> list[str]:
    """The known words of a typed list. Spaces join a phrase if the vocabulary has it, else they separate."""
    entries = []
    for entry in parse_words(text):
        if len(entry.split()) > 1 and emb.lookup(entry) is None:
            note(f"{entry!r} is not a phrase in these vectors, so it is read as separate words.")
            entries += entry.split()
        else:
            entries.append(entry)
    return emb.known(entries)


class ListBox(ipw.Textarea):
    """A text box under a heading, with a file name and buttons below it. `framed` is what to show."""

    value: str

    def __init__(self, heading: str, text: str, file: str, read: Callable[[str], list]) -> None:
        super().__init__(text, rows=6, continuous_update=False, layout={"width": "98%"})
        self._heading = heading
        self._read = read
        self._replaced = ""  # the text that Undo brings back
        self._on_disk: dict[Path, bytes] = {}  # what this box last wrote to, or read from, each file
        self.file = ipw.Text(file, layout={"flex": "1 1 0", "width": "auto"})
        self.status = ipw.HTML()
        self.buttons = {name: ipw.Button(description=name, layout={"width": "4.8em"}) for name in _ACTIONS}
        self.buttons["Undo"].layout.display = "none"
        self.buttons["Undo"].on_click(lambda _: self._undo())
        self.buttons["Save"].on_click(lambda _: self._attempt(self._save))
        self.buttons["Load"].on_click(lambda _: self._attempt(self._load))
        row = ipw.HBox([self.file, *self.buttons.values()])
        self.framed = ipw.VBox(
            [ipw.Label(heading), self, row, self.status], layout={"flex": "1 1 30%", "min_width": "16em"}
        )

    def read(self) -> list[Any]:
        """The words, or sets of words, in the vocabulary's spelling."""
        try:
            return self._read(self.value)
        except InputError as error:
            raise InputError(f"{self._heading}: {error}") from None

    def _attempt(self, action: Callable[[Path], str]) -> None:
        try:
            if not self.file.value.strip():
                raise InputError("Type a file name first.")
            self.status.value = as_html(action(Path(self.file.value.strip()).expanduser()))
        except (OSError, ValueError, RuntimeError) as error:
            self.status.value = as_html(str(error), problem=True)

    def _save(self, path: Path) -> str:
        content = self.value.encode()
        if os.path.lexists(path) and path.read_bytes() not in (content, self._on_disk.get(path)):
            raise FileExistsError(f"{path} already holds something else. Choose another name, or load it first.")
        with replacing(path) as scratch:
            scratch.write_bytes(content)
        self._on_disk[path] = content
        return f"Saved {path}."

    def _load(self, path: Path) -> str:
        read_list(path, parse_words)  # an unreadable file must not replace what is typed
        text = read_list(path, str)
        self._on_disk[path] = path.read_bytes()
        if text != self.value:
            self._replace(text)
        return f"Loaded {path}."

    def _replace(self, text: str) -> None:
        self._replaced = self.value
        self.value = text
        self.buttons["Undo"].layout.display = None

    def _undo(self) -> None:
        self._replace(self._replaced)
        self.status.value = as_html("Put back the earlier list. Undo again to reverse that.")


def sets_box(emb: Embedding, heading: str, sets: Iterable[Sequence[str]], file: str) -> ListBox:
    return ListBox(heading, as_text(sets), file, lambda text: typed_sets(emb, text))


def words_box(emb: Embedding, heading: str, text: str, file: str) -> ListBox:
    return ListBox(heading, text, file, lambda text: typed_words(emb, text))
