"""The successive states of a widget's lists, in a file that outlives the kernel."""

import json
import os
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ..._files import write_state

Step = dict[str, Any]  # the value of each control, by name, and of "preset"
MOST_STEPS = 200


class History:
    """Different steps, oldest first. An edit after an Undo drops none of them.

    Every change reads the file first, so two notebooks that share it don't erase each other's steps.
    """

    def __init__(self, path: Path, is_valid: Callable[[Any], bool]) -> None:
        self.path = path
        self.steps: list[Step] = []
        self.current: Step | None = None
        self.warning = ""  # about the file, for the learner
        self.is_stored = True  # whether the file holds all that is here
        self._is_valid = is_valid
        self._read()

    def add(self, step: Step, after: Step, replace: bool = False) -> None:
        """Make `step` the newest. The one that it came from goes just before it, unless it is to be replaced."""
        self._read()
        others = [other for other in self.steps if other not in (step, after)]
        steps = [*others, step] if replace or step == after else [*others, after, step]
        last_of_each_preset = {other["preset"]: other for other in steps}.values()
        self.steps = [old for old in steps[:-MOST_STEPS] if old in last_of_each_preset] + steps[-MOST_STEPS:]
        self._write(step)

    def neighbour(self, step: Step, offset: int) -> Step | None:
        """The step before (-1) or after (+1) this one, if there is one."""
        place = (self.steps.index(step) if step in self.steps else len(self.steps)) + offset
        return self.steps[place] if 0 <= place < len(self.steps) else None

    def move(self, step: Step, offset: int) -> Step:
        """Undo (-1) or redo (+1) from `step`, and return where that leads."""
        self._read()
        if step not in self.steps:
            self.steps.append(step)
        target = self.neighbour(step, offset) or step
        self._write(target)
        return target

    def stamp(self) -> int:
        """Changes whenever the file does."""
        return self.path.stat().st_mtime_ns if os.path.isfile(self.path) else 0

    def last_of(self, preset: str) -> Step | None:
        return next((step for step in reversed(self.steps) if step["preset"] == preset), None)

    def _read(self) -> None:
        if not self.is_stored:
            return
        try:
            stored = json.loads(self.path.read_bytes())
            if stored["format"] != 1 or not all(map(self._is_valid, stored["steps"])):
                raise ValueError
            self.current = stored["steps"][stored["current"]]
            self.steps = stored["steps"]
        except (FileNotFoundError, NotADirectoryError):
            pass
        except (OSError, ValueError, LookupError, TypeError):
            self._set_aside()

    def _set_aside(self) -> None:
        """A file that can't be read may still hold someone's words, so it is never written over."""
        aside = self.path.with_suffix(f".unreadable-{time.time_ns()}.json")
        try:
            self.path.rename(aside)
            self.warning = f"The earlier lists could not be read. Their file is now .fairdrop/{aside.name}."
        except OSError:
            self.path = aside

    def _write(self, current: Step) -> None:
        self.current = current
        try:
            write_state(self.path, {"current": self.steps.index(current), "steps": self.steps})
        except OSError as error:
            self.is_stored = False
            reason = error.strerror or error
            self.warning = f"Your lists can't be kept in this folder ({reason}). Save them to a file somewhere else."
        else:
            self.is_stored = True
            self.warning = ""
