"""The route through the chapters, which chapters/route.toml lays out."""

import tomllib
from dataclasses import dataclass
from pathlib import Path

CHAPTERS = Path(__file__).parents[1] / "chapters"


@dataclass(frozen=True)
class Leg:
    """One chapter's part of the route. route.toml explains the fields."""

    paper: str
    chapter: str
    minutes: int
    read: list[list[str]]
    write: list[str]


def legs() -> dict[str, Leg]:
    """By the chapter's name, in the route's order."""
    papers = tomllib.loads((CHAPTERS / "route.toml").read_text("utf-8"))
    return {name: Leg(paper, name, **fields) for paper in papers for name, fields in papers[paper].items()}
