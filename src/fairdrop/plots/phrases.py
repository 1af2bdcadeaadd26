"""The words of the figures and the sliders, in another language."""

import functools
import re
from collections.abc import Mapping

from matplotlib.figure import Figure
from matplotlib.text import Text

_phrases: dict[re.Pattern[str], str] = {}


def translate(phrases: Mapping[str, str]) -> None:
    """Reword the titles and labels of every figure and slider that is made from now on, as the Japanese talks do.

    Parameters:
        phrases: what to show in place of each whole text. `{}` stands for any part, such as a number, and that part is
            translated in turn. To put the parts in another order, write `{1}` and `{0}`. The first phrase that fits is
            used. A call replaces the phrases of the call before, so `translate({})` brings back the English.

    Example:
        >>> from fairdrop import plots
        >>> plots.translate({"{} jobs lean": "{} Berufe neigen sich"})
        >>> plots.bars(["nurse", "captain"], {"lean": [0.3, -0.2]}, title="2 jobs lean", xlabel="cosine")
        Figure: 2 Berufe neigen sich. Bar chart of cosine for nurse; captain.
        >>> plots.translate({})
    """
    _phrases.clear()
    translated.cache_clear()
    for english, translation in phrases.items():
        pattern = "(.+?)".join(map(re.escape, english.split("{}")))
        _phrases[re.compile(pattern, re.DOTALL)] = translation


@functools.lru_cache(maxsize=1000)  # a slider asks for the same labels at every move
def translated(text: str) -> str:
    for pattern, translation in _phrases.items():
        if found := pattern.fullmatch(text):
            return translation.format(*(part if part == text else translated(part) for part in found.groups()))
    return text


def translate_labels(figure: Figure) -> None:
    if not _phrases:
        return
    for ax in figure.axes:  # the names of bars are written afresh at each drawing, from the axis's own list
        names = [label.get_text() for label in ax.get_yticklabels()]
        if (translations := list(map(translated, names))) != names:
            ax.set_yticks(ax.get_yticks(), translations)
    for label in figure.findobj(Text):
        label.set_text(translated(label.get_text()))
