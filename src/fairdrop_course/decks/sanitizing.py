"""Make a cell's HTML harmless: it runs nothing, and can't reach beyond its own slide."""

import html
import re
from collections.abc import Callable

import nh3

_MATHML = {
    *("math", "menclose", "mfrac", "mi", "mn", "mo", "mover", "mpadded", "mphantom", "mroot", "mrow", "mspace"),
    *("msqrt", "mstyle", "msub", "msubsup", "msup", "mtable", "mtd", "mtext", "mtr", "munder", "munderover"),
}
_MATHML_ATTRIBUTES = {
    *("accent", "columnalign", "columnspacing", "depth", "display", "displaystyle", "fence", "form", "height"),
    *("largeop", "linethickness", "lspace", "mathcolor", "mathsize", "mathvariant", "maxsize", "minsize"),
    *("movablelimits", "notation", "rowspacing", "rspace", "scriptlevel", "stretchy", "width"),
}
_TAGS = (nh3.ALLOWED_TAGS | _MATHML | {"font", "tfoot"}) - {"footer"}  # the deck has a footer of its own
_ATTRIBUTES = {
    **nh3.ALLOWED_ATTRIBUTES,
    **dict.fromkeys(_MATHML, _MATHML_ATTRIBUTES),
    "*": {"align", "lang", "style", "title"},
    "details": {"open"},
    "font": {"color"},
}
_STYLES = {"background-color", "color", "font-size", "font-style", "font-weight", "text-align", "width"}
_TAG_START = re.compile(r"</?([a-zA-Z][^\s/<>]*)")


def strays_as_text(page: str) -> str:
    """Escape what only looks like a tag, as in "the <unk> token" or "a<b and b>c". `sanitized` would delete it."""

    def escape(start: re.Match[str]) -> str:
        name = start[1].lower()
        needs_its_end = len(name) == 1 or name == "style"
        is_tag = name in {*_TAGS, "style"} and (not needs_its_end or f"</{name}>" in page.lower())
        return start[0] if is_tag else html.escape(start[0])

    return _TAG_START.sub(escape, page)


def sanitized(page: str, find_picture: Callable[[str], str | None] = str, folds: bool = True) -> str:
    """`find_picture` turns each picture's address into the one to use. Without `folds`, each `<details>` goes whole."""

    def checked(tag: str, attribute: str, value: str) -> str | None:
        if (tag, attribute) == ("img", "src"):
            return find_picture(value)
        is_link_to_data = attribute == "href" and re.sub(r"[\x00-\x20]", "", value).lower().startswith("data:")
        return None if is_link_to_data else value

    dropped = {"script", "style"} if folds else {"script", "style", "details"}
    return nh3.clean(
        page,
        tags=_TAGS - dropped,
        clean_content_tags=dropped,
        attributes={tag: names for tag, names in _ATTRIBUTES.items() if tag not in dropped},
        attribute_filter=checked,
        url_schemes={"attachment", "data", "http", "https", "mailto"},
        filter_style_properties=_STYLES,
    )
