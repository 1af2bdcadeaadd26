"""Notice an answer that hands its work to the course's own version."""

import contextlib
import copy
import sys
from types import FrameType
from typing import Any

from fairdrop.exercises.definition import Exercise, Solution


def borrowed(function: Solution, exercise: Exercise) -> str | None:
    """The name of the course's version, if `function` calls it on the largest case."""
    forbidden = {exercise.name, *exercise.package_functions}
    called: list[str] = []

    def watch(frame: FrameType, event: str, _: Any) -> None:
        if event == "call" and frame.f_code.co_name in forbidden and _is_ours(frame):
            while frame.f_back and _is_ours(frame.f_back):  # out to the call that the learner wrote
                frame = frame.f_back
            unwritten = frame.f_locals.get("definition")  # only the wrapper that `@exercise` makes has this
            if unwritten is None:
                called.append(frame.f_code.co_qualname)
            elif unwritten is exercise:  # the stand-in of an earlier exercise may call what it likes
                called.append(exercise.name)

    args = copy.deepcopy(exercise.cases[-1].args)
    sys.setprofile(watch)
    with contextlib.suppress(BaseException):  # a crash is for the check to report
        function(*args)
    sys.setprofile(None)
    return called[0] if called else None


def _is_ours(frame: FrameType) -> bool:
    return frame.f_globals.get("__name__", "").startswith(("fairdrop.", "fairdrop_course.checks."))
