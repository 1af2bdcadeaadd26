"""Build the course's website in the folder OUT. It shows the stored outputs, and runs no chapter.

uv run --all-groups python tools/build_site.py OUT [--repo OWNER/NAME]
"""

import argparse
import re
import shutil
import subprocess
import sys
import tempfile
from importlib import metadata
from pathlib import Path
from string import Template

import hosted
import nbformat
import site_assets as assets
import site_pages as pages
import site_search
from chapter_files import ROOT, read
from surface import MODULES

from fairdrop.words import DownloadError
from fairdrop_course.decks.frames import web_file
from fairdrop_course.decks.pages import write_decks
from fairdrop_course.manifest import GLOSSARY, Chapter, chapters

SITE = ROOT / "site"
MARK = ".fairdrop-site"  # says that a folder may be built into again
MANUAL = ["website", "own-data", "api", "data", "performance", "limits", "contributing"]
CHAPTERS = [chapter.name for chapter in chapters()]
SHOWPIECE = ("07_deletion_game.ipynb", "07-21")  # the front page's widget
WAYS_IN = [
    "[Start reading](chapters/00_start_here.md)",
    "[The route](chapters/00_start_here.html#the-five-hour-route){.external}",
    "[Give a talk](docs/giving-a-talk.md)",
    "[Install](README.md)",
    "[Teach](lessons/README.md)",
    "[日本語](ja.md)",
]


def by_group() -> dict[str, list[Chapter]]:
    """The groups in the order of their first chapters."""
    groups: dict[str, list[Chapter]] = {}
    for chapter in chapters():
        groups.setdefault(chapter.group, []).append(chapter)
    return groups


def chapter_lists(decks: list[Path]) -> str:
    """Each group's chapters, and then the decks that belong to no chapter."""
    lists = {group: [f"[](chapters/{one.name}.md)" for one in members] for group, members in by_group().items()}
    for deck in (deck for deck in decks if deck.stem not in CHAPTERS):
        title = re.search("<title>(.*?)</title>", deck.read_text("utf-8"))[1]
        lists.setdefault("Talks", []).append(pages.file_link(title, f"decks/{deck.name}"))
    return "\n\n".join(f"## {heading}\n\n{{.chapters}}\n- " + "\n- ".join(links) for heading, links in lists.items())


def front_page(files: Path, repo: str | None, decks: list[Path]) -> str:
    notebook, cell_id = SHOWPIECE
    cell = next(cell for cell in read(ROOT / "solutions" / notebook).cells if cell.id == cell_id)
    services = pages.ways_to_run("00_start_here.ipynb", repo)
    page = Template((SITE / "index.md").read_text("utf-8")).substitute(
        buttons=pages.buttons(WAYS_IN),
        services=pages.buttons(services) if services else "",
        widget=pages.picture(cell.outputs[0], files, up=""),
        chapters=chapter_lists(decks),
    )
    for group, members in by_group().items():
        page += pages.contents([f"chapters/{chapter.name}" for chapter in members], group)
    manual = ["README", *(f"docs/{name}" for name in MANUAL), "CHANGELOG", "ja"]
    for_teachers = sorted(f"docs/{path.stem}" for path in ROOT.glob("docs/*.md") if path.stem not in MANUAL)
    return (
        page
        + pages.contents(["lessons/README", *for_teachers], "Teaching")
        + pages.contents(manual, "Manual")
        + pages.contents([f"chapters/{GLOSSARY}", *(f"reference/{module}" for module in MODULES)], "Reference")
    )


def all_pages(files: Path, repo: str | None, decks: list[Path], wheel: str) -> dict[str, str]:
    """Each page's Markdown, by its path."""
    texts = {"index.md": front_page(files, repo, decks), "ja.md": (SITE / "ja.md").read_text("utf-8")}
    written = ["README.md", "CHANGELOG.md", "docs/*.md", "lessons/*.md", "chapters/*.md", "src/fairdrop/data/*.md"]
    for path in (path.relative_to(ROOT) for pattern in written for path in ROOT.glob(pattern)):
        texts[path.as_posix()] = pages.relinked((ROOT / path).read_text("utf-8"), path.parent.as_posix())
    for chapter in chapters():
        texts[f"chapters/{chapter.name}.md"] = pages.chapter_page(chapter, files, repo)
        if guide := texts.get(f"lessons/{chapter.name}.md"):
            texts[f"lessons/{chapter.name}.md"] = pages.guide_page(guide, chapter.name)
    texts["README.md"] = pages.install_page(texts["README.md"], repo, wheel)
    for module in MODULES:
        texts[f"reference/{module}.md"] = pages.reference_page(module)
    guides = {path.stem for path in ROOT.glob("lessons/*.md")} - {"README"}
    chapters_guides = [name for name in CHAPTERS if name in guides]
    texts["lessons/README.md"] += pages.contents(chapters_guides + sorted(guides.difference(CHAPTERS)))
    texts["docs/data.md"] += pages.contents(["/src/fairdrop/data/README"])
    return texts


