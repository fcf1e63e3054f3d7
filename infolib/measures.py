"""Entropy and its relatives.

``p`` is the truth and ``q`` the model. Results are in nats, or in bits with ``base=2``.
The outcomes lie along ``axis``, and any other axes are a batch.

Each function holds its formula, on plain NumPy arrays. ``average(p, cost)`` is ``sum(p * cost)``,
with 0 * inf = 0. The last line checks the input and runs the formula on it, block by block. Only a
result that comes out tiny or infinite is done again, in a ``careful`` way that loses no digits.
"""

import math
from typing import Any

import numpy as np

from infolib import _checks as checks
from infolib._digits import (
    average,
    conditional_near_certain,
    joint_near_certain,
    js_near_equal,
    kl_near_equal,
    log1p,
    near_independent,
    times,
)
from infolib._inputs import Floats, read, read_either
from infolib._labels import read_pair
from infolib._sums import each_element, each_row, over_outcomes
from infolib._tables import over_cells


def self_information(p: Any, *, base: float = math.e) -> Any:
    """The surprise of each probability: ``-log p``. It is 0 at 1, and inf at 0.

    >>> self_information([1, 0.5, 1 / 64, 0], base=2)
    array([ 0.,  1.,  6., inf])
    """

    def surprise(p: Floats) -> Floats:
        return -np.log(p)

    return each_element(surprise, read("p", p), checks.probabilities, base)


def binary_entropy(p: Any, *, base: float = math.e) -> Any:
    """The entropy of a coin for each chance of heads: ``-p log p - (1 - p) log(1 - p)``.

    >>> binary_entropy(0.5, base=2)
    1.0
    """

    def formula(p: Floats) -> Floats:
        return -times(p, np.log(p)) - times(1 - p, log1p(-p))  # log1p(-p) is log(1 - p)

    return each_element(formula, read("p", p), checks.probabilities, base)


def entropy(p: Any = None, *, logits: Any = None, base: float = math.e, axis: int = -1) -> Any:
    """The average surprise: ``H(p) = -sum(p log p)``, with 0 log 0 = 0.

    In place of p, give a model's ``logits`` or log-probabilities.

    >>> entropy([0.5, 0.25, 0.25, 0], base=2)
    1.5
    >>> entropy(logits=[3, 3, -np.inf], base=2)
    1.0
    """

    def formula(p: Floats) -> Floats:
        return -average(p, np.log(p))  # average(p, cost) is sum(p * cost), with 0 * inf = 0

    def from_logs(p: Floats, log_p: Floats) -> Floats:
        return -average(p, log_p)

    given = read_either(p=p, logits=logits).outcomes_last(axis)
    return each_row(over_outcomes(formula, from_logs), given, base=base)


def cross_entropy(
    p: Any = None,
    q: Any = None,
    *,
    p_logits: Any = None,
    q_logits: Any = None,
    base: float = math.e,
    axis: int = -1,
) -> Any:
    """The average surprise of q at outcomes from p: ``H(p, q) = -sum(p log q)``.

    It is inf if q gives 0 to an outcome that p allows. Give each side once, as probabilities or
    as logits.

    >>> cross_entropy({"sun": 0.5, "rain": 0.5}, {"rain": 0.25, "sun": 0.5, "snow": 0.25}, base=2)
    1.5
    """

    def formula(p: Floats, q: Floats) -> Floats:
        return -average(p, np.log(q))

    def from_logs(p: Floats, log_q: Floats) -> Floats:
        return -average(p, log_q)

    pair = read_pair(p, q, p_logits, q_logits, axis)
    return each_row(over_outcomes(formula, from_logs), *pair, base=base)


def kl_divergence(
    p: Any = None,
    q: Any = None,
    *,
    p_logits: Any = None,
    q_logits: Any = None,
    base: float = math.e,
    axis: int = -1,
) -> Any:
    """The extra surprise from believing q when p is true: ``KL(p || q) = sum(p log(p / q))``.

    Give each side once, as probabilities or as logits.

    >>> round(kl_divergence([0.9, 0.1], [0.5, 0.5]), 4)
    0.3681
    >>> round(kl_divergence(p_logits=[0, -1], q_logits=[0, -800]), 4)
    214.5709
    """

    def formula(p: Floats, q: Floats) -> Floats:
        return average(p, np.log(p / q))

    def from_logs(p: Floats, log_p: Floats, log_q: Floats) -> Floats:
        return average(p, log_p - log_q)

    kl = over_outcomes(formula, from_logs, logs=2, careful=kl_near_equal)
    return each_row(kl, *read_pair(p, q, p_logits, q_logits, axis), base=base)


def js_divergence(
    p: Any = None,
    q: Any = None,
    *,
    p_logits: Any = None,
    q_logits: Any = None,
    base: float = math.e,
    axis: int = -1,
) -> Any:
    """The Jensen-Shannon divergence: ``(KL(p || m) + KL(q || m)) / 2`` with ``m = (p + q) / 2``.

    It is symmetric and at most 1 bit. Its square root is a distance. Give each side once, as
    probabilities or as logits.

    >>> js_divergence([1, 0], [0, 1], base=2)
    1.0
    """

    def formula(p: Floats, q: Floats) -> Floats:
        m = (p + q) / 2
        return (average(p, np.log(p / m)) + average(q, np.log(q / m))) / 2

    js = over_outcomes(formula, careful=js_near_equal)
    pair = read_pair(p, q, p_logits, q_logits, axis)
    return each_row(lambda p, q: np.minimum(js(p, q), math.log(2)), *pair, base=base)


def joint_entropy(joint: Any, *, base: float = math.e) -> Any:
    """The entropy of a pair: ``H(X, Y) = -sum(p(x, y) log p(x, y))``.

    ``joint`` is a table with rows X and columns Y, or a mapping from pairs ``(x, y)``. Any axes
    in front of a table's two are a batch.

    >>> joint_entropy([[0.25, 0.25], [0.5, 0]], base=2)
    1.5
    """

    def formula(p_xy: Floats, p_x: Floats, p_y: Floats) -> Floats:
        return -average(p_xy, np.log(p_xy))

    return over_cells(formula, joint, base, careful=joint_near_certain)


def conditional_entropy(joint: Any, *, base: float = math.e) -> Any:
    """What is left to learn of the column, given the row: ``-sum(p(x, y) log p(y | x))``.

    This is H(Y | X), the average of the rows' entropies.

    >>> conditional_entropy([[0.25, 0.25], [0.5, 0]], base=2)
    0.5
    """

    def formula(p_xy: Floats, p_x: Floats, p_y: Floats) -> Floats:
        return -average(p_xy, np.log(p_xy / p_x))

    return over_cells(formula, joint, base, careful=conditional_near_certain)


def mutual_information(joint: Any, *, base: float = math.e) -> Any:
    """What the row tells of the column: ``I(X; Y) = sum(p(x, y) log(p(x, y) / (p(x) p(y))))``.

    It equals H(X) + H(Y) - H(X, Y).

    >>> mutual_information({("sun", "dry"): 0.5, ("rain", "wet"): 0.5}, base=2)
    1.0
    """

    def formula(p_xy: Floats, p_x: Floats, p_y: Floats) -> Floats:
        return average(p_xy, np.log(p_xy / p_x / p_y))

    return over_cells(formula, joint, base, careful=near_independent, needs_p_y=True)
