"""The answer key: a module for each chapter, which is imported when one of its exercises is first needed.

An exercise whose solution needs only NumPy must be checked with only NumPy. So a module imports any other library,
and `fairdrop.robust`, inside the function that uses it.
"""

import dataclasses
import functools
import importlib

from fairdrop.exercises.definition import Exercise

from ..manifest import chapters


def names() -> list[str]:
    """Of all the course's exercises."""
    return [name for chapter in chapters() for name in chapter.exercises]


@functools.cache
def load(name: str) -> Exercise:
    chapter = next(chapter for chapter in chapters() if name in chapter.exercises)
    module = importlib.import_module(f".ch{chapter.name}", __name__)
    exercises = {exercise.name: exercise for exercise in module.EXERCISES}
    earlier = {other: exercises[other].stand_in for other in chapter.exercises[: chapter.exercises.index(name)]}
    return dataclasses.replace(exercises[name], solution=chapter.solutions[name], other_stand_ins=earlier)
