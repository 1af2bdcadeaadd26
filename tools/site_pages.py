"""The site's pages, as Markdown for Sphinx. A page has the path that its source has in the repository."""

import base64
import contextlib
import html
import io
import json
import posixpath
import re
import tempfile
from pathlib import Path
from string import Template

import hosted
from chapter_files import ROOT, SOLUTION, read
from nbformat import NotebookNode
from PIL import Image
from site_exercises import lacking, steps

from fairdrop import widgets, words
from fairdrop_course.decks.frames import digest, player
from fairdrop_course.manifest import GLOSSARY, Chapter
from fairdrop_course.reading import EXERCISE

_LINK = re.compile(r"\]\((?P<path>[\w./-]+\.(?:ipynb|md))(?P<anchor>#[^)\s]+)?\)")
_NOTE = re.compile(r"^Note: .*\n?", re.MULTILINE)  # advice to whoever runs the cell
_READING = (
    "{.aside}\nThe results on this page are stored, and its sliders and menus work. Tap a picture to enlarge it. "
    "To change any code that has no editor here, use the notebook."
)
_TASK = re.compile(r"^\*\*Exercise", re.MULTILINE)
_FIRST_COMMANDS = re.compile(r"^.+\n\n```sh$", re.MULTILINE)  # with the line that introduces them
_WORD_LISTS = "widgets.bias_explorer("  # the cell after which a visitor may type lists


def file_link(text: str, address: str) -> str:
    """A link to something that is not one of Sphinx's pages."""
    return f"[{text}]({address}){{.external}}"


def relinked(text: str, folder: str) -> str:
    """Point links at the chapters' pages. One to a blank notebook downloads it."""

    def relink(link: re.Match[str]) -> str:
        target = Path(posixpath.normpath(posixpath.join(folder, link["path"])))
        if target.name == GLOSSARY or (target.suffix == ".ipynb" and target.parent.name != "notebooks"):
            anchor = re.sub(r"[^#\w-]", "", link["anchor"] or "").lower()  # Jupyter keeps capitals and punctuation
            return f"](/chapters/{target.stem}.md{anchor})"
        return f"]({link['path']}){{.external}}" if target.suffix == ".ipynb" else link[0]

    return _LINK.sub(relink, text)


def fenced(text: str, language: str) -> str:
    return f"````{language}\n{text.rstrip()}\n````" if text.strip() else ""


def picture(output: NotebookNode, files: Path, up: str = "../") -> str:
    """A figure, or a widget that plays its frames. Its pictures go into `files`, which is `up` from the page."""

    def address(name: str, content: bytes) -> str:
        path = files / "figures" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
        return f"{up}figures/{name}"

    if live := player(output, address):
        return raw(live.replace("<img ", '<img loading="lazy" '))
    png = base64.b64decode(output.data["image/png"])
    width, height = Image.open(io.BytesIO(png)).size
    source = address(f"{digest(png)[:8]}.png", png)
    alt = html.escape(output.metadata["image/png"]["alt"])
    image = f'<img loading="lazy" src="{source}" alt="{alt}" width="{width}" height="{height}">'
    return raw(f'<a class="chart" href="{source}">{image}</a>')


def printed(text: str) -> str:
    """On a narrow screen a table scrolls, and other text wraps."""
    is_table = re.search(r"\S  +\S", text)
    return fenced(text, "text") if is_table or not text.strip() else "{.wrapping}\n" + fenced(text, "text")


def result(output: NotebookNode, files: Path) -> str:
    data = output.get("data", {})
    if "image/png" in data:
        return picture(output, files)
    return data.get("text/markdown") or printed(_NOTE.sub("", output.get("text") or data["text/plain"]))


def raw(markup: str) -> str:
    return fenced(markup, "{raw} html")


def data(name: str, value: object) -> str:
    """JSON, for the page's script."""
    text = json.dumps(value, ensure_ascii=False).replace("<", r"\u003c")
    return raw(f'<script type="application/json" id="{name}">{text}</script>')


def word_lists() -> str:
    """The page's own bias explorer, with the headings, lists and sliders that the notebook's starts with."""
    minilm = words.load("minilm")
    with tempfile.TemporaryDirectory() as empty, contextlib.chdir(empty):  # where no learner's lists are kept
        controls = widgets.bias_explorer(minilm).controls
    fields = {"size": f"{len(minilm):,}"}
    for key in ("defining", "neutral"):
        fields[f"{key}_heading"] = html.escape(controls[key].heading)
        fields[key] = html.escape(controls[key].value)
    for key in ("k", "c"):
        fields[f"{key}_label"] = html.escape(controls[key].description)
        fields[key] = " ".join(f'{name}="{getattr(controls[key], name):g}"' for name in ("min", "max", "step", "value"))
    return raw(Template((ROOT / "site" / "word-lists.html").read_text("utf-8")).substitute(fields))