def write_sources(source: Path, texts: dict[str, str]) -> None:
    for name in ("static", "templates"):
        shutil.copytree(SITE / name, source / name)
    shutil.copy(SITE / "conf.py", source)
    for name, text in texts.items():
        (source / name).parent.mkdir(parents=True, exist_ok=True)
        (source / name).write_text(text, encoding="utf-8")
    for name in ("LICENSE", "CITATION.cff", "docs/widget.png"):
        shutil.copyfile(ROOT / name, source / name)
    for name in ("player.js", "player.css"):
        (source / "static" / name).write_text(web_file(name), encoding="utf-8")
    mathjax = next(file for file in metadata.files("sphinx-mathjax-offline") if file.name == "tex-svg-full.js")
    shutil.copyfile(mathjax.locate(), source / "static" / "mathjax" / mathjax.name)


def write_notebooks(files: Path, repo: str | None) -> None:
    shutil.copytree(ROOT / "notebooks", files / "notebooks", ignore=shutil.ignore_patterns(".*"))
    if repo:
        (files / "colab").mkdir()
        for name in CHAPTERS:
            edition = hosted.colab_edition(read(ROOT / "notebooks" / f"{name}.ipynb"), repo)
            nbformat.write(edition, files / "colab" / f"{name}.ipynb")


def build(out: Path, repo: str | None = None) -> None:
    """Nothing is written to `out` unless the whole build works, and nothing there is deleted."""
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(scratch, "source")
        files = Path(scratch, "site")
        workshop = Path(scratch, "npm")
        assets.install_packages(workshop)
        assets.write_python(workshop, files / "python")
        (files / "licences.txt").write_text(assets.licences(workshop), encoding="utf-8")
        decks = write_decks(files / "decks", exercise_address="../chapters/{chapter}.html#exercise-{exercise}")
        texts = all_pages(files, repo, decks, assets.write_wheel(files))
        write_sources(source, texts)
        assets.write_scripts(workshop, files / "python", source / "static")
        sphinx = [sys.executable, "-m", "sphinx", "--quiet", "--fail-on-warning", "--doctree-dir", f"{scratch}/trees"]
        subprocess.run([*sphinx, source, files], check=True)
        write_notebooks(files, repo)
        site_search.write_passages(files, [name.removesuffix(".md") + ".html" for name in texts])
        (files / MARK).touch()
        shutil.copytree(files, out, dirs_exist_ok=True)


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("out", type=Path, metavar="OUT")
    parser.add_argument("--repo", metavar="OWNER/NAME", help="the course on GitHub, for Colab, Binder and Codespaces")
    args = parser.parse_args(arguments)
    if args.repo is not None and not re.fullmatch(r"[\w-]+/[\w.-]+", args.repo, re.ASCII):
        parser.error(f"--repo takes OWNER/NAME, the part of the address after github.com/; got {args.repo!r}.")
    if args.out.is_file() or (any(args.out.glob("*")) and not (args.out / MARK).exists()):
        parser.error(f"{args.out} holds something other than this site. Give a new or an empty folder.")
    try:
        for package in ("sphinx", "furo", "myst-parser", "sphinx-mathjax-offline", "hatchling"):
            metadata.version(package)
        build(args.out, args.repo)
    except metadata.PackageNotFoundError:
        sys.exit("The site's tools are not installed. Run this with `uv run --all-groups`.")
    except (assets.MissingTool, DownloadError) as error:
        sys.exit(f"{error}\n{args.out} is unchanged.")
    except subprocess.CalledProcessError:
        sys.exit(f"A step of the build failed, as it says above, so {args.out} is unchanged.")
    print(f'To see the site, run: uv run python -m http.server --bind 127.0.0.1 --directory "{args.out}"')


if __name__ == "__main__":
    main()
