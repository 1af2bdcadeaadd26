"""Build solutions/, notebooks/ and the manifest from chapters/. A chapter is run only if its code has changed.

A run also draws the frames of the chapter's widgets, for the decks and the site. Unused frames are deleted.

uv run python tools/build_notebooks.py [--force] [CHAPTER or TALK ...]
"""

import argparse
import functools
import os
import shutil
import sys
import tempfile
from pathlib import Path

import japanese
import matplotlib as mpl
import nbformat
import wheels
from chapter_files import ROOT, code_cells, copy_outputs, for_learners, manifest, number, parse, read, sources
from matplotlib import font_manager, ft2font
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode
from talk_files import parse_talk, talk_sources

from fairdrop import models, words
from fairdrop_course.decks.frames import FRAMES, index_of, pictures_in
from fairdrop_course.decks.outputs import WIDGET
from fairdrop_course.decks.running import Runner
from fairdrop_course.manifest import GLOSSARY, MANIFEST

# Another version of either draws the same figure with other pixels.
DRAWN_WITH = f"matplotlib {mpl.__version__}, FreeType {ft2font.__freetype_version__}"
JAPANESE_FONT = "NotoSansCJK-Bold.ttc"  # of the font that drew the Japanese talks' stored pictures


def has_japanese_font() -> bool:
    return any(Path(font.fname).name == JAPANESE_FONT for font in font_manager.fontManager.ttflist)


def japanese_settings(notebook: NotebookNode) -> dict[str, str]:
    """The variable that names the Japanese vectors, if the notebook reads it."""
    is_read = any("JAPANESE_VECTORS" in cell.source for cell in code_cells(notebook))
    return {"JAPANESE_VECTORS": str(japanese.chive_file())} if is_read else {}


@functools.cache
def fetch_models() -> None:
    """Some chapters ask for these, and a download's progress bar must not become an output."""
    words.load("minilm")
    models.sentence_encoder()
    models.language_model()


def as_stored(outputs: list[NotebookNode]) -> list[NotebookNode]:
    """Only what shows without a kernel. Each picture says what drew it."""
    kept = [nbformat.from_dict(output) for output in outputs if WIDGET not in output.get("data", {})]
    for output in kept:
        if "image/png" in output.get("data", {}):
            output.data.pop("text/html", None)  # a widget's advice on how to wake it
            output.metadata["drawn_with"] = DRAWN_WITH
    return kept


def run(notebook: NotebookNode, vectors: Path | str, store: Path | None = None) -> None:
    """Execute the notebook in an empty folder, with frames if given a `store`. A failed check or widget raises."""
    fetch_models()
    settings = {"FAIRDROP_VECTORS": str(vectors), "FAIRDROP_STRICT": "1", "OMP_NUM_THREADS": "1"}
    settings |= japanese_settings(notebook)
    runner = Runner(notebook, timeout=300, record_timing=False, coalesce_streams=True)
    with tempfile.TemporaryDirectory() as folder:  # where the widgets find no one's lists
        runner.run_all(Path(folder), settings, store)
    notebook.metadata.language_info = {"name": "python"}  # without this machine's version
    for cell in code_cells(notebook):
        cell.outputs = as_stored(cell.outputs)


def frame_files(notebook: NotebookNode, store: Path) -> set[Path]:
    """The indexes that its outputs name, and their pictures."""
    files = set()
    for output in (output for cell in code_cells(notebook) for output in cell.outputs):
        if name := output.get("metadata", {}).get(FRAMES):
            index = index_of(output, store) or {"frames": []}
            files |= {store / file for file in [f"{name}.json", *pictures_in(index)]}
    return files


def unused_frames(solutions: Path) -> set[Path]:
    store = solutions / "frames"
    return set(store.iterdir()).difference(*(frame_files(read(path), store) for path in solutions.glob("*.ipynb")))


def build(source: Path, force: bool = False) -> None:
    """Write the two notebooks of a chapter or a talk, in the folders beside chapters/."""
    is_talk = source.parent.name == "talks"
    root = source.parents[2 if is_talk else 1]
    solution_path = root / "solutions" / f"{source.stem}.ipynb"
    notebook = parse_talk(source) if is_talk else parse(source)
    store = solution_path.with_name("frames")
    store.mkdir(exist_ok=True)
    has_outputs = solution_path.exists() and copy_outputs(read(solution_path), notebook)
    if force or not has_outputs or not all(file.exists() for file in frame_files(notebook, store)):
        if source.stem.endswith("_ja") and not has_japanese_font():
            raise ValueError(f"The figures of {source.name} need the font Noto Sans CJK: see docs/own-data.md.")
        print(f"Running {source.name}", flush=True)
        run(notebook, wheels.paper_subset(), store)
    nbformat.write(notebook, solution_path)
    nbformat.write(for_learners(notebook), root / "notebooks" / solution_path.name)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("chapters", nargs="*", help="such as 03, A for the primer, or talk_fdrop; all if none")
    parser.add_argument("--force", action="store_true", help="run them anyway, as after a change to the package")
    args = parser.parse_args()
    by_number = {number(source): source for source in sources()} | {source.stem: source for source in talk_sources()}
    if unknown := set(args.chapters) - set(by_number):
        parser.error(f"{ROOT / 'chapters'} has no chapter {min(unknown)}. Give one of: {' '.join(by_number)}")
    os.environ["FAIRDROP_CACHE"] = str(wheels.CACHE / "vectors")
    for folder in ("solutions", "notebooks"):
        shutil.copyfile(ROOT / "chapters" / GLOSSARY, ROOT / folder / GLOSSARY)
    try:
        MANIFEST.write_text(manifest(), encoding="utf-8", newline="\n")  # first, since a chapter's checks need it
        for chosen in args.chapters or by_number:
            build(by_number[chosen], args.force)
    except (ValueError, CellExecutionError) as error:
        sys.exit(str(error))
    for file in unused_frames(ROOT / "solutions"):
        file.unlink()


if __name__ == "__main__":
    main()
