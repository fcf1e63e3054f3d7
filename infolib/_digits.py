"""Sums on plain arrays, arranged to keep their digits where a plain one cancels or overflows."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from infolib._blocks import BLOCK, NARROW, WIDE, add_up, cut, highest, row_sums
from infolib._inputs import Floats

_KL_SERIES = [1 / math.factorial(k) for k in range(12, 1, -1)]  # (exp(x) - 1 - x) / x^2
_JS_SERIES = [1 / (k * (2 * k - 1)) for k in range(7, 0, -1)]


def average(p: Floats, cost: Floats) -> Floats:
    """sum(p * cost) for each row, with 0 * inf = 0."""
    if math.isnan(highest(sums := _dot(p, cost))):
        return _dot(p, np.where(p > 0, cost, 0))
    return sums


def _dot(a: Floats, b: Floats) -> Floats:
    """Long rows are added in runs of 256, so that rounding errors do not pile up."""
    if a.shape[-1] < NARROW:
        return row_sums(a * b)
    whole = a.shape[-1] // 256 * 256
    runs = np.vecdot(*(x[..., :whole].reshape(*x.shape[:-1], whole // 256, 256) for x in (a, b)))
    rest = np.vecdot(a[..., whole:], b[..., whole:])[..., None]
    return runs.sum(axis=-1, dtype=np.float64, keepdims=True) + rest


def times(weight: Floats, cost: Floats) -> Floats:
    """weight * cost, where something that never happens costs nothing: 0 * inf = 0."""
    product = weight * cost
    return np.where(weight == 0, 0, product) if math.isnan(highest(product)) else product


def log1p(x: Floats) -> Floats:
    """log(1 + x) for x from -1 to 1, plus what rounding took from 1 + x.

    Without AVX-512 this is quicker than NumPy's own, unless nearly every x is close to 0.
    """
    rounded = 1 + x
    return np.log(rounded) + (x - (rounded - 1))


def surplus(q: Floats) -> Floats:
    """sum(q) - 1 for each row, where one element is near 1.

    Rounding that element up by d takes d from its surprise: in (1, 1e-20), all of it. The other
    elements still tell d, if the 1 is taken off before they are added.
    """
    return row_sums(q - np.rint(q))


def log_sum(powers: Callable[[Any], Floats], rows: Any) -> Floats:
    """log(sum(exp(z))), given exp(z) for each block of rows whose largest logit is 0."""
    sums = add_up(row_sums(powers(at)) for at in cut(rows, 2 * BLOCK))
    logs = np.log(sums)
    if len(sure := np.flatnonzero(sums < (1.5 if rows.shape[-1] >= WIDE else 1.01))):
        logs[sure] = np.log1p(add_up(surplus(powers(at)[sure]) for at in cut(rows)))
    return logs


def log_ratio(p: Floats, q: Floats) -> Floats:
    """log(p / q), without the rounding of p / q, which hides a small gap."""
    r = np.copysign(np.log1p(np.abs(p - q) / np.minimum(p, q)), p - q)
    return np.where(np.isinf(r), np.log(p) - np.log(q), r) if np.isinf(r).any() else r


def kl_near_equal(p: Floats, q: Floats, r: Floats) -> Floats:
    """The terms of KL as p r - p + q, which is never negative, for r = log(p / q)."""
    far = np.where(r == np.inf, r, np.where(r > -np.inf, p * r, 0) - p + q)
    return np.where(np.abs(r) < 0.25, p * r * r * np.polyval(_KL_SERIES, -r), far)


def js_near_equal(p: Floats, q: Floats, r: Floats) -> Floats:
    """The terms of JS through u = |p - q| / (p + q), which is tanh(|r| / 2)."""
    u = np.tanh(np.nan_to_num(np.abs(r)) / 2)
    far = (1 + u) * np.log(1 + u) + times(1 - u, np.log(1 - u))
    return (p + q) / 4 * np.where(u < 0.1, u * u * np.polyval(_JS_SERIES, u * u), far)


def joint_near_certain(p_xy: Floats, *_: Floats) -> Floats:
    """H(X, Y), for a table with one cell near 1."""
    return surplus(p_xy) - average(p_xy, np.log(p_xy))


def conditional_near_certain(p_xy: Floats, p_x: Floats, _: Floats, largest: Floats) -> Floats:
    """H(Y | X), with the :func:`surplus` of each row that its largest cell nearly fills."""
    q = p_xy / p_x
    return row_sums(times(p_x * (largest > 0.75 * p_x), q - np.rint(q)) - times(p_xy, np.log(q)))


def near_independent(p_xy: Floats, p_x: Floats, p_y: Floats, _: Floats) -> Floats:
    """I(X; Y), as the mean of KL(p(y | x) || p(y))."""
    q = p_xy / p_x
    return row_sums(times(p_x, kl_near_equal(q, p_y, log_ratio(q, p_y))))


def portable_sums(w: Floats) -> Floats:
    """The sum of each row, added in one fixed order.

    A sum's last bit can decide a tie in a Huffman code, so stored bytes depend on this order.
    """
    if w.shape[-1] >= NARROW:
        return add_up(w[at].sum(axis=-1, keepdims=True) for at in cut(w))
    whole = w.shape[-1] // 16 * 16
    total: Any = 0
    if whole:  # sixteen running sums, which are then added in pairs
        a, b, c, d = w.T[:whole].reshape(-1, 4, 2, 2, len(w)).sum(axis=0).sum(axis=1)
        total = ((a + b) + (c + d)).sum(axis=0)
    return sum(w.T[whole:], total)[:, None]
