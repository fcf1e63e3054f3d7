"""Run a formula on checked blocks. One rule keeps the digits: redo what came out tiny or inf."""

import math
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from infolib import _blocks as blocks
from infolib import _checks as checks
from infolib._ambiguity import one_class
from infolib._blocks import BLOCK, Rows, add_up, cut, row_sums
from infolib._containers import like
from infolib._digits import log_ratio, log_sum, surplus
from infolib._inputs import Floats, Input, in_unit, quietly

type Formula = Callable[..., Floats]

TINY = 0.01  # a plain sum is off by up to 1e-14, which is 1e-12 of this


class Probs:
    """Checked probabilities, rescaled to sum to 1. Each method gives those at an index."""

    top = rest = 0.0

    def __init__(self, rows: Rows) -> None:
        self.rows, self.sums = rows, checks.distributions(rows)

    def probs(self, at: Any) -> Floats:
        return self.rows[at] if self.sums is None else self.rows[at] / self.sums

    def logs(self, at: Any) -> Floats:
        return np.log(self.probs(at))

    def surplus(self) -> Floats:
        return add_up(surplus(self.probs(at)) for at in cut(self.rows.values))

    powers, logits = probs, logs


class Logits:
    """The same for logits z: log p = z - top - rest, where top is the largest logit."""

    def __init__(self, rows: Rows, dtype: Any) -> None:
        one_class(rows.source)
        self.rows, self.dtype, self.kept = rows, dtype, None
        self.top = checks.largest_logits(rows).astype(dtype)
        if rows.values.size <= 5 * BLOCK:  # exp is the slow step, so keep it where it fits
            self.kept = self.powers(...)
        self.rest = log_sum(self.powers, rows.values)

    def logits(self, at: Any) -> Floats:
        return np.asarray(self.rows.values[at], self.dtype)

    def powers(self, at: Any) -> Floats:
        return (
            np.exp(z := self.logits(at) - self.top, out=z) if self.kept is None else self.kept[at]
        )

    def probs(self, at: Any) -> Floats:
        return self.powers(at) * np.exp(-self.rest).astype(self.dtype)

    def logs(self, at: Any) -> Floats:
        return np.subtract(z := self.logits(at) - self.top, self.rest.astype(self.dtype), out=z)


def over_outcomes(
    formula: Formula, from_logs: Any = None, logs: int = 1, careful: Any = None
) -> Formula:
    """Make a function of rows of distributions, which adds up a formula over their blocks.

    If any are logits, ``from_logs`` gets p and the logarithms of the last ``logs`` distributions.
    That p may still have to be divided by its sum, which is done to the result, once.
    A tiny sum is redone with the ``careful`` terms of a divergence, or else as a surprise.
    """

    def plainly(*sides: Any) -> Floats:
        p, q = sides[0], sides[-1]
        if from_logs is None or type(p) is type(q) is Probs:
            return add_up(formula(*(x.probs(at) for x in sides)) for at in cut(p.rows.values))

        def in_logs(at: Any) -> Floats:
            nats = from_logs(p.powers(at), *(known := [x.logs(at) for x in sides[-logs:]]))
            if p is not q and blocks.lowest(known[-1]) == -np.inf:  # even a p that underflowed pays
                nats[((known[-1] == -np.inf) & (p.logs(at) > -np.inf)).any(axis=-1)] = np.inf
            return nats

        return add_up(map(in_logs, cut(p.rows.values, 2 * BLOCK))) / np.exp(p.rest)

    def near_equal(p: Any, q: Any) -> Floats:
        def terms(at: Any) -> Floats:
            if type(p) is type(q) is Probs:
                ratio = log_ratio(p.probs(at), q.probs(at))
            else:
                ratio = (p.logits(at) - q.logits(at)) - (p.top - q.top) - (p.rest - q.rest)
            return row_sums(careful(p.probs(at), q.probs(at), ratio))

        return add_up(map(terms, cut(p.rows.values)))

    return lambda *rows: _settle(rows, plainly, careful and near_equal)


