"""What the site's search looks through: the prose of each built page, in passages. site/scripts/search.js ranks it."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element

from bs4 import BeautifulSoup, Tag
from latex2mathml.converter import convert_to_element

from fairdrop_course.manifest import chapters

# Folds would give answers away, and the rest is not prose, or is the same on every page.
LEFT_OUT = "details, pre, script, div.math, .player, .headerlink, .buttons, .aside, .progress, .word-lists"
PASSAGES = "section[id], .exercise, dl.py"
_JOINS = {"msub": "_", "munder": "_", "msup": "^", "mfrac": "/"}


def _plain_maths(element: Element) -> str:
    """A formula's MathML, as one might type it."""
    parts = [_plain_maths(child) for child in element]
    if element.tag == "msqrt":
        return f"√({''.join(parts)})"
    if element.tag in _JOINS:
        joined = _JOINS[element.tag].join(part if part.isalnum() or len(part) == 1 else f"({part})" for part in parts)
        return f"({joined})" if element.tag == "mfrac" else joined
    text = re.sub(r"&#x(\w+);", lambda code: chr(int(code[1], 16)), element.text or "")
    return "".join(parts) or re.sub(r"([=<>≤≥])", r" \1 ", text.lstrip("\\"))


def _is_only_links(block: Tag) -> bool:
    return not any(re.search(r"\w", text) for text in block.strings if not text.find_parent("a"))


def _paragraphs(passage: Tag) -> list[str]:
    """A table's row counts as one."""
    for row in passage.select("tr"):
        row.string = " · ".join(filter(None, (cell.get_text().strip() for cell in row.select("td"))))
    texts = (" ".join(block.get_text().split()) for block in passage.select("p, tr") if not _is_only_links(block))
    return list(filter(None, texts))


def _anchor_and_heading(passage: Tag) -> tuple[str, str]:
    if passage.name == "section":
        return passage["id"], passage.find(re.compile(r"^h\d")).get_text()
    if passage.name == "dl":
        return passage.dt.get("id", ""), passage.dt.get("id", "").removeprefix("fairdrop.")
    return passage["id"], passage["id"].replace("exercise-", "Exercise: ")


def _passages(html: str, page: str) -> Iterator[dict[str, object]]:
    article = BeautifulSoup(html[html.index("<article") : html.rindex("</article>")], "html.parser")
    for part in article.select(LEFT_OUT):
        part.extract()
    for formula in article.select("span.math"):
        formula.string = _plain_maths(convert_to_element(formula.get_text()[2:-2]))
    title = article.h1.get_text()
    number = next((chapter.number for chapter in chapters() if page == f"chapters/{chapter.name}.html"), None)
    for passage in reversed(article.select(PASSAGES)):  # the inner ones first, so that no text counts twice
        is_top = passage.h1 is not None
        anchor, heading = _anchor_and_heading(passage)
        yield {
            "address": page if is_top else f"{page}#{anchor}",
            "page": title,
            "heading": heading,
            "label": f"chapter {number}" if number and is_top else "",
            "paragraphs": _paragraphs(passage.extract()),
        }


def write_passages(site: Path, pages: list[str]) -> None:
    """As a script, which a page may load even from a folder."""
    passages = [passage for page in pages for passage in _passages((site / page).read_text("utf-8"), page)]
    script = f"window.fairdropPassages = {json.dumps(passages, ensure_ascii=False)};"
    (site / "_static" / "passages.js").write_text(script, encoding="utf-8")
