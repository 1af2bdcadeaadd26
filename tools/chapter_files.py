"""Turn a chapter's text into its notebooks, and its entry in the manifest. docs/contributing.md has the format."""

import copy
import hashlib
import json
import re
import tomllib
from pathlib import Path

import jupytext
import nbformat
import route
from nbformat import NotebookNode

from fairdrop import __version__
from fairdrop_course.folder.merging import BLANK, fingerprint
from fairdrop_course.manifest import TALKS

ROOT = Path(__file__).parents[1]
SOLUTION = re.compile(r"^( *)# BEGIN SOLUTION\n(.*?)^ *# END SOLUTION$", re.DOTALL | re.MULTILINE)
SOLVED_EXERCISE = re.compile(
    r"^@exercise\n(def (\w+)\(.*?) *# BEGIN SOLUTION\n(.*?)\n *# END SOLUTION", re.DOTALL | re.MULTILINE
)
KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
TAGS = {"markdown": {"slide", "slide-heading", "slide-notes", "notebook-only"}, "code": {"slide", "timing"}}


def sources() -> list[Path]:
    return sorted((ROOT / "chapters").glob("*.py"))


def number(path: Path) -> str:
    """ "03" for a chapter, or "A" for the primer."""
    return path.name.partition("_")[0]


def solutions() -> list[Path]:
    """The finished chapters, without the talks."""
    return sorted(path for path in (ROOT / "solutions").glob("*.ipynb") if path.name not in TALKS)


def lessons() -> list[Path]:
    """The solutions that have exercises and a guide. The audit is a tool, and has neither."""
    return [path for path in solutions() if path.stem != "B_audit"]


def read(path: Path) -> NotebookNode:
    return nbformat.read(path, as_version=4)


def code_cells(notebook: NotebookNode) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def code_hash(notebook: NotebookNode) -> str:
    """Stored with the outputs, to tell when the code has changed since they were made."""
    return hashlib.sha256("\0".join(cell.source for cell in code_cells(notebook)).encode()).hexdigest()


def blanked(source: str) -> str:
    return SOLUTION.sub(rf"\1{BLANK}", source)


def _mistake(source: Path, cell: NotebookNode, problem: str) -> ValueError:
    return ValueError(f"{source.name}, in the cell that begins {cell.source[:50]!r}: {problem}")


def _slideshow(cell: NotebookNode, waiting: dict[str, list[str]]) -> dict[str, object]:
    """A cell's metadata for the deck. It takes out of `waiting` the slide cells above that belong to it."""
    if cell.cell_type == "markdown":
        slides = waiting.pop("slide", None)
        leads = {"leads": True} if "slide-notes" in cell.metadata.get("tags", []) else {}
        return {"slide_type": "slide", "slides": slides} if slides else {"slide_type": "notes", **leads}
    if "slide" not in cell.metadata.get("tags", []):
        return {"slide_type": "skip"}
    heading = waiting.pop("slide-heading", None)
    return {"slide_type": "slide", "heading": "\n".join(heading)} if heading else {"slide_type": "slide"}


def parse(source: Path) -> NotebookNode:
    """The finished notebook, without its outputs. Slide cells become metadata of the cell that follows them."""
    cells: dict[str, NotebookNode] = {}
    waiting: dict[str, list[str]] = {}  # the text of the slide cells since the last other cell, by their tag
    for cell in jupytext.read(source, fmt="py:percent").cells:
        tags = cell.metadata.get("tags", [])
        if unknown := set(tags) - TAGS.get(cell.cell_type, set()):
            raise _mistake(source, cell, f"a {cell.cell_type} cell can't have the tag {min(unknown)!r}.")
        if cell.cell_type == "markdown" and tags and tags[0] in ("slide", "slide-heading"):
            if tags[0] == "slide" and "slide" in waiting:
                raise _mistake(source, cell, "put each slide just before the prose with which its notes start.")
            waiting.setdefault(tags[0], []).append(cell.source)
            continue

        cell.id = cell.metadata.get("id")
        if not isinstance(cell.id, str) or cell.id in cells or not re.fullmatch(r"[a-zA-Z0-9_-]{1,64}", cell.id):
            raise _mistake(source, cell, f'give it an id of its own, such as id="{number(source)}-worked-example".')
        if "SOLUTION" in SOLUTION.sub("", cell.source):
            raise _mistake(source, cell, "a solution marker has no partner.")
        cell.metadata = nbformat.from_dict({"slideshow": _slideshow(cell, waiting)})
        if kept := [tag for tag in tags if tag in ("timing", "notebook-only")]:
            cell.metadata.tags = kept
        if waiting:
            raise _mistake(source, cell, "a slide goes before prose, and a slide-heading before code tagged slide.")
        cells[cell.id] = cell
    if waiting:
        raise _mistake(source, cell, "a slide needs a cell of prose after it, for its notes.")

    notebook = nbformat.v4.new_notebook(cells=route.signposted(source.stem, list(cells.values())))
    about = {"chapter": source.stem, "version": __version__, "code": code_hash(notebook)}
    about["cells"] = {cell.id: fingerprint(blanked(cell.source)) for cell in notebook.cells}  # for `fairdrop update`
    notebook.metadata = nbformat.from_dict(
        {"fairdrop": about, "kernelspec": KERNEL, "language_info": {"name": "python"}}
    )
    return notebook


def copy_outputs(built: NotebookNode, notebook: NotebookNode) -> bool:
    """Give `notebook` the outputs of an earlier build, if that ran the same code. Returns whether it did."""
    if built.metadata.get("fairdrop", {}).get("code") != code_hash(notebook):
        return False
    for cell, earlier in zip(code_cells(notebook), code_cells(built), strict=True):
        cell.outputs = earlier.outputs
        cell.execution_count = earlier.execution_count
    return True


def for_learners(solution: NotebookNode) -> NotebookNode:
    """A copy with no solutions or outputs. Only a talk keeps its slide types."""
    notebook = copy.deepcopy(solution)
    del notebook.metadata.fairdrop["code"]
    if "talk" not in notebook.metadata.fairdrop:
        for cell in notebook.cells:
            cell.metadata = {"tags": ["notebook-only"]} if "notebook-only" in cell.metadata.get("tags", []) else {}
    for cell in code_cells(notebook):
        cell.source = blanked(cell.source)
        cell.outputs = []
        cell.execution_count = None
    return notebook


def _manifest_entry(source: Path, group: str) -> dict[str, object]:
    cells = parse(source).cells
    solutions = {}
    optional = []
    for section in re.split("^## ", "\n".join(cell.source for cell in cells), flags=re.MULTILINE):
        for head, name, body in SOLVED_EXERCISE.findall(section):
            solutions[name] = head + body
            if section.startswith("Optional"):
                optional.append(name)
    leg = route.legs().get(source.stem)
    return {
        "name": source.stem,
        "heading": cells[0].source.partition("\n")[0],
        "group": group,
        "solutions": solutions,
        "optional": optional,
        "on_route": leg.write if leg else [],
    }


def manifest() -> str:
    """The text of manifest.json, which `fairdrop_course/manifest.py` describes."""
    groups = tomllib.loads((ROOT / "chapters" / "contents.toml").read_text("utf-8"))
    if odd := set(groups) ^ {source.stem for source in sources()}:
        raise ValueError(f"chapters/contents.toml must list each file of chapters/, and no other: see {min(odd)}.")
    entries = [_manifest_entry(ROOT / "chapters" / f"{name}.py", group) for name, group in groups.items()]
    return json.dumps(entries, indent=1, ensure_ascii=False) + "\n"
