"""Name the characters that an input method or a tablet puts into code, which look like Python's and are not."""

import re
import unicodedata
from collections.abc import Iterator

_LONG_VOWEL = "\N{KATAKANA-HIRAGANA PROLONGED SOUND MARK}"  # what a Japanese keyboard's minus key gives
_TEXT_OR_STRANGER = re.compile(
    "|".join(
        [
            r"#[^\n]*",
            r"(?P<long>'''|\"\"\")(?:\\.|[^\\])*?(?P=long)",
            r"(?P<short>['\"])(?:\\.|[^\\\n])*?(?P=short)",
            rf"[\u3041-\u30fa]{_LONG_VOWEL}+",  # in a Japanese name
            r"(?P<stranger>[^\x00-\x7f])",
        ]
    ),
    re.DOTALL,
)
# Unicode itself knows the plain forms of full-width characters and of spaces.
_STAND_FOR = {
    "'": "\u2018\u2019\u201a\u2032\u00b4",
    '"': "\u201c\u201d\u201e\u2033\u00ab\u00bb",
    "-": f"\u2010\u2011\u2012\u2013\u2014\u2212{_LONG_VOWEL}",
    "*": "\u00d7\u2217",
    "/": "\u00f7\u30fb",
    ",": "\u3001",
    ".": "\u3002",
    "[": "\u300c\u3010",
    "]": "\u300d\u3011",
    "<=": "\u2264\u2266",
    ">=": "\u2265\u2267",
    "!=": "\u2260",
    "**2": "\u00b2",
}
_PLAIN = {stranger: plain for plain, strangers in _STAND_FOR.items() for stranger in strangers}


def _advice(character: str) -> str:
    plain = _PLAIN.get(character, unicodedata.normalize("NFKC", character))
    if plain == " ":
        return " Type an ordinary space instead."
    if plain.isascii():
        return f" Type `{plain}` instead."
    return " It is invisible: delete it." if unicodedata.category(character) == "Cf" else ""


def strange_characters(code: str) -> Iterator[str]:
    """A sentence for each that stands outside the strings and comments. A name may be in any alphabet."""
    for found in _TEXT_OR_STRANGER.finditer(code):
        character = found["stranger"]
        if character and (character in _PLAIN or not (character.isidentifier() or _is_accent(character))):
            above = code[: found.start()].split("\n")
            name = unicodedata.name(character, f"U+{ord(character):04X}")
            yield f"Line {len(above)}, column {len(above[-1]) + 1} has the character {name}.{_advice(character)}"


def _is_accent(character: str) -> bool:
    return unicodedata.category(character) in ("Mn", "Mc")
