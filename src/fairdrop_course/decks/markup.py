"""Markdown, maths, pictures and printed text as HTML that needs no other file, and nothing from the network."""

import base64
import html
import mimetypes
import re
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import mistune
from latex2mathml.converter import convert
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

from ..reading import text_of

PICTURES = ("image/png", "image/jpeg", "image/gif", "image/svg+xml")
_PICTURE_ADDRESS = re.compile(r"""(<img\b[^>]*?\bsrc=["'])([^"']+)""")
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


class _Renderer(IPythonRenderer):
    """Jupyter's Markdown, with its maths as MathML."""

    # nbconvert's colours need a style sheet, and it finds fewer pictures than `with_pictures` does.
    block_code = mistune.HTMLRenderer.block_code
    image = mistune.HTMLRenderer.image

    def inline_math(self, body: str) -> str:
        return _mathml(body, "inline") or super().inline_math(body)

    def block_math(self, body: str) -> str:
        return _mathml(body, "block") or super().block_math(body)

    def latex_environment(self, name: str, body: str) -> str:
        return _mathml(rf"\begin{{{name}}}{body}\end{{{name}}}", "block") or super().latex_environment(name, body)


_markdown = MarkdownWithMath(_Renderer(escape=False, exclude_anchor_links=True))
_markdown.inline.register("wide_emphasis", _WIDE_EMPHASIS, _emphasise, before="emphasis")


def to_html(text: str) -> str:
    return _markdown.render(text)


def listing(text: str, kind: str = "code") -> str:
    """Fixed-width text, as large as fits 1,110 by 420 pixels. A letter is 0.61 of the size wide, a line 1.4 high."""
    if not text:
        return ""
    lines = text.split("\n")
    letters = max(1, *map(len, lines))
    size = max(10, min(30, 1110 / (0.61 * letters), 420 / (1.4 * len(lines))))
    return f'<pre style="font-size: {int(size)}px; --letters: {letters}" class="{kind}">{html.escape(text)}</pre>'


def picture_address(data: dict[str, Any]) -> str | None:
    """The picture in an output or an attachment, if there is one, as an address that holds it."""
    kind = next((kind for kind in PICTURES if kind in data), None)
    if kind is None:
        return None
    content = text_of(data[kind])
    if content.lstrip().startswith("<"):  # a drawing is stored as it is, and other pictures in base 64
        content = base64.b64encode(content.encode()).decode()
    return f"data:{kind};base64,{''.join(content.split())}"


def with_pictures(page: str, attachments: dict[str, Any], folder: Path) -> str:
    """Put into `page` the pictures that it takes from its cell's attachments, or from files."""

    def embed(match: re.Match[str]) -> str:
        name = unquote(html.unescape(match[2]))
        kind = mimetypes.guess_type(name)[0]
        if name.startswith("attachment:"):
            return match[1] + (picture_address(attachments.get(name.removeprefix("attachment:"), {})) or match[2])
        if kind in PICTURES and not name.startswith("data:") and (folder / name).is_file():
            return f"{match[1]}data:{kind};base64,{base64.b64encode((folder / name).read_bytes()).decode()}"
        return match[0]

    return _PICTURE_ADDRESS.sub(embed, page)
