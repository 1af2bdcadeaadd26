"""What a learner sees of the route in chapters/route.toml: chapter 0's tables, signposts, and marks on exercises."""

import itertools
import re
import tomllib
from dataclasses import dataclass
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from fairdrop_course.reading import EXERCISE

CHAPTERS = Path(__file__).parents[1] / "chapters"
TITLE = "The five-hour route"  # a heading of chapter 0
CELL = re.compile(r'^# %%.* id="([\w-]+)".*\n(?:# #+ (.*))?', re.MULTILINE)  # jupytext is slow to read so many files
TABLE = re.compile(r"<!-- route: (\w+) -->")  # in chapter 0, where a paper's table goes
TASK = re.compile(r"^\*\*Exercise.*?\*\*$", re.MULTILINE)
ON_THE_ROUTE = "*(On the five-hour route.)*"
OFF_THE_ROUTE = "*(Not on the five-hour route: read on, and the course's version stands in.)*"
RUN_FIRST = (
    "> If you are on the five-hour route, first choose **Run ▸ Run All Cells**, because its sections use what the "
    "skipped ones compute. Then come back here."
)


@dataclass(frozen=True)
class Leg:
    """One chapter's part of the route. route.toml explains the fields."""

    paper: str
    chapter: str
    minutes: int
    read: list[list[str]]
    write: list[str]

    def _headings(self) -> dict[str, str]:
        """By the id of each cell: the heading that it starts with, or "" if it starts with none."""
        return dict(CELL.findall((CHAPTERS / f"{self.chapter}.py").read_text("utf-8")))

    def link(self) -> str:
        """To the top of the chapter."""
        title = next(iter(self._headings().values()))
        return f"[{title.partition(':')[0]}]({self.chapter}.ipynb)"

    def section_links(self) -> list[str]:
        """To the start of each stretch."""
        headings = self._headings()
        for first, last in self.read:
            if last not in headings or not headings.get(first):
                raise ValueError(f"route.toml: {first} to {last} must be cells of {self.chapter}, from a heading on.")
        return [_link(self.chapter, headings[first]) for first, _ in self.read]

    def stretches(self, cells: list[NotebookNode]) -> list[list[NotebookNode]]:
        place = {cell.id: number for number, cell in enumerate(cells)}
        return [cells[place[first] : place[last] + 1] for first, last in self.read]


def legs() -> dict[str, Leg]:
    """By the chapter's name, in the route's order."""
    papers = tomllib.loads((CHAPTERS / "route.toml").read_text("utf-8"))
    return {name: Leg(paper, name, **fields) for paper in papers for name, fields in papers[paper].items()}


def _link(chapter: str, heading: str) -> str:
    return f"[{heading}]({chapter}.ipynb#{heading.replace(' ', '-')})"


def _names(leg: Leg) -> str:
    return ", ".join(f"`{name}`" for name in leg.write)


def _table(paper: str) -> str:
    rows = ["| Minutes | Chapter | Read from each of these to the next signpost | Write |", "|---:|---|---|---|"]
    for leg in legs().values():
        if leg.paper == paper:
            rows.append(f"| {leg.minutes} | {leg.link()} | {' · '.join(leg.section_links())} | {_names(leg)} |")
    return "\n".join(rows)


def _signpost(id_: str, text: str, **metadata: object) -> NotebookNode:
    cell = nbformat.v4.new_markdown_cell(text, metadata={"slideshow": {"slide_type": "skip"}, **metadata})
    cell.id = id_
    return cell


def _welcome(leg: Leg, start: Leg) -> list[NotebookNode]:
    """What follows a chapter's first cell."""
    work = f"{_names(leg)} (you may leave the other exercises)" if leg.write else "none of its exercises"
    text = (
        f"> **{_link(start.chapter, TITLE)}** spends {leg.minutes} minutes in this chapter, and asks for {work}. "
        f"It skips from here to {leg.section_links()[0]}."
    )
    return [
        _signpost(f"route-run-{leg.chapter}", RUN_FIRST, tags=["notebook-only"]),
        _signpost(f"route-into-{leg.chapter}", text),
    ]


def _way_out(leg: Leg, route: list[Leg]) -> str:
    start, first, second = (next(group) for _, group in itertools.groupby(route, key=lambda leg: leg.paper))
    if leg == start:
        return f"goes on from here to {first.link()}; or, for the second paper first, to {second.link()}"
    following = route[route.index(leg) + 1] if leg != route[-1] else first
    if leg.paper == following.paper:
        return f"goes on from here to {following.link()}"
    return (
        f"has finished with this paper, and the other begins at {following.link()}. If you have done both, "
        f"the route ends here, and {_link(start.chapter, 'The whole course')} lists what else there is"
    )


def _mark_exercises(leg: Leg, cells: list[NotebookNode]) -> None:
    for stretch in leg.stretches(cells):
        for task, cell in itertools.pairwise(stretch):
            for name in EXERCISE.findall(cell.source):
                mark = ON_THE_ROUTE if name in leg.write else OFF_THE_ROUTE
                task.source = TASK.sub(rf"\g<0>\n{mark}", task.source)


def signposted(chapter: str, cells: list[NotebookNode]) -> list[NotebookNode]:
    """A chapter's cells, with the route marked in them and between them."""
    leg = legs().get(chapter)
    if leg is None:
        return cells
    route = list(legs().values())
    after: dict[str, list[NotebookNode]] = {}
    ways = [f"skips from here to {link}" for link in leg.section_links()[1:]] + [_way_out(leg, route)]
    for (_, last), way in zip(leg.read, ways, strict=True):
        after[last] = [_signpost(f"route-after-{last}", f"> **{TITLE}** {way}.")]

    if leg == route[0]:
        for cell in cells:
            cell.source = TABLE.sub(lambda found: _table(found[1]), cell.source)
    else:
        after[cells[0].id] = _welcome(leg, route[0])
        _mark_exercises(leg, cells)
    return [each for cell in cells for each in [cell, *after.get(cell.id, [])]]
