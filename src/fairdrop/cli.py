"""The `fairdrop` command."""

import argparse
import io
import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from . import course, show_notes

DEFAULT_FOLDER = "my-course"


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="fairdrop", description="A Jupyter course on two papers.")
    commands = parser.add_subparsers(dest="command", required=True)
    lab = commands.add_parser(
        "lab",
        allow_abbrev=False,
        usage="fairdrop lab [FOLDER] [--vectors SOURCE] [Jupyter's options]",
        help="open the course in JupyterLab",
        description="Fetch the vectors, copy the chapters that FOLDER lacks, and open JupyterLab there. "
        f"FOLDER is {DEFAULT_FOLDER} unless given. Other options, such as --port 9000, go to Jupyter.",
    )
    progress = commands.add_parser(
        "progress",
        help="say which exercises are correct, and what to do next",
        description="Run the exercises that you have changed, as last saved, and grade them. No file is changed.",
    )
    progress.add_argument("folder", nargs="?", default=DEFAULT_FOLDER, metavar="FOLDER", help="default: %(default)s")
    for command in (lab, progress):
        command.add_argument("--vectors", metavar="SOURCE", help="google-news, minilm, or a file of word vectors")
    slides = commands.add_parser("slides", help="write an HTML slide deck for each chapter")
    slides.add_argument("folder", metavar="FOLDER", help="where to write the decks, which need no network")
    return parser


def _split_folder(rest: list[str]) -> tuple[Path, list[str]]:
    """Take the folder out of Jupyter's options. argparse would mistake the 9000 of `--port 9000` for it."""
    from jupyterlab.labapp import LabApp

    switches = {f"--{name}" for name in LabApp.flags if isinstance(name, str)} | {"-y"}
    for i, argument in enumerate(rest):
        previous = rest[i - 1] if i else ""
        is_value = previous.startswith("-") and "=" not in previous and previous not in switches
        if not argument.startswith("-") and not is_value:
            return Path(argument).expanduser(), rest[:i] + rest[i + 1 :]
    return Path(DEFAULT_FOLDER), rest


def _fetch_vectors(source: str | None) -> None:
    """Load the vectors once, so that no notebook waits and a bad file is reported now."""
    from .words import DownloadError, load

    try:
        print(f"Word vectors: {load(source)}")
    except DownloadError as error:
        if source:
            raise
        print(f"No word vectors yet. {error}", file=sys.stderr)


def _for_kernels(source: str | None) -> dict[str, str]:
    """The settings that kernels need. They start in another folder, where a relative path means something else."""
    from .words.sources import NAMED_SOURCES

    paths = {"FAIRDROP_CACHE": os.environ.get("FAIRDROP_CACHE"), "FAIRDROP_VECTORS": source}
    return {
        name: value if value in NAMED_SOURCES else str(Path(value).expanduser().absolute())
        for name, value in paths.items()
        if value
    }


def _lab(vectors: str | None, rest: list[str]) -> int:
    folder, options = _split_folder(rest)
    if folder.exists() and not folder.is_dir():
        raise NotADirectoryError(f"{folder} is a file. Give a folder for your copies of the notebooks.")
    _fetch_vectors(vectors)
    environment = {**os.environ, **_for_kernels(vectors)}
    added = course.copy_new_chapters(folder)
    print(f"Your notebooks are in {folder} ({len(added)} added, none overwritten).", flush=True)
    command = [sys.executable, "-m", "jupyterlab", f"--ServerApp.root_dir={folder.absolute()}"]
    command.append(f"--LabApp.default_url=/lab/tree/{course.chapters()[0].name}")
    if hasattr(os, "geteuid") and os.geteuid() == 0 and "--allow-root" not in options:
        command.append("--allow-root")
    if os.name == "posix":  # become Jupyter, so that Ctrl-C reaches it alone
        os.execve(sys.executable, [*command, *options], environment)
    return subprocess.call([*command, *options], env=environment)


def _progress(folder: Path, vectors: str | None) -> int:
    from .progress import report

    os.environ.update(_for_kernels(vectors))
    for line in report(folder):
        print(line, flush=True)
    return 0


def _slides(folder: Path) -> int:
    from .slides import write_decks

    print(f"Wrote {len(write_decks(folder))} decks to {folder}. Open one in a browser; it needs no network.")
    return 0


def main(argv: Sequence[str] | None = None) -> int:
    parser = _parser()
    args, rest = parser.parse_known_args(argv)
    if rest and args.command != "lab":
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # not every console can show ✓
    show_notes()
    try:
        if args.command == "slides":
            return _slides(Path(args.folder).expanduser())
        vectors = args.vectors or os.environ.get("FAIRDROP_VECTORS")
        return _lab(vectors, rest) if args.command == "lab" else _progress(Path(args.folder).expanduser(), vectors)
    except (OSError, ValueError) as error:
        print(f"fairdrop: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
