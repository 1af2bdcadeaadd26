"""The arguments of the `fairdrop` command. `classroom` does the work."""

import argparse
import io
import sys
from collections.abc import Sequence
from pathlib import Path

from . import __version__, show_notes

DEFAULT_FOLDER = "my-course"


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="fairdrop", description="A Jupyter course on two papers.")
    parser.add_argument("--version", action="version", version=f"fairdrop {__version__}")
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
    sources = "google-news, minilm, or a file of word vectors"
    lab.add_argument("--vectors", metavar="SOURCE", help=f"{sources}; the folder remembers it")
    progress.add_argument("--vectors", metavar="SOURCE", help=f"{sources}; default: the folder's")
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


def _run(args: argparse.Namespace, rest: list[str]) -> int:
    # Each command's code is imported only here, so that --help and --version answer at once.
    if args.command == "slides":
        from .classroom.decks import write_decks

        folder = Path(args.folder).expanduser()
        print(f"Wrote {len(write_decks(folder))} decks to {folder}. Open one in a browser; it needs no network.")
        return 0

    if args.command == "progress":
        from .classroom.progress import report

        for line in report(Path(args.folder).expanduser(), args.vectors):
            print(line, flush=True)
        return 0

    from .classroom.lab import open_lab

    folder, jupyter_options = _split_folder(rest)
    return open_lab(folder, args.vectors, jupyter_options)


def main(argv: Sequence[str] | None = None) -> int:
    parser = _parser()
    args, rest = parser.parse_known_args(argv)
    if rest and args.command != "lab":
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # not every console can show ✓
    show_notes()
    try:
        return _run(args, rest)
    except (OSError, ValueError) as error:
        print(f"fairdrop: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
