"""A process that reads jobs, one to a line, and grades each in a child that it holds to the limits.

It runs no learner's code itself. On Linux a child is a fork, so it starts with the libraries loaded and the cases made.
"""

import contextlib
import json
import multiprocessing
import os
import sys
import time
from multiprocessing.connection import Connection
from typing import Any

import psutil

from fairdrop.exercises.grading import MARKS, Verdict

from . import confinement
from .jobs import Job
from .marking import prepare, send_verdicts
from .processes import kill_tree, megabytes_held

_FORKS = sys.platform == "linux"  # Windows can't, and on macOS it is not safe
_SECONDS_TO_START = 180
_LONGEST_REPLY = 100_000  # bytes


class _Ended(Exception):
    """Why a child gave no result."""


def _receive(pipe: Connection, child: psutil.Process, seconds: float, megabytes: int) -> Verdict:
    """As plain text, and never as a pickle, which would run the sender's code out here."""
    deadline = time.monotonic() + seconds
    with contextlib.suppress(EOFError, OSError):
        while not pipe.poll(0.02):
            if time.monotonic() > deadline:
                raise _Ended(f"It was stopped after {seconds:g} seconds. Is there a loop that never ends?")
            if megabytes_held(child) > megabytes:
                raise _Ended(f"It was stopped at {megabytes:,} MB of memory.")
        status, _, reason = pipe.recv_bytes(_LONGEST_REPLY).decode(errors="replace").partition("\n")
        if status in MARKS:
            return Verdict(status, reason)
    raise _Ended("It made Python itself quit or crash.")


def _work(job: Job, names: list[str], pipe: Connection) -> None:
    if sys.platform != "win32":
        os.setpgid(0, 0)  # whatever it starts can then be ended with it, and what it signals is its own
    send_verdicts(job, names, pipe)


def grade_job(job: Job) -> list[Verdict]:
    """If an exercise ends its child, a new one carries on with the next."""
    context: Any = multiprocessing.get_context("fork" if _FORKS else "spawn")
    if _FORKS:
        prepare(job.exercises)
        if job.is_confined:
            confinement.obstacle()  # which imports its libraries, once for all the children
    verdicts: list[Verdict] = []
    while names := job.exercises[len(verdicts) :]:
        ours, theirs = context.Pipe(duplex=False)
        process = context.Process(target=_work, args=(job, names, theirs))
        process.start()
        theirs.close()
        child = psutil.Process(process.pid)
        try:
            _receive(ours, child, _SECONDS_TO_START, job.megabytes)
            for _ in names:
                verdicts.append(_receive(ours, child, job.seconds, job.megabytes))
        except _Ended as why:
            verdicts.append(Verdict("could not run", str(why)))
        finally:
            kill_tree(child)
            process.join()
            ours.close()
    return verdicts


if __name__ == "__main__":
    for line in sys.stdin:
        print(json.dumps(grade_job(Job(*json.loads(line)))), flush=True)
