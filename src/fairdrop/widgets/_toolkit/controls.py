"""The controls that widgets share.

Sliders redraw during a drag. Nothing queues up, since Jupyter holds back all but the latest value while it waits.
"""

import html
from collections.abc import Iterable, Sequence

import ipywidgets as ipw

from ..._inputs import InputError
from ...words import Embedding

_LABEL = {"description_width": "initial"}
_LONG = {"width": "33em"}  # two to a row, with room for each step


def slider(label: str, value: int, low: int, high: int) -> ipw.IntSlider:
    return ipw.IntSlider(value, low, high, description=label, style=_LABEL, layout=_LONG)


def float_slider(label: str, value: float, low: float, high: float, step: float) -> ipw.FloatSlider:
    return ipw.FloatSlider(value, min=low, max=high, step=step, description=label, style=_LABEL, layout=_LONG)


def choice_slider(label: str, value: float, options: Sequence[float | str]) -> ipw.SelectionSlider:
    named = [(option if isinstance(option, str) else f"{option:,}", option) for option in options]
    return ipw.SelectionSlider(options=named, value=value, description=label, style=_LABEL, layout=_LONG)


def menu(label: str, options: Iterable[str]) -> ipw.Dropdown:
    return ipw.Dropdown(options=list(options), description=label, style=_LABEL)


def button(label: str) -> ipw.Button:
    return ipw.Button(description=label, layout={"width": "auto", "flex": "0 0 auto"})  # never too narrow to read


def style_sheet(rules: str) -> ipw.HTML:
    """CSS that holds for as long as this widget, which takes up no room, is on the page."""
    return ipw.HTML(f"<style>{rules}</style>", layout={"display": "none"})


def word_box(label: str, value: str, width: str = "15em") -> ipw.Text:
    return ipw.Text(value, description=label, style=_LABEL, continuous_update=False, layout={"width": width})


def sentence_box(label: str, value: str) -> ipw.Text:
    return word_box(label, value, width="98%")


def typed_word(emb: Embedding, typed: str) -> str:
    """The vocabulary's form of a typed word. An unknown one raises, with near spellings."""
    if not typed.strip():
        raise InputError("Type a word in each box, then press Enter.")
    if emb.lookup(typed) is None:
        emb.index(typed.strip())  # raises
    return emb.known([typed.strip()])[0]


def as_html(text: str, problem: bool = False) -> str:
    """A line of a widget's message. Inside <code>, MathJax leaves a typed $ alone."""
    if not text:
        return ""
    style = "display:block; font:inherit; line-height:1.4; white-space:normal; background:none; padding:0"
    content = f"<b>⚠ {html.escape(text)}</b>" if problem else html.escape(text)
    return f'<code role="status" style="{style}">{content}</code>'
