"""Mark an answer that is one number or several."""

import math
import reprlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from infolib.course.exercises.typed import Unclear, read_number, unit_of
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

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")

type Range = tuple[float, float]
_ANY = (-math.inf, math.inf)


class Rule(NamedTuple):
    """The verdict on an answer whose numbers lie in these ranges, one for each."""

    ranges: list[Range]
    verdict: str


@dataclass(frozen=True)
class Numbers:
    """An exercise that asks for one number for each label in ``fields``.

    ``solution`` computes them. A float must be right to three significant figures, and an int
    exactly. ``mistakes`` maps a hint to a typical wrong solution that earns it, and ``hint`` is
    for any other wrong answer. ``notebook_only`` marks one that a web page cannot run.
    """

    solution: Callable[[], Any]
    fields: Sequence[str]
    hint: str
    mistakes: Mapping[str, Callable[[], Any]]
    notebook_only: bool = False

    def mark(self, answer: Any) -> str:
        """The verdict on a number, a list of numbers, or their text."""
        parts = flat(answer)
        if is_blank(parts):
            return BLANK
        if len(parts) != len(self.fields):
            wanted = "; ".join(self.fields)
            return f"not yet. Give {count(len(self.fields))}, not {len(parts)}: {wanted}."
        values = []
        for part, label, opening in zip(parts, self.fields, self.openings, strict=True):
            try:
                values.append(read_number(part, label) if isinstance(part, str) else float(part))
            except Unclear as reason:
                return f"{opening} {reason}"
            except TypeError, ValueError, OverflowError:
                return f"{opening} is {reprlib.repr(part)}, where a number is expected."
            if math.isnan(values[-1]):
                return f"{opening} {NAN}"
        return next(
            verdict
            for ranges, verdict in self.rules
            if all(low <= x <= high for x, (low, high) in zip(values, ranges, strict=True))
        )

    @property
    def openings(self) -> list[str]:
        """How a verdict on each of the numbers begins."""
        if len(self.fields) == 1:
            return ["not yet. Your answer"]
        return [f"not yet. Your {ordinal} number" for ordinal in _ORDINALS[: len(self.fields)]]

    @cached_property
    def rules(self) -> list[Rule]:
        """Every verdict on numbers, as data that the page can use. The first that fits applies."""
        with np.errstate(all="ignore"):
            right = flat(self.solution())
            slips = {hint: flat(mistake()) for hint, mistake in self.mistakes.items()}
        accepted = [_around(number) for number in right]
        rules = [Rule(accepted, CORRECT)]
        for hint, numbers in slips.items():
            rules.append(Rule([*map(_around, numbers)], f"not yet. Your answer {SLIP} {hint}"))
        if len(right) > 1:
            rules.append(Rule(accepted[::-1], "not yet. Your numbers are in the wrong order."))
        # Last field first: then a rule for field k is reached only if k is the first wrong one.
        for k in reversed(range(len(right))):
            for span, fault in self._faults(right[k], unit_of(self.fields[k])):
                ranges = [*accepted[:k], span, *[_ANY] * (len(right) - k - 1)]
                rules.append(Rule(ranges, f"{self.openings[k]} {fault}"))
        return rules

    def _faults(self, right: float, unit: str) -> Iterator[tuple[Range, str]]:
        for factor, fault in wrong_factors(unit):
            yield _around(factor * right), fault
        if not _is_whole(right) and math.isfinite(right):
            for rough in (float(f"{right:.2g}"), float(f"{right:.1g}")):
                if math.isclose(rough, right, rel_tol=0.05):
                    yield (rough, rough), "is close. Give three significant figures."
            yield (
                _around(1000 * right),
                "is a thousand times too large. Is a comma meant as a point?",
            )
            near = (right - 0.01 * abs(right), right + 0.01 * abs(right))
            yield near, f"is close, but not to three figures. Did you round too early? {self.hint}"
        yield (-math.inf, float(right)), f"is too low. {self.hint}"
        yield _ANY, f"is too high. {self.hint}"


def _is_whole(number: float) -> bool:
    return isinstance(number, int | np.integer)


def _around(number: float) -> Range:
    """A little more than rounding to three figures can move a number. An int has no slack."""
    slack = 0.0
    if not _is_whole(number) and math.isfinite(number):
        size = max(abs(number), 1e-7)
        slack = min(0.0075 * 10 ** math.floor(math.log10(size)), 0.005 * size)
    return float(number - slack), float(number + slack)
