"""A process that reads jobs, one to a line, and grades each in a child that it holds to the limits.

It runs no learner's code itself. On Linux a child is a fork, so it starts with the libraries loaded and the cases made.
"""

import contextlib
import ctypes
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
from .child import prepare, send_verdicts
from .jobs import Job
from .processes import kill_tree, megabytes_held

_FORKS = sys.platform == "linux"  # Windows can't, and on macOS it is not safe
_SECONDS_TO_START = 180
_LONGEST_REPLY = 100_000  # bytes
_ADOPT_ORPHANS = 36  # Linux's PR_SET_CHILD_SUBREAPER
_COMMAND = os.getppid()


class _Ended(Exception):
    """Why a child gave no result."""


def _receive(pipe: Connection, child: psutil.Process, seconds: float, megabytes: int) -> Verdict:
    """As plain text, and never as a pickle, which would run the sender's code out here."""
    deadline = time.monotonic() + seconds
    with contextlib.suppress(EOFError, OSError):
        while not pipe.poll(0.05):
            if os.getppid() != _COMMAND:  # it was killed, or its terminal was closed
                sys.exit()
            if time.monotonic() > deadline:
                raise _Ended(f"It was stopped after {seconds:g} seconds. Is there a loop that never ends?")
            if megabytes_held(child) > megabytes:
                raise _Ended(f"It was stopped at {megabytes:,} MB of memory.")
        status, _, reason = pipe.recv_bytes(_LONGEST_REPLY).decode(errors="replace").partition("\n")
        if status in MARKS:
            return Verdict(status, reason)
    raise _Ended("It made Python itself quit or crash.")


def _end_orphans() -> None:
    """On Linux we adopt each process that has outlived its parent, however it has detached itself."""
    while _FORKS and (orphans := psutil.Process().children()):
        for orphan in orphans:
            kill_tree(orphan)
            orphan.wait()


def grade_job(job: Job) -> list[Verdict]:
    """If an exercise ends its child, a new one carries on with the next."""
    context: Any = multiprocessing.get_context("fork" if _FORKS else "spawn")
    if _FORKS:
        prepare(job.exercises)
        if job.is_confined:
            confinement.what_is_lacking()  # which imports its libraries, once for all the children
    verdicts: list[Verdict] = []
    while names := job.exercises[len(verdicts) :]:
        ours, theirs = context.Pipe(duplex=False)
        process = context.Process(target=send_verdicts, args=(job, names, theirs))
        process.start()
        theirs.close()
        child = psutil.Process(process.pid)
        try:
            if why_not := _receive(ours, child, _SECONDS_TO_START, job.megabytes).message:
                raise _Ended(why_not)
            for _ in names:
                verdicts.append(_receive(ours, child, job.seconds, job.megabytes))
        except _Ended as why:
            verdicts.append(Verdict("could not run", str(why)))
        finally:
            kill_tree(child)
            process.join()
            ours.close()
            _end_orphans()
    return verdicts


if __name__ == "__main__":
    if _FORKS:
        ctypes.CDLL(None).prctl(_ADOPT_ORPHANS, 1, 0, 0, 0)
    for line in sys.stdin:
        print(json.dumps(grade_job(Job(*json.loads(line)))), flush=True)
