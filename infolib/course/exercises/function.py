"""Mark an answer that is a function."""

import copy
import reprlib
import traceback
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from infolib.course.exercises.typed import unit_of
from infolib.course.exercises.verdicts import (
    BLANK,
    CORRECT,
    NAN,
    SLIP,
    count,
    flat,
    is_blank,
    wrong_factors,
)


@dataclass(frozen=True)
class Function:
    """An exercise that asks for a function, which must agree with ``solution`` to six figures.

    ``cases`` are the tuples of arguments that it is tried on, and ``unit`` is "bits" or "nats" if
    the result has one. ``hint`` and ``mistakes`` are as in :class:`Numbers`.
    """

    solution: Callable[..., Any]
    cases: Sequence[tuple[Any, ...]]
    hint: str
    mistakes: Mapping[str, Callable[..., Any]]
    unit: str = ""

    def mark(self, answer: Any) -> str:
        """The verdict on a function, which names the first case that it gets wrong."""
        if answer is ...:
            return BLANK
        if not callable(answer):
            return "not yet. Pass the function itself, without calling it."
        results, rights = self._results(answer), self._results(self.solution)
        for k, (result, right) in enumerate(zip(results, rights, strict=True)):
            if not isinstance(result, Exception) and is_blank(flat(result)):
                return BLANK
            if not _agree(result, right):
                given = ", ".join(_shown(argument) for argument in self.cases[k])
                return f"not yet. Given {given}, your function{self._fault(results, rights, k)}"
        return CORRECT

    def _results(self, function: Callable[..., Any]) -> list[Any]:
        results = []
        # A reader's log(0) is reported through its result, not as a warning.
        with np.errstate(all="ignore"):
            for case in self.cases:
                try:
                    results.append(function(*copy.deepcopy(case)))
                except Exception as error:
                    results.append(error)
        return results

    def _fault(self, results: list[Any], rights: list[Any], k: int) -> str:
        result, right = results[k], _floats(rights[k])
        if isinstance(result, Exception):
            return f" raises {type(result).__name__}: {result}{_line_of(result)}. {self.hint}"
        if result is None:
            return " returns nothing. Is a return missing?"
        if (value := _floats(result)) is None:
            return f" returns {reprlib.repr(result)}, where numbers are expected."
        assert right is not None

        # One case can match a slip by chance, so the others must bear the diagnosis out.
        witnesses = [k, *(j for j, other in enumerate(results) if _is_finite(other))]
        suspects = [(self._results(m), f"{SLIP} {hint}") for hint, m in self.mistakes.items()]
        for factor, fault in wrong_factors(unit_of(self.unit)):
            suspects.append(([np.multiply(factor, numbers) for numbers in rights], fault))
        for others, fault in suspects:
            if all(_agree(results[j], others[j]) for j in witnesses):
                return f"'s result {fault}"

        if value.size != right.size:
            return f" returns {count(value.size)}, where it should return {count(right.size)}."
        if value.shape != right.shape:
            return f"'s result has the shape {value.shape}, where {right.shape} is expected."
        if np.isnan(value).any() and not np.isnan(right).any():
            return f"'s result {NAN}"
        if value.ndim == 0 and not np.isnan(right):
            return f"'s result is too {'high' if value > right else 'low'}. {self.hint}"
        return f" returns {_shown(_to_six_figures(value))}, which is not right. {self.hint}"


def _floats(result: Any) -> np.ndarray | None:
    """A result as an array, in which one number is one number however it was wrapped."""
    try:
        return np.vectorize(float, otypes=[float])(result).squeeze()
    except TypeError, ValueError, OverflowError:
        return None


def _is_finite(result: Any) -> bool:
    value = _floats(result)
    return value is not None and bool(np.isfinite(value).all())


def _agree(result: Any, other: Any) -> bool:
    value, target = _floats(result), _floats(other)
    if value is None or target is None or value.shape != target.shape:
        return False
    return bool(np.isclose(value, target, 1e-6, 1e-12 * (target == 0), equal_nan=True).all())


def _to_six_figures(value: np.ndarray) -> np.ndarray:
    return np.vectorize(lambda number: float(f"{number:.6g}"))(value)


def _shown(value: Any) -> str:
    return reprlib.repr(value.tolist() if isinstance(value, np.ndarray) else value)


def _line_of(error: Exception) -> str:
    """Where in the reader's function an error arose. The first frame is the marker's own."""
    frames = traceback.extract_tb(error.__traceback__)[1:]
    own = [frame for frame in frames if frame.filename == frames[0].filename]
    return f" (line {own[-1].lineno}: {own[-1].line})" if own else ""
