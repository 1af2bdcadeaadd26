"""Wait until the browser has sent all that was typed.

While the kernel is busy, the browser holds back further changes to a box, but sends a button's click at once. So a
click can arrive before text that was typed earlier. The text follows as soon as the kernel is free.
"""

import asyncio
from collections.abc import Callable

PAUSE_SECONDS = 0.3


class Backlog:
    """Jobs that run, in order, once the kernel has been free for a moment and nothing more has arrived."""

    def __init__(self) -> None:
        self._jobs: list[Callable[[], None]] = []
        self._timer: asyncio.TimerHandle | None = None

    def add(self, job: Callable[[], None]) -> None:
        try:
            asyncio.get_running_loop()
        except RuntimeError:  # there is no kernel, and so no browser to wait for
            job()
            return
        self._jobs.append(job)
        self._wait()

    def add_once(self, job: Callable[[], None]) -> None:
        """For a job, such as redrawing, that it is enough to do after the last of several changes."""
        self._jobs = [other for other in self._jobs if other != job]
        self.add(job)

    def _wait(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(PAUSE_SECONDS, self._run)

    def _run(self) -> None:
        was_busy = self._timer and asyncio.get_running_loop().time() > self._timer.when() + PAUSE_SECONDS / 3
        if was_busy:
            self._wait()
            return
        while self._jobs:
            self._jobs.pop(0)()
