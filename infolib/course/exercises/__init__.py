"""Checks for the exercises. The module of each chapter holds its answers, so it spoils them."""

import importlib
import pkgutil

from infolib.course.exercises.choice import Choice
from infolib.course.exercises.function import Function
from infolib.course.exercises.numeric import Numbers

type Exercise = Numbers | Function | Choice


def checks_of(chapter: str) -> dict[str, Exercise]:
    """The exercises of one chapter that have a check, by their numbers in the book."""
    name = f"chapter_{chapter.zfill(2)}"
    if name not in (module.name for module in pkgutil.iter_modules(__path__)):
        return {}
    return importlib.import_module(f"{__name__}.{name}").EXERCISES


def report(number: str, verdict: str) -> str:
    """The line that the reader sees, in a notebook or on the page."""
    return f"Exercise {number}: {verdict}"


def check(number: str, answer: object) -> None:
    """Say whether an answer is right and, if not, what is off, without giving it away.

    >>> check("1.2", ...)
    Exercise 1.2: not answered yet. Replace the ... with your answer.
    """
    exercises = checks_of(str(number).split(".")[0])
    if number not in exercises:
        known = list(exercises) or 'the number in the exercise\'s title, such as "1.2"'
        raise ValueError(f"number is {number!r}; give one of these, in quotes: {known}")
    print(report(number, exercises[number].mark(answer)))
