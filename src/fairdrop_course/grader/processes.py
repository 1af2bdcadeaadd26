"""Measure and end a process, together with all that it started."""

import contextlib
import os
import signal
import sys

import psutil


def _tree(process: psutil.Process) -> list[psutil.Process]:
    with contextlib.suppress(psutil.Error):
        return [process, *process.children(recursive=True)]
    return []


def megabytes_held(process: psutil.Process) -> float:
    with contextlib.suppress(psutil.Error):  # one of them has just ended
        return sum(one.memory_info().rss for one in _tree(process)) / 1e6
    return 0


def kill_tree(process: psutil.Process) -> None:
    for one in _tree(process):
        with contextlib.suppress(psutil.Error):
            one.kill()
        if sys.platform != "win32":
            with contextlib.suppress(OSError):
                os.killpg(one.pid, signal.SIGKILL)  # its group, which still holds those whose parent has gone
