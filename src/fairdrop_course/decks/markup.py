"""Markdown, maths, pictures and printed text as HTML that needs no other file, and nothing from the network."""

import base64
import html
import mimetypes
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import mistune
from latex2mathml.converter import convert
from nbconvert.filters.ansi import ansi2html, strip_ansi

from fairdrop.notes import note

from ..reading import text_of
from .sanitizing import sanitized, strays_as_text

# As in JupyterLab, a numbered mark stands in for each formula while the Markdown is read.
_MARK = re.compile(r"@@(\d+)@@")
_CODE_OR_MATHS = re.compile(
    r"(?P<code>(?P<fence>```+|~~~+).*?(?P=fence)|(?P<ticks>`+)(?:[^\n]|\n(?!\n))+?(?P=ticks)|\\\$)"
    r"|\$\$(?P<block>.+?)\$\$|\\\\\[(?P<block_too>.+?)\\\\\]"
    r"|(?P<block_environment>\\begin\{(?P<name>[a-z]+\*?)\}.*?\\end\{(?P=name)\})"
    r"|\$(?P<inline>(?:\\.|[^$`\\\n]|\n(?!\n))+)\$|\\\\\((?P<inline_too>.+?)\\\\\)|@@\d+@@",
    re.DOTALL,
)
_CODE_OR_TAG = re.compile(r"(<code\b.*?</code>|<[^<>]*>)", re.DOTALL)
# Markdown wants a space beside emphasis that starts or ends with punctuation, and Japanese has no spaces.
_WIDE = r"[\u3000-\u9fff\uff00-\uffef]"
_WIDE_EMPHASIS = (
    rf"(?P<stars>\*\*?)(?:(?={_WIDE}|[^*\n]*{_WIDE}\*|[^*\n]*\*\*?{_WIDE})|(?<={_WIDE}\*\*))"
    r"(?P<emphasised>[^*\s](?:[^*\n]*[^*\s])?)(?P=stars)(?!\*)"
)


def _emphasise(parser: Any, match: re.Match[str], state: Any) -> int:
    kind = "strong" if match["stars"] == "**" else "emphasis"
    state.append_token({"type": kind, "children": parser(match["emphasised"], state.env)})
    return match.end()


def _mathml(latex: str, display: str) -> str | None:
    """None, if the formula can't be read."""
    # A few commands that MathJax knows and this converter, or MathML itself, does not.
    latex = re.sub(r"\\boxed\{(.*)\}$", r"\1", latex.strip()).replace("{aligned}", "{matrix}")
    latex = latex.replace(r"\operatorname*", r"\operatorname").replace(r"\arg", r"\operatorname{arg}")
    if display == "block":
        latex = re.sub(r"\\(min|max)_", r"\\\1\\limits_", latex)
    latex = re.sub(r"\\(log|cos)\b(?!_)", r"\\,\\\1\\,", latex)
    try:
        mathml = convert(latex, display=display)
    except Exception:  # the converter's errors have no common class
        return None
    return re.sub(r"<mo[^>]*>(&#x0?2016;|&#x0*7C;|&#x0*2F;)</mo>", r"<mi>\1</mi>", mathml)  # these would stretch


def _typeset(formula: re.Match[str]) -> str:
    kind = formula.lastgroup or ""
    mathml = kind and _mathml(formula[kind], kind.partition("_")[0])
    return mathml or html.escape(formula[0])


class _Renderer(mistune.HTMLRenderer):
    def __init__(self, edit_code: Callable[[str], str]) -> None:
        super().__init__(escape=False, allow_harmful_protocols=True)  # `sanitized` sees to both
        self.edit_code = edit_code

    def block_code(self, code: str, info: str | None = None) -> str:
        return super().block_code(self.edit_code(code), info)


def to_html(
    text: str,
    find_picture: Callable[[str], str | None] = str,
    folds: bool = True,
    edit_code: Callable[[str], str] = str,
) -> str:
    """Jupyter's Markdown, with its maths as MathML. `edit_code` gets each block of code, and `sanitized` the rest."""
    formulas: list[re.Match[str]] = []

    def set_aside(found: re.Match[str]) -> str:
        if found["code"]:
            return found[0]
        formulas.append(found)
        return f"@@{len(formulas) - 1}@@"

    def put_back(piece: str, shown: dict[str, str]) -> str:
        return _MARK.sub(lambda mark: shown.get(mark[1], mark[0]), piece)

    markdown = mistune.create_markdown(renderer=_Renderer(edit_code), plugins=["strikethrough", "table", "url"])
    markdown.inline.register("wide_emphasis", _WIDE_EMPHASIS, _emphasise, before="emphasis")
    page = strays_as_text(str(markdown(_CODE_OR_MATHS.sub(set_aside, text))))
    typeset = {str(i): _typeset(formula) for i, formula in enumerate(formulas)}
    as_typed = {str(i): html.escape(formula[0]) for i, formula in enumerate(formulas)}  # inside code or a tag
    pieces = (put_back(piece, as_typed if i % 2 else typeset) for i, piece in enumerate(_CODE_OR_TAG.split(page)))
    return sanitized("".join(pieces), find_picture, folds)


def as_on_a_terminal(text: str) -> str:
    """What is left to see once each backspace and carriage return has acted, as in a progress bar."""
    erased = 1
    while erased:
        text, erased = re.subn("[^\n\b]\b", "", text)
    lines = []
    for line in text.split("\n"):
        shown = ""
        for written in line.split("\r"):
            has_colours = "\x1b" in written + shown  # whose codes take no room, and must not be cut
            shown = (written or shown) if has_colours else written + shown[len(written) :]
        lines.append(shown)
    return "\n".join(lines)


def listing(text: str, kind: str = "code") -> str:
    """Fixed-width text, as large as fits 1,110 by 420 pixels. A letter is 0.61 of the size wide, a line 1.4 high."""
    if not text:
        return ""
    lines = strip_ansi(text).split("\n")
    letters = max(1, *map(len, lines))
    size = max(10, min(30, 1110 / (0.61 * letters), 420 / (1.4 * len(lines))))
    return f'<pre style="font-size: {int(size)}px; --letters: {letters}" class="{kind}">{ansi2html(text)}</pre>'


def picture_address(data: dict[str, Any]) -> str | None:
    """The picture in an output or an attachment, if there is one, as an address that holds it."""
    kind = next((kind for kind in data if kind.startswith("image/")), None)
    if kind is None:
        return None
    content = text_of(data[kind])
    if content.lstrip().startswith("<"):  # a drawing is stored as it is, and other pictures in base 64
        content = base64.b64encode(content.encode()).decode()
    return html.escape(f"data:{kind};base64,{''.join(content.split())}")


def embedded_picture(address: str, attachments: dict[str, Any], folder: Path) -> str | None:
    """An address that holds the picture which a cell takes from its attachments, or from a file."""
    if address.startswith(("data:", "http:", "https:")):
        return address
    name = unquote(address)
    attached = {f"attachment:{unquote(key)}": data for key, data in attachments.items()}
    if found := picture_address(attached.get(name, {})):
        return found
    kind = "image/webp" if name.endswith(".webp") else mimetypes.guess_type(name)[0] or ""  # Python 3.11 lacks it
    if kind.startswith("image/") and (folder / name).is_file():
        return f"data:{kind};base64,{base64.b64encode((folder / name).read_bytes()).decode()}"
    note(f"the picture {name} is missing, so the deck shows only its description.")
    return None
