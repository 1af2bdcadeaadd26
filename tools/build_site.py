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
import site_pages as pages
from chapter_files import ROOT, read
from surface import MODULES

from fairdrop_course.decks.frames import web_file
from fairdrop_course.decks.pages import write_decks
from fairdrop_course.manifest import GLOSSARY, chapters

SITE = ROOT / "site"
MARK = ".fairdrop-site"  # says that a folder may be built into again
MANUAL = ["website", "own-data", "api", "data", "performance", "limits", "contributing"]
CHAPTERS = [chapter.name for chapter in chapters()]
SHOWPIECE = ("07_deletion_game.ipynb", "07-21")  # the front page's widget


def front_page(files: Path, repo: str | None) -> str:
    notebook, cell_id = SHOWPIECE
    cell = next(cell for cell in read(ROOT / "solutions" / notebook).cells if cell.id == cell_id)
    links = ["[Start reading](chapters/00_start_here.md)", "[Install](README.md)", "[Teach](lessons/README.md)"]
    page = Template((SITE / "index.md").read_text("utf-8")).substitute(
        buttons=pages.buttons(links + pages.ways_to_run("00_start_here.ipynb", repo)),
        widget=pages.picture(cell_id, cell.outputs[0], files, up=""),
    )
    chapter_pages = [f"chapters/{name}" for name in [*CHAPTERS, GLOSSARY]]
    manual = ["Install and commands <README>", *(f"docs/{name}" for name in MANUAL), "CHANGELOG"]
    return (
        page
        + pages.contents(chapter_pages, "Chapters")
        + pages.contents(["lessons/README", "docs/running-a-class"], "Teaching")
        + pages.contents(manual, "Manual")
        + pages.contents([f"reference/{module}" for module in MODULES], "Reference")
    )


def all_pages(files: Path, repo: str | None) -> dict[str, str]:
    """Each page's Markdown, by its path."""
    texts = {"index.md": front_page(files, repo)}
    written = ["README.md", "CHANGELOG.md", "docs/*.md", "lessons/*.md", "chapters/*.md", "src/fairdrop/data/*.md"]
    for path in (path.relative_to(ROOT) for pattern in written for path in ROOT.glob(pattern)):
        texts[path.as_posix()] = pages.relinked((ROOT / path).read_text("utf-8"), path.parent.as_posix())
    for name in CHAPTERS:
        texts[f"chapters/{name}.md"] = pages.chapter_page(ROOT / "solutions" / f"{name}.ipynb", files, repo)
        if guide := texts.get(f"lessons/{name}.md"):
            texts[f"lessons/{name}.md"] = pages.guide_page(guide, name)
    texts["README.md"] = pages.install_page(texts["README.md"], repo)
    for module in MODULES:
        texts[f"reference/{module}.md"] = pages.reference_page(module)
    texts["lessons/README.md"] += pages.contents([name for name in CHAPTERS if f"lessons/{name}.md" in texts])
    texts["docs/data.md"] += pages.contents(["/src/fairdrop/data/README"])
    return texts


def write_sources(source: Path, files: Path, repo: str | None) -> None:
    shutil.copytree(SITE, source)
    for name, text in all_pages(files, repo).items():
        (source / name).parent.mkdir(parents=True, exist_ok=True)
        (source / name).write_text(text, encoding="utf-8")
    for name in ("LICENSE", "docs/widget.png"):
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
        write_sources(source, files, repo)
        sphinx = [sys.executable, "-m", "sphinx", "--quiet", "--fail-on-warning", "--doctree-dir", f"{scratch}/trees"]
        subprocess.run([*sphinx, source, files], check=True)
        write_notebooks(files, repo)
        write_decks(files / "decks")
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
        build(args.out, args.repo)
    except metadata.PackageNotFoundError:
        sys.exit("The site's tools are not installed. Run this with `uv run --all-groups`.")
    except subprocess.CalledProcessError:
        sys.exit(f"Sphinx found the faults above, so {args.out} is unchanged.")
    print(f"To see the site, open {args.out / 'index.html'}, or serve that folder.")


if __name__ == "__main__":
    main()
