"""The controls that widgets share."""

from collections.abc import Iterable, Sequence

import ipywidgets as ipw

from ..notes import note
from ..words import Embedding, parse_word_sets
from ..words.wordfiles import parse_words

_LABEL = {"description_width": "initial"}


def slider(label: str, value: int, low: int, high: int) -> ipw.IntSlider:
    return ipw.IntSlider(value, low, high, description=label, style=_LABEL, continuous_update=False)


def float_slider(label: str, value: float, low: float, high: float, step: float) -> ipw.FloatSlider:
    return ipw.FloatSlider(
        value, min=low, max=high, step=step, description=label, style=_LABEL, continuous_update=False
    )


def choice_slider(label: str, value: float, options: Sequence[float]) -> ipw.SelectionSlider:
    named = [(f"{option:,}", option) for option in options]
    return ipw.SelectionSlider(options=named, value=value, description=label, style=_LABEL, continuous_update=False)


def menu(label: str, options: Iterable[str]) -> ipw.Dropdown:
    return ipw.Dropdown(options=list(options), description=label, style=_LABEL)


def word_box(label: str, value: str) -> ipw.Text:
    return ipw.Text(value, description=label, style=_LABEL, continuous_update=False, layout={"width": "15em"})


def typed_word(emb: Embedding, typed: str) -> str:
    """The vocabulary's form of a typed word. An unknown one raises, with near spellings."""
    if not typed.strip():
        raise ValueError("Type a word in each box, then press Enter.")
    if emb.lookup(typed) is None:
        emb.index(typed.strip())
    return emb.known([typed.strip()])[0]


def as_text(items: Iterable[str | Sequence[str]]) -> str:
    """Sets one to a line, or single words separated by commas."""
    items = list(items)
    if all(isinstance(item, str) for item in items):
        return ", ".join(map(str, items))
    return "\n".join(", ".join(members) for members in items)


class ListBox(ipw.Textarea):
    """An editable word list under a heading. `framed` is what to show."""

    def __init__(self, heading: str, items: Iterable[str | Sequence[str]]) -> None:
        super().__init__(as_text(items), rows=7, continuous_update=False, layout={"width": "98%"})
        self.heading = heading
        self.framed = ipw.VBox([ipw.Label(heading), self], layout={"flex": "1 1 30%", "min_width": "16em"})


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
