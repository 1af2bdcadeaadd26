"""The arguments of the `fairdrop` command. The subpackages do the work."""

import argparse
import io
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from fairdrop import __version__, show_notes

DEFAULT_FOLDER = "my-course"


def _path(text: str) -> Path:
    return Path(text).expanduser()


def _encoding(name: str) -> str:
    try:
        "a".encode(name)
    except LookupError as error:
        raise argparse.ArgumentTypeError(error) from None
    return name


def _default_folder() -> Path:
    """The folder of that name that the user is in, if they are in one."""
    here = Path.cwd()
    return next((one for one in (here, *here.parents) if one.name == DEFAULT_FOLDER), Path(DEFAULT_FOLDER))


def _course_folder(given: str) -> Path:
    """For commands that make no folder: the user may be in one that has another name."""
    if given != DEFAULT_FOLDER:
        return _path(given)
    is_in_their_own = not _default_folder().is_dir() and any(Path().glob("*.ipynb"))
    return Path.cwd() if is_in_their_own else _default_folder()


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="fairdrop", description="A Jupyter course on two papers.")
    parser.add_argument("--version", action="version", version=f"fairdrop {__version__}")
    commands = parser.add_subparsers(dest="command", required=True)
    lab = commands.add_parser(
        "lab",
        allow_abbrev=False,
        usage="fairdrop lab [FOLDER] [--vectors SOURCE] [--limit N] [Jupyter's options]",
        help="open the course in JupyterLab",
        description="Fetch the vectors, copy the chapters and talks that FOLDER lacks, and open JupyterLab there. "
        f"FOLDER is {DEFAULT_FOLDER} unless given. Other options, such as --port 9000, go to Jupyter.",
    )
    sources = "google-news, minilm, a file of word vectors, or hf:OWNER/NAME for a model"
    lab.add_argument("--vectors", metavar="SOURCE", help=f"{sources}; the folder remembers it")
    lab.add_argument("--limit", type=int, metavar="N", help="read only the first N words; remembered too")

    progress = commands.add_parser(
        "progress",
        help="say which exercises are correct, and what to do next",
        description="Check the exercises in your notebooks, as last saved. No file is changed.",
    )
    update = commands.add_parser(
        "update",
        help="get the course's corrections, and keep your work",
        description="Bring your notebooks up to date. Your answers, and the cells that you added or edited, stay. "
        "Each old file is saved first, in before-update. Close the notebooks in JupyterLab before you run this.",
    )
    where = f"default: {DEFAULT_FOLDER}, or the course folder that you are in"
    for command in (progress, update):
        command.add_argument("folder", nargs="?", default=DEFAULT_FOLDER, metavar="FOLDER", help=where)
    progress.add_argument("--chapters", nargs="+", metavar="NUMBER", help="such as 03 07, or A; default: all")

    grade = commands.add_parser(
        "grade",
        help="give each student a mark, from a folder or a zip of hand-ins",
        description="Check the exercises of every notebook that was handed in. The students' code is confined: "
        "it can't reach your files or the network. See docs/running-a-class.md.",
    )
    grade.add_argument("folder", type=_path, metavar="FOLDER_OR_ZIP")
    grade.add_argument(
        "--chapters",
        nargs="+",
        metavar="NUMBER",
        help="those set, such as 03 04, or A; default: all that are handed in",
    )
    grade.add_argument("--core", action="store_true", help="leave the optional sections out of each student's mark")
    grade.add_argument("--csv", type=_path, metavar="FILE", help="write a row for each file, with reasons")
    grade.add_argument("--students", type=_path, metavar="FILE", help="write a row for each student, with feedback")
    grade.add_argument(
        "--worksheet", type=_path, metavar="FILE", help="read Moodle's grading worksheet, and write FILE-graded.csv"
    )
    grade.add_argument("--zip-encoding", type=_encoding, default="ascii", metavar="NAME", help="such as cp932 or gbk")
    grade.add_argument("--unconfined", action="store_true", help="run the students' code with all your rights")

    slides = commands.add_parser("slides", help="write an HTML slide deck for each chapter and talk")
    slides.add_argument("folder", metavar="FOLDER", help="where to write the decks, which need no network")
    slides.add_argument("--no-answers", action="store_true", help="leave out the solutions, hints and folded answers")
    slides.add_argument(
        "--from",
        dest="notebooks",
        nargs="+",
        type=_path,
        default=[],
        metavar="NOTEBOOK",
        help="build from these notebooks of yours, as you ran and saved them",
    )
    slides.add_argument(
        "--run",
        action="store_true",
        help="with --from: run the notebooks afresh, so that every widget has its sliders; they are not changed",
    )
    return parser


def _split_folder(rest: list[str]) -> tuple[Path, list[str]]:
    """Take the folder out of Jupyter's options. argparse would mistake the 9000 of `--port 9000` for it."""
    from jupyterlab.labapp import LabApp

    switches = {f"--{name}" for name in LabApp.flags if isinstance(name, str)} | {"-y"}
    for i, argument in enumerate(rest):
        previous = rest[i - 1] if i else ""
        is_value = previous.startswith("-") and "=" not in previous and previous not in switches
        if not argument.startswith("-") and not is_value:
            return _path(argument), rest[:i] + rest[i + 1 :]
    return _default_folder(), rest


# Each command imports its own code, so that --help and --version answer at once.


def _slides(args: argparse.Namespace) -> Iterator[str]:
    from .decks.pages import write_decks

    decks = write_decks(_path(args.folder), args.notebooks, answers=not args.no_answers, run=args.run)
    written = decks[0] if len(decks) == 1 else f"{len(decks)} decks to {args.folder}"
    yield f"Wrote {written}. A deck opens in a browser, and needs no network."


def _progress(args: argparse.Namespace) -> Iterator[str]:
    from .grader.progress import report

    return report(_course_folder(args.folder), args.chapters)


def _update(args: argparse.Namespace) -> Iterator[str]:
    from .folder.update import update

    return update(_course_folder(args.folder))


def _grade(args: argparse.Namespace) -> Iterator[str]:
    from .grader.class_report import Request, report

    return report(Request(**{name: value for name, value in vars(args).items() if name != "command"}))


def _run(args: argparse.Namespace, rest: list[str]) -> int:
    if args.command == "lab":
        from fairdrop.words._loading.choice import Choice

        from .folder.lab import open_lab

        folder, jupyter_options = _split_folder(rest)
        return open_lab(folder, Choice(args.vectors, args.limit), jupyter_options)

    command = {"slides": _slides, "progress": _progress, "update": _update, "grade": _grade}[args.command]
    for line in command(args):
        print(line, flush=True)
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
        return _run(args, rest)
    except (OSError, ValueError) as error:
        print(f"fairdrop: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("\nfairdrop: stopped.", file=sys.stderr)
        return 130
