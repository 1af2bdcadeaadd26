"""The `fairdrop` command."""

import argparse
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
    lab.add_argument("--vectors", metavar="SOURCE", help="google-news, minilm, or a file of word vectors")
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


def _prepare_vectors(source: str | None) -> dict[str, str]:
    """Load the vectors once, so that no notebook waits. Return what the kernels need in order to find them."""
    from .words import DownloadError, load
    from .words.sources import NAMED_SOURCES

    source = source or os.environ.get("FAIRDROP_VECTORS")
    try:
        print(f"Word vectors: {load(source)}")
    except DownloadError as error:
        if source:
            raise
        print(f"No word vectors yet. {error}", file=sys.stderr)
    # Kernels start in the learner's folder, where a relative path would mean something else.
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
    environment = {**os.environ, **_prepare_vectors(vectors)}
    added = course.copy_new_chapters(folder)
    print(f"Your notebooks are in {folder} ({len(added)} added, none overwritten).", flush=True)
    command = [sys.executable, "-m", "jupyterlab", f"--ServerApp.root_dir={folder.absolute()}"]
    command.append(f"--LabApp.default_url=/lab/tree/{course.chapters()[0].name}")
    if hasattr(os, "geteuid") and os.geteuid() == 0 and "--allow-root" not in options:
        command.append("--allow-root")
    if os.name == "posix":  # become Jupyter, so that Ctrl-C reaches it alone
        os.execve(sys.executable, [*command, *options], environment)
    return subprocess.call([*command, *options], env=environment)


def main(argv: Sequence[str] | None = None) -> int:
    args, rest = _parser().parse_known_args(argv)
    show_notes()
    try:
        return _lab(args.vectors, rest)
    except (OSError, ValueError) as error:
        print(f"fairdrop: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
