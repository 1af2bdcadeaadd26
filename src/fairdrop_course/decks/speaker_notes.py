"""Share out a chapter's prose among its slides, so that each paragraph stands once, under the slide that it is about.

A slide's notes are a stretch of the chapter's paragraphs, so it is enough to say where each stretch starts.
"""

import re
from collections.abc import Sequence

_PARAGRAPH = re.compile(r"(?:<details\b.*?</details>|```.*?```|[^\n]|\n(?!\n))+", re.DOTALL | re.IGNORECASE)
_LEADS_TO_CODE = ("#", "**Exercise", "**How to read it", "**Predict first")


def paragraphs(text: str) -> list[str]:
    """A fold, or a block of code, is one paragraph."""
    return [found.strip() for found in _PARAGRAPH.findall(text) if found.strip()]


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.lower()))


def starts_in(prose: Sequence[str], slides: Sequence[str]) -> list[int]:
    """Where the notes start for each of the `slides` that sum up one cell of `prose`.

    What comes before the cell's first heading remarks on the last result, and so does a fold at its very start.
    Those belong to an earlier slide. A further slide gets the section, or the paragraph, that is most like it.
    """
    headings = [i for i, paragraph in enumerate(prose) if paragraph.startswith("#")]
    starts = headings[:1] or [int(prose[0].startswith("<details>")) if prose else 0]
    for slide in slides[1:]:
        wanted = _words(slide)
        title = slide.partition("\n")[0]
        likeness = {
            i: (paragraph == title, len(wanted & _words(paragraph)) / len(wanted | _words(paragraph)))
            for i, paragraph in enumerate(prose)
            if i > starts[-1]
        }
        best = max(likeness, key=likeness.__getitem__, default=len(prose))
        if best - 1 in likeness and best not in headings and prose[best - 1].endswith((":", ",")):
            best -= 1
        starts.append(max((i for i in headings if starts[-1] < i <= best), default=best))
    return starts


def lead_up(notes: Sequence[str], is_needed: bool) -> int:
    """How many paragraphs at the end of a slide's `notes` introduce the code that comes next.

    If the code has no other notes, it `is_needed` and gets at least one. The slide always keeps some prose.
    """
    first_prose = next((i for i, paragraph in enumerate(notes) if not paragraph.startswith("#")), len(notes))
    movable = range(first_prose + 1, len(notes))
    leads = [i for i in movable if notes[i].startswith(_LEADS_TO_CODE)]
    exercises = [i for i in leads if not notes[i].startswith("#")]
    start = (exercises or leads or (movable[-1:] if is_needed else []) or [len(notes)])[0]
    return len(notes) - start