def at_label(from_probs: Formula, from_logits: Formula) -> Formula:
    """Make a function of rows of labels and predictions, from a formula of the true class."""

    def plainly(y: Rows, q: Any) -> Floats:
        count, classes = q.rows.values.shape
        at = np.arange(count)[:, None], checks.class_labels(y, classes)
        return (
            from_probs(q.probs(at)) if type(q) is Probs else from_logits(q.rows[at] - q.top, q.rest)
        )

    return lambda *rows: _settle(rows, plainly)


def _settle(rows: Any, plainly: Formula, near_equal: Formula | None = None) -> Floats:
    """Compute plainly, and redo the results whose digits are in doubt."""
    single = blocks.in_float32(r.source for r in rows)
    nats = plainly(*_load(rows, np.float32 if single else np.float64))
    if single:  # a divergence is then off by up to 2.5e-6, which is 1e-5 of 0.25
        for some, sides in _in_doubt(nats, 0.25 if near_equal else TINY, rows):
            nats[some] = plainly(*sides)
    if near_equal:
        for some, sides in _in_doubt(nats, 1e-8 if single else TINY, rows):
            nats[some] = near_equal(*sides)
    elif not rows[-1].source.logits:  # for logits, log_sum has kept a near certainty's digits
        for some, sides in _in_doubt(nats, TINY, rows):
            nats[some] = plainly(*sides) + sides[-1].surplus()  # both from the same rounding
    return nats


def _load(rows: Any, dtype: Any = np.float64) -> list[Any]:
    """Check the rows of distributions. Class labels, which have no axis of outcomes, stay."""
    return [
        r if r.source.axis is None else Logits(r, dtype) if r.source.logits else Probs(r)
        for r in rows
    ]


def _in_doubt(nats: Floats, tiny: float, rows: Any) -> Iterator[tuple[Any, list[Any]]]:
    """Yield, a block at a time, where results are tiny, infinite or NaN, and the rows for them."""
    if blocks.lowest(nats) >= tiny and blocks.highest(nats) < np.inf:
        return
    doubt = np.flatnonzero(~((nats >= tiny) & (nats < np.inf)))
    width = max((r.values.shape[-1] for r in rows if len(r.values) > 1), default=1)
    for start in range(0, len(doubt), step := max(1, BLOCK // width)):
        yield (some := doubt[start : start + step]), _load(r.only(some) for r in rows)


def elementwise(formula: Formula, *check_each: Callable[[Rows], None]) -> Formula:
    """Make a function of rows, which checks them and adds up a formula of their elements."""

    def checked(*rows: Rows) -> Floats:
        for check, r in zip(check_each, rows, strict=True):
            check(r)
        return add_up(row_sums(formula(*(r[at] for r in rows))) for at in cut(rows[0].values))

    return checked


@quietly
def each_row(function: Formula, *inputs: Input, base: float = math.e) -> Any:
    """Apply a function that makes one number of each row."""
    result = np.empty(blocks.batch_shape(*inputs))
    for where, rows in blocks.walk(*inputs):
        result.reshape(-1, 1)[where] = function(*rows)
    return in_unit(result, base)


def each_element(formula: Formula, x: Input, check: Any, base: float = math.e) -> Any:
    """Apply a formula to each element. The result has the labels of the input."""
    return like(x.given, each_row(elementwise(formula, check), x.one_per_row(), base=base))


@quietly
def in_place(formula: Callable[[Floats], None], x: Input, check: Any, axis: int | None) -> Any:
    """Copy an input, and let a formula change whole rows of the copy. No axis means one row."""
    if axis is None:
        result = np.asarray(each_row(elementwise(np.abs, checks.weights), x.one_per_row()))
        flat = Input(x.name, result.reshape(-1), (None,)).outcomes_last()
        check(Rows(flat, flat.values[None]))
        formula(flat.values[None])
        return like(x.given, result)
    result = np.empty((x := x.outcomes_last(axis)).values.shape)
    for where, (rows,) in blocks.walk(x):
        check(rows)
        copy = blocks.arrange(target := result.reshape(-1, result.shape[-1])[where])
        formula(np.add(rows.values, 0.0, out=copy, dtype=np.float64))  # 0.0 + -0.0 is 0.0
        target[...] = copy
    return like(x.given, result if axis == -1 else np.moveaxis(result, -1, axis))
