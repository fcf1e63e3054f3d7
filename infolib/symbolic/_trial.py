"""Try a claim on numbers, and put a counterexample into words."""

import copy
import itertools
from collections import defaultdict
from collections.abc import Iterator

import sympy as sp

from infolib.symbolic._claim import Claim, Fact
from infolib.symbolic._point import Number, Point, Undefined, close, mp
from infolib.symbolic._sampling import sample
from infolib.symbolic.errors import Disproved, Unproved
from infolib.symbolic.quantities import i, p, q

# Each round is a size and a reach, as `sample` takes them.
_ROUNDS = [(2, 1), (3, 1), (1, 1), (5, 1), (2, 3), (4, 3)]
# For claims whose facts or domain leave too few of the usual points.
_SPARE_ROUNDS = [(7, 1), (8, 3), (6, 10), (3, 10), (4, 100), (2, 100)]
_ATTEMPTS = 30
_LEAST_POINTS = 3

type Result = tuple[Point, Number, Number]


def run_trial(claim: Claim) -> None:
    """Raise :class:`Disproved` if the sides differ, and :class:`Unproved` if few points fit."""
    agreed = 0
    with mp.workdps(16 if claim.whole.has(sp.Integral) else 40):
        for size, reach in _ROUNDS + _SPARE_ROUNDS:
            if agreed >= _LEAST_POINTS and (size, reach) in _SPARE_ROUNDS:
                break
            for result in itertools.islice(_results(claim, size, reach), 1):
                if not close(*result[1:]):
                    raise Disproved(_describe(*next(_readable(claim, size, reach), result)))
                agreed += 1
    if agreed < _LEAST_POINTS:
        raise Unproved(
            "cannot test the claim: too few points fit the assumptions and the given facts, "
            "and give both sides a finite real value"
        )


def _results(claim: Claim, size: int, reach: int, digits: int | None = None) -> Iterator[Result]:
    # An integral is slow to evaluate, and slowest when it does not converge.
    for seed in range(3 if claim.whole.has(sp.Integral) else _ATTEMPTS):
        try:
            point = sample(claim, size, reach, seed, digits)
            left, right = point.value(claim.left, {}), point.value(claim.right, {})
            if mp.isfinite(left - right) and (close(left, right) or _steady(point, left, right)):
                yield point, left, right
        except Undefined:
            continue


def _steady(point: Point, left: Number, right: Number) -> bool:
    """Whether more digits give the same values, so that rounding did not make them differ."""
    with mp.extradps(4 if point.claim.whole.has(sp.Integral) else 400):
        finer = point.value(point.claim.left, {}), point.value(point.claim.right, {})
    return close(left, finer[0]) and close(right, finer[1])


def _readable(claim: Claim, size: int, reach: int) -> Iterator[Result]:
    """Counterexamples in round numbers. In the first ones, p and q are distributions."""
    normalised = copy.copy(claim)
    normalised.constraints = claim.constraints + [
        Fact(sp.Eq, sp.Sum(base[i], (i, *claim.ranges[i])), sp.S.One, ())
        for base in (p, q)
        if any(loop.has(base[i]) for loop in claim.whole.atoms(sp.Sum))
        and base not in claim.definitions
    ]
    for version, digits in [(normalised, 1), (claim, 1), (claim, 2)]:
        results = itertools.islice(_results(version, size, reach, digits), 5)
        yield from (result for result in results if not close(*result[1:]))


def _describe(point: Point, left: Number, right: Number) -> str:
    digits = next((d for d in range(4, mp.dps) if _text(left, d) != _text(right, d)), mp.dps)
    sides = f"the left side is {_text(left, digits)} and the right side is {_text(right, digits)}"
    entries: dict[sp.Basic, dict[tuple[float, ...], Number]] = defaultdict(dict)
    for (name, indices), value in (point.drawn | point.derived).items():
        entries[name][indices] = value
    values = ", ".join(sorted(_assignment(name, table) for name, table in entries.items()))
    return f"at {values}, {sides}" if values else sides


def _assignment(name: sp.Basic, table: dict[tuple[float, ...], Number]) -> str:
    """Such as ``a = 0.3``, ``p = (0.2, 0.8)`` or ``q[2] = 0.4``."""
    places = sorted(table)
    if len({len(place) for place in places}) == 1:
        grid = itertools.product(
            *(range(1, len(set(axis)) + 1) for axis in zip(*places, strict=True))
        )
        if places == list(grid) and (len(places) > 1 or places == [()]):
            return f"{name.name} = {_nested(table)}"
    entry = "{}[{}] = {}" if isinstance(name, sp.IndexedBase) else "{}({}) = {}"
    return ", ".join(
        entry.format(name.name, ", ".join(f"{index:g}" for index in place), _text(table[place]))
        for place in places
    )


def _nested(table: dict[tuple[float, ...], Number]) -> str:
    if () in table:
        return _text(table[()])
    rows = itertools.groupby(sorted(table), key=lambda place: place[0])
    return f"({', '.join(_nested({at[1:]: table[at] for at in row}) for _, row in rows)})"


def _text(value: Number, digits: int = 4) -> str:
    return "0" if close(value, 0) else mp.nstr(value, digits).removesuffix(".0")