def code(cell: NotebookNode, files: Path) -> list[str]:
    parts = [fenced(cell.source, "python"), *(result(output, files) for output in cell.outputs)]
    if _WORD_LISTS not in cell.source:
        return parts
    player_start = '<figure class="player"'
    pointing = [part.replace(player_start, f'{player_start} data-typing="use the boxes below"') for part in parts]
    return [*pointing, word_lists()]


def exercise(prose: str, cell: NotebookNode, chapter: Chapter, files: Path) -> list[str]:
    """The prose before an exercise's cell, and the cell. The anchor `#exercise-NAME` is where the task is set."""
    name = EXERCISE.search(cell.source)[1]
    task_start = max((found.start() for found in _TASK.finditer(prose)), default=len(prose))
    blank = fenced(SOLUTION.sub(r"\1...", cell.source), "python")
    if libraries := lacking(chapter)[name]:
        notebook = file_link("the notebook", f"../notebooks/{chapter.path.name}")
        needs = " and ".join(f"`{library}`" for library in libraries)
        work = [blank, f"{{.aside}}\nThis exercise needs {notebook}, because this page can't run {needs}."]
    else:
        work = [raw(f'<div class="answer" data-exercise="{name}">'), blank, raw("</div>")]
    return [
        prose[:task_start],
        raw(f'<div class="exercise" id="exercise-{name}">'),
        prose[task_start:],
        *work,
        "<details><summary>Solution</summary>",
        fenced(SOLUTION.sub(lambda found: found[2].rstrip("\n"), cell.source), "python"),
        *(result(output, files) for output in cell.outputs),
        "</details>",
        raw("</div>"),
    ]


def ways_to_run(notebook: str, repo: str | None) -> list[str]:
    services = hosted.links(repo, notebook) if repo else {}
    return [file_link(f"Open in {service}", address) for service, address in services.items()]


def buttons(links: list[str]) -> str:
    return "{.buttons}\n" + "\n".join(links)


def shown_cells(chapter: Chapter) -> list[NotebookNode]:
    """Without the advice that is only for someone in JupyterLab."""
    return [cell for cell in read(chapter.finished_path).cells if "notebook-only" not in cell.metadata.get("tags", [])]


def chapter_page(chapter: Chapter, files: Path, repo: str | None) -> str:
    parts = []
    prose = ""  # held back, in case it sets an exercise
    for cell in shown_cells(chapter):
        if cell.cell_type == "markdown":
            parts.append(prose)
            prose = relinked(cell.source, "solutions")
        else:
            is_exercise = SOLUTION.search(cell.source)
            parts += exercise(prose, cell, chapter, files) if is_exercise else [prose, *code(cell, files)]
            prose = ""
    title, _, rest = "\n\n".join(filter(None, [*parts, prose])).partition("\n")

    notebook = chapter.path.name
    links = [file_link("Notebook", f"../notebooks/{notebook}"), file_link("Slides", f"../decks/{chapter.name}.html")]
    if (ROOT / "lessons" / f"{chapter.name}.md").exists():
        links.append(f"[Teaching guide](/lessons/{chapter.name}.md)")
    top = [title, buttons(links + ways_to_run(notebook, repo)), _READING]
    if chapter.exercises:
        top.append(raw('<div class="progress"></div>'))
        top.append(data("chapter-data", {"file": notebook, "notebook": chapter.notebook, "steps": [*steps(chapter)]}))
    return "\n\n".join([*top, rest]) + "\n"


def guide_page(text: str, name: str) -> str:
    """With a link to its deck, and a title that tells it from its chapter in a list of results."""
    links = f"{file_link('Slides', f'../decks/{name}.html')} · [All guides]"
    return text.replace("# ", "# Guide to ", 1).replace("[All guides]", links, 1)


def install_page(readme: str, repo: str | None, wheel: str) -> str:
    """The README, with the site's wheel first, and then the way to a clone if that is known."""
    from_wheel = Template((ROOT / "site" / "install.md").read_text("utf-8")).substitute(wheel=wheel)
    page = _FIRST_COMMANDS.sub(lambda commands: f"{from_wheel}\n{commands[0]}", readme, count=1)
    page = re.sub(r"\A# .*", "# Install and commands", page)
    page = page.replace("| With answers | Exercises |", "| Page | Notebook |")  # here the answers are folded
    source = f"[the repository](https://github.com/{repo}) (`git clone https://github.com/{repo}`)"
    return page.replace("this repository", source if repo else "the course's repository", 1)


def reference_page(module: str) -> str:
    return f"# {module}\n\n" + fenced(f".. automodule:: {module}\n   :members:", "{eval-rst}")


def contents(pages: list[str], caption: str = "") -> str:
    """Puts pages in the sidebar, and shows nothing where it stands."""
    options = [":hidden:", f":caption: {caption}"] if caption else [":hidden:"]
    return "\n\n" + fenced("\n".join([*options, "", *pages]), "{toctree}") + "\n"
