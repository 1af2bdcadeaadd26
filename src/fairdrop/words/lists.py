"""The published word lists that ship with the course."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Any, NamedTuple

from ..data import FOLDER


def _read(name: str) -> Any:
    return json.loads((FOLDER / name).read_bytes())


@dataclass(frozen=True)
class GenderLists:
    """What `gender_lists` returns.

    Attributes:
        definitional: the ten pairs that define the direction, female word first.
        equalize: 52 pairs to equalize, in either order.
        specific: 1,441 words to keep as they are.
        seed: the 218 words from which those were learned.
        professions: 320 jobs.
        stereotype: the crowd's rating of each job, from -1 for male to +1 for female.
    """

    definitional: tuple[tuple[str, ...], ...]
    equalize: tuple[tuple[str, ...], ...]
    specific: tuple[str, ...] = field(repr=False)
    seed: tuple[str, ...] = field(repr=False)
    professions: tuple[str, ...] = field(repr=False)
    stereotype: Mapping[str, float] = field(repr=False)

    def gendered(self, vocabulary: Iterable[str]) -> set[str]:
        """The words of `vocabulary` that should differ by gender: listed ones, and those with a capital (names)."""
        listed = {*self.specific, *(word for pair in self.definitional + self.equalize for word in pair)}
        return {word for word in vocabulary if word in listed or word != word.lower()}


def gender_lists() -> GenderLists:
    """Load the word lists that Bolukbasi et al. released.

    Explained in chapter 3, “Two kinds of word”.

    Returns:
        `GenderLists`, with the fields definitional, equalize, specific, seed, professions and stereotype.

    Example:
        >>> from fairdrop import words
        >>> words.gender_lists().definitional[:2]
        (('woman', 'man'), ('girl', 'boy'))
    """
    lists = _read("gender.json")
    return GenderLists(
        definitional=tuple(map(tuple, lists["definitional"])),
        equalize=tuple(map(tuple, lists["equalize"])),
        specific=tuple(lists["specific"]),
        seed=tuple(lists["seed"]),
        professions=tuple(lists["stereotype"]),
        # The release has male as positive. Everywhere in the course, female is.
        stereotype=MappingProxyType({word: 0.0 - score for word, score in lists["stereotype"].items()}),
    )


def share_of_women() -> dict[str, int]:
    """Load employment figures for 40 US occupations (Bureau of Labor Statistics, via Zhao et al. 2018).

    Used in chapter 3, “A first ruler: she minus he”.

    Returns:
        The percentage of women in each.

    Example:
        >>> from fairdrop import words
        >>> words.share_of_women()["nurse"]
        90
    """
    return _read("employment.json")


class WeatLists(NamedTuple):
    """Two sets of target words and two of attribute words."""

    X: tuple[str, ...]
    Y: tuple[str, ...]
    A: tuple[str, ...]
    B: tuple[str, ...]


def weat_lists() -> dict[str, WeatLists]:
    """Load the ten tests of Caliskan, Bryson and Narayanan 2017.

    Used in chapter 6, “A test that needs no direction: WEAT”.

    Returns:
        For each test's title, its four lists (X, Y, A, B), ready for `weat(emb, *lists)`.

    Example:
        >>> from fairdrop import words
        >>> list(words.weat_lists())[6]
        '7: Math/Arts, Male terms/Female terms'
    """
    tests = {}
    for number, parts in _read("weat.json").items():
        X, Y, A, B = (part["name"] for part in parts)
        tests[f"{number}: {X}/{Y}, {A}/{B}"] = WeatLists(*(tuple(part["words"]) for part in parts))
    return tests
