"""The site's pages, as Markdown for Sphinx. A page has the path that its source has in the repository."""

import base64
import html
import io
import posixpath
import re
from pathlib import Path

import hosted
from chapter_files import ROOT, SOLUTION, read
from nbformat import NotebookNode
from PIL import Image

from fairdrop_course.decks.frames import digest, player
from fairdrop_course.manifest import GLOSSARY

_LINK = re.compile(r"\]\((?P<path>[\w./-]+\.(?:ipynb|md))\)")
_NOTE = re.compile(r"^Note: .*\n?", re.MULTILINE)  # advice to whoever runs the cell
_READING = (
    "{.aside}\nThis is the finished chapter, and its sliders and menus work. "
    "Where the text asks you to type, edit or run something, use the notebook."
)


def file_link(text: str, address: str) -> str:
    """A link to something that is not one of Sphinx's pages."""
    return f"[{text}]({address}){{.external}}"


def relinked(text: str, folder: str) -> str:
    """Point links at the chapters' pages. One to a blank notebook downloads it."""

    def relink(link: re.Match[str]) -> str:
        target = Path(posixpath.normpath(posixpath.join(folder, link["path"])))
        if target.name == GLOSSARY or (target.suffix == ".ipynb" and target.parent.name != "notebooks"):
            return f"](/chapters/{target.stem}.md)"
        return link[0] + "{.external}" * (target.suffix == ".ipynb")

    return _LINK.sub(relink, text)


def fenced(text: str, language: str) -> str:
    return f"````{language}\n{text.rstrip()}\n````" if text.strip() else ""


def picture(cell_id: str, output: NotebookNode, files: Path, up: str = "../") -> str:
    """A figure, or a widget that plays its frames. Its pictures go into `files`, which is `up` from the page."""

    def address(name: str, content: bytes) -> str:
        path = files / "figures" / cell_id / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
        return f"{up}figures/{cell_id}/{name}"

    if live := player(cell_id, output.data["image/png"], address):
        return fenced(live.replace("<img ", '<img loading="lazy" '), "{raw} html")
    png = base64.b64decode(output.data["image/png"])
    width, height = Image.open(io.BytesIO(png)).size
    source = address(f"{digest(png)[:8]}.png", png)
    alt = html.escape(output.metadata["image/png"]["alt"])
    image = f'<img loading="lazy" src="{source}" alt="{alt}" width="{width}" height="{height}">'
    return fenced(f'<a class="chart" href="{source}">{image}</a>', "{raw} html")


def result(cell_id: str, output: NotebookNode, files: Path) -> str:
    data = output.get("data", {})
    if "image/png" in data:
        return picture(cell_id, output, files)
    return data.get("text/markdown") or fenced(_NOTE.sub("", output.get("text") or data["text/plain"]), "text")


def code(cell: NotebookNode, files: Path) -> list[str]:
    results = [result(cell.id, output, files) for output in cell.outputs]
    if not SOLUTION.search(cell.source):
        return [fenced(cell.source, "python"), *results]
    task = fenced(SOLUTION.sub(r"\1...", cell.source), "python")
    solution = fenced(SOLUTION.sub(lambda found: found[2].rstrip("\n"), cell.source), "python")
    return [task, "<details><summary>Solution</summary>", solution, *results, "</details>"]


def ways_to_run(notebook: str, repo: str | None) -> list[str]:
    services = hosted.links(repo, notebook) if repo else {}
    return [file_link(f"Open in {service}", address) for service, address in services.items()]


def buttons(links: list[str]) -> str:
    return "{.buttons}\n" + "\n".join(links)


def chapter_page(path: Path, files: Path, repo: str | None) -> str:
    parts = []
    for cell in read(path).cells:
        parts += [relinked(cell.source, "solutions")] if cell.cell_type == "markdown" else code(cell, files)
    links = [file_link("Notebook", f"../notebooks/{path.name}"), file_link("Slides", f"../decks/{path.stem}.html")]
    if (ROOT / "lessons" / f"{path.stem}.md").exists():
        links.append(f"[Teaching guide](/lessons/{path.stem}.md)")
    title, _, rest = "\n\n".join(filter(None, parts)).partition("\n")
    return f"{title}\n\n{buttons(links + ways_to_run(path.name, repo))}\n\n{_READING}\n{rest}\n"


def guide_page(text: str, name: str) -> str:
    """With a link to its deck, and a title that tells it from its chapter in a list of results."""
    links = f"{file_link('Slides', f'../decks/{name}.html')} · [All guides]"
    return text.replace("# ", "# Guide to ", 1).replace("[All guides]", links, 1)


def install_page(readme: str, repo: str | None) -> str:
    """The README, without its advice to come to the site, and with the way to a clone if that is known."""
    advice = "“Do” downloads a notebook, which needs the course to be installed."
    page = re.sub(r"^To read with the hints.*", advice, readme, flags=re.MULTILINE).replace("With answers", "Page")
    source = f"[the repository](https://github.com/{repo}) (`git clone https://github.com/{repo}`)"
    return page.replace("this repository", source if repo else "the course's repository", 1)


def reference_page(module: str) -> str:
    return f"# {module}\n\n" + fenced(f".. automodule:: {module}\n   :members:", "{eval-rst}")


def contents(pages: list[str], caption: str = "") -> str:
    """Puts pages in the sidebar, and shows nothing where it stands."""
    options = [":hidden:", f":caption: {caption}"] if caption else [":hidden:"]
    return "\n\n" + fenced("\n".join([*options, "", *pages]), "{toctree}") + "\n"
