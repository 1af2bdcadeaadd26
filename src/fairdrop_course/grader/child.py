"""The process in which one notebook's code runs."""

import os
import re
import sys
from multiprocessing.connection import Connection
from pathlib import Path

from fairdrop.exercises.grading import Verdict
from fairdrop.words._loading import sources

from .. import checks
from ..statements import statements_of
from . import confinement
from .jobs import Job
from .marking import judge, load_nothing

_WRITTEN_FILE = re.compile(r"\s*%%(?:write)?file +(\w+\.py) *\n(.*)", re.DOTALL)


def prepare(names: list[str]) -> None:
    """Work out the cases, which also imports and compiles what they use. None of that counts against a learner."""
    for name in names:
        assert checks.load(name).cases


def send_verdicts(job: Job, names: list[str], pipe: Connection) -> None:
    """Send a first verdict, whose message is empty if all is ready, and then one for each of `names`."""

    def send(verdict: Verdict) -> None:
        pipe.send_bytes(f"{verdict.status}\n{verdict.message}".encode(errors="backslashreplace"))

    if sys.platform != "win32":
        os.setpgid(0, 0)  # whatever it starts can then be ended with it, and what it signals is its own
    silence = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(silence, stream)
    sources.load_source = load_nothing  # type: ignore[assignment]
    prepare(names)
    confinement.move_into(job.folder)
    try:
        if job.is_confined:
            confinement.confine(job.folder)
    except (OSError, RuntimeError) as error:
        return send(Verdict("could not run", f"The grader could not confine it: {error}"))
    sys.path.append(job.folder)  # last, so that a neighbour's file called numpy.py hides nothing
    send(Verdict("not started"))

    for _, text in job.cells:
        if written := _WRITTEN_FILE.match(text):
            Path(written[1]).write_text(written[2], encoding="utf-8")
    statements = statements_of(job.cells)
    for name in names:
        verdict = judge(name, statements, job.run_order)
        send(Verdict("correct") if verdict.earns_mark else verdict)
