"""Check the values in some rows, while they are in the cache anyway.

A comparison with NaN is false, so each test asks whether all is well, and NaN fails it.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from infolib._blocks import BLOCK, Rows, add_up, cut, highest, lowest, row_sums
from infolib._containers import made_by
from infolib._inputs import Floats, Input

TOLERANCE = 0.0045  # rounding to bfloat16 moves a sum by up to 0.0039, and no cast can undo that


def every(is_good: Callable[[Floats], Any], why: str) -> Callable[[Rows], None]:
    """Make a check that raises an error about the first element that is not good."""

    def check(rows: Rows) -> None:
        for at in cut(rows.values):
            if not (good := is_good(block := rows[at])).all():
                row, column = divmod(first := int(good.argmin()), good.shape[-1])
                value = repr(block.item(first)).removesuffix(".0")
                raise ValueError(f"{rows.place(row, at[-1].start + column)} is {value}; {why}")

    return check


probabilities = every(
    lambda p: (p >= 0) & (p <= 1),
    "it must lie between 0 and 1. Are these logits, counts or percentages?",
)
weights = every(
    lambda w: (w >= 0) & (w < np.inf), "it must be finite and not negative. Are these logits?"
)
log_probs = every(
    lambda x: x <= 0, "it must be 0 or less. Negate a loss, and pass logits as logits=."
)
numbers = every(lambda x: x == x, "it must be a number. Check what computed it.")
finite = every(np.isfinite, "it must be a finite number. Check what computed it.")
_logits = every(lambda z: z < np.inf, "a logit must be finite, or -inf to mask its class.")


def totals(rows: Rows) -> Floats:
    """The sum of each row of :func:`weights`. Only a sum that looks wrong needs the full check."""
    blocks = (rows[at] for at in cut(rows.values))
    sums = add_up(row_sums(x if lowest(x) >= 0 else x * np.nan) for x in blocks)
    if not highest(sums) < np.inf:
        weights(rows)
    return sums


def some_weight(rows: Rows) -> None:
    """Check that each row of :func:`weights` has one above 0."""
    if (sums := totals(rows)).min() == 0:
        raise ValueError(f"{rows.place(int(sums.argmin()))} is all 0; give an outcome some weight")


def distributions(rows: Rows) -> Floats | None:
    """Check that each row is a distribution. Return what :func:`rescaling` does."""
    x = rows.source
    advice = "normalize" if x.axis == -1 else f"normalize({x.name}, axis={x.axis})"
    return rescaling(totals(rows), rows.values, x, rows.place, advice)


def rescaling(
    sums: Floats, values: Any, source: Input, place: Callable[[int], str], advice: str
) -> Floats | None:
    """Check that every sum is 1 within rounding. Return them, if dividing by them is worthwhile."""
    gaps = np.abs(sums - 1)
    if highest(gaps) <= 1e-15:  # dividing would add as much rounding as it removes
        return None
    for row in np.flatnonzero(gaps > TOLERANCE).tolist():
        if not _only_rounded(gaps.flat[row], values[row], source):
            raise ValueError(
                f"{place(row)} sums to {sums.flat[row]:.10g}, not 1. Use {advice} for counts or "
                "rounded values, empirical for samples, and softmax for logits."
            )
    return sums


def _only_rounded(gap: float, p: Any, source: Input) -> bool:
    """Whether 16-bit floats, or many values that were saved with 4 to 6 decimals, explain a gap."""
    given = source.given if hasattr(source.given, "dtype") else source.values
    types = source.given.dtypes if made_by(source.given, "pandas", "DataFrame") else [given.dtype]
    if gap <= 0.01 and any(getattr(dtype, "itemsize", None) == 2 for dtype in types):
        return True

    def within(decimals: int) -> bool:
        parts = (p.flat[start : start + BLOCK].astype(float) for start in range(0, p.size, BLOCK))
        return all(np.allclose(part, part.round(decimals), rtol=1e-7, atol=0) for part in parts)

    # Beside numbers as round as 0.33, a 0 was typed, and is not what rounding left of a value.
    rounded = np.count_nonzero(p) if within(3) else p.size if within(6) else 0
    return gap <= min(rounded * 0.00005, 0.05)


def largest_logits(rows: Rows) -> Any:
    """The largest logit of each row, which must be finite."""
    top = rows.values.max(axis=-1, keepdims=True).astype(np.float64)
    if not np.isfinite(top).all():
        _logits(rows)
        place = rows.place(int(top.argmin()))
        raise ValueError(f"{place} is all -inf; leave at least one class unmasked")
    return top


def class_labels(rows: Rows, classes: int) -> Any:
    """Rows of one label each, as integers from 0 to ``classes - 1``."""
    every(
        lambda y: (y >= 0) & (y < classes) & (y == np.floor(y)),
        f"with {classes} classes, a label must be a whole number from 0 to {classes - 1}. "
        "A loss skips padding only if it is named as ignore_index.",
    )(rows)
    return rows.values.astype(np.intp)
