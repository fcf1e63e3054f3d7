"""The losses that classifiers and regressors train on.

Predictions go in as exactly one of ``probs=`` and ``logits=``, with the classes along ``axis``.
``reduction`` is ``"mean"``, ``"sum"``, or ``"none"`` for the loss of each sample.
``sample_weight`` multiplies each sample's loss, and the mean divides by the total weight.
Nothing is clipped: an impossible label costs inf.
"""

import math
from typing import Any

import numpy as np

from infolib import _ambiguity as ambiguity
from infolib import _checks as checks
from infolib._digits import average, log1p, times
from infolib._inputs import Floats, Input, quietly, read, read_either, whole_number
from infolib._labels import label_positions, pair_up
from infolib._reduction import reduce_losses
from infolib._sums import Formula, at_label, elementwise, over_outcomes

_NAME_THE_CLASSES = (
    "Name the classes too, as in pd.DataFrame(predictions, columns=classes), or number the labels."
)
_YES_OR_NO = 'Say which label is the yes, as in np.equal(targets, "spam").'


def negative_log_likelihood(
    labels: Any,
    *,
    probs: Any = None,
    logits: Any = None,
    ignore_index: int | None = None,
    reduction: str = "mean",
    sample_weight: Any = None,
    base: float = math.e,
    axis: int = -1,
) -> Any:
    """The model's surprise at the true class: ``-log q[label]``.

    A label is a class number, or one of the names if the predictions are a dict or a DataFrame.
    Samples labelled ``ignore_index`` are left out, and show as 0 under ``reduction="none"``.

    >>> round(negative_log_likelihood([1], probs=[[0.3, 0.6, 0.1]]), 4)
    0.5108
    """

    def surprise(q_label: Floats) -> Floats:
        return -np.log(q_label)

    def from_logits(z_label: Floats, log_sum_exp_z: Floats) -> Floats:
        return log_sum_exp_z - z_label  # the largest logit has been subtracted from every z

    q = read_either(probs=probs, logits=logits).outcomes_last(axis)
    if ignore_index is not None:
        whole_number("ignore_index", ignore_index)
    if q.labels[-1] is None:
        y, padding = read("labels", labels, _NAME_THE_CLASSES), ignore_index
    else:
        y, padding = label_positions(labels, q, ignore_index), -1
    ambiguity.one_class(q)
    ambiguity.one_score_each(y, q, ignore_index)
    loss = at_label(surprise, from_logits)
    return reduce_losses(loss, [y.one_per_row(), q], reduction, sample_weight, base, padding)


def categorical_cross_entropy(
    targets: Any,
    *,
    probs: Any = None,
    logits: Any = None,
    reduction: str = "mean",
    sample_weight: Any = None,
    base: float = math.e,
    axis: int = -1,
) -> Any:
    """The loss for one-hot or soft rows of targets: ``-sum(y log q)``.

    >>> round(categorical_cross_entropy([[0, 1, 0]], probs=[[0.3, 0.6, 0.1]]), 4)
    0.5108
    """

    def formula(y: Floats, q: Floats) -> Floats:
        return -average(y, np.log(q))

    def from_logs(y: Floats, log_q: Floats) -> Floats:
        return -average(y, log_q)

    y = read("targets", targets, "For class labels, use negative_log_likelihood.")
    q = read_either(probs=probs, logits=logits)
    ambiguity.one_class(q.outcomes_last(axis))
    ambiguity.labels_as_targets(y, q.outcomes_last(axis))
    pair = pair_up(y, q, axis)
    return reduce_losses(over_outcomes(formula, from_logs), pair, reduction, sample_weight, base)


def binary_cross_entropy(
    targets: Any,
    *,
    probs: Any = None,
    logits: Any = None,
    reduction: str = "mean",
    sample_weight: Any = None,
    base: float = math.e,
) -> Any:
    """The loss for yes or no: ``-y log q - (1 - y) log(1 - q)``. Every element is a sample.

    >>> binary_cross_entropy([0, 1, 1], probs=[0.1, 0.7, 0.8], reduction="none").round(4)
    array([0.1054, 0.3567, 0.2231])
    """

    def from_probs(y: Floats, q: Floats) -> Floats:
        return -times(y, np.log(q)) - times(1 - y, log1p(-q))  # log1p(-q) is log(1 - q)

    def from_logits(y: Floats, z: Floats) -> Floats:
        # The loss of the likelier answer, plus |z| for the share of the target that disagrees.
        return np.log1p(np.exp(-np.abs(z))) + times((z > 0) - y, z)

    y, q = read("targets", targets, _YES_OR_NO), read_either(probs=probs, logits=logits)
    loss = _yes_or_no(from_probs, from_logits, q)
    return reduce_losses(loss, [y.one_per_row(), q.one_per_row()], reduction, sample_weight, base)


def multilabel_cross_entropy(
    targets: Any,
    *,
    probs: Any = None,
    logits: Any = None,
    reduction: str = "mean",
    sample_weight: Any = None,
    base: float = math.e,
    axis: int = -1,
) -> Any:
    """:func:`binary_cross_entropy` summed over the labels along ``axis``. A row is a sample.

    >>> round(multilabel_cross_entropy([[0, 1, 1]], probs=[[0.1, 0.7, 0.8]]), 4)
    0.6852
    """

    def from_probs(y: Floats, q: Floats) -> Floats:
        return -times(y, np.log(q)) - times(1 - y, log1p(-q))

    def from_logits(y: Floats, z: Floats) -> Floats:
        return np.log1p(np.exp(-np.abs(z))) + times((z > 0) - y, z)

    y, q = read("targets", targets, _YES_OR_NO), read_either(probs=probs, logits=logits)
    ambiguity.labels_as_targets(y, q.outcomes_last(axis))
    loss = _yes_or_no(from_probs, from_logits, q)
    return reduce_losses(loss, pair_up(y, q, axis), reduction, sample_weight, base)


def _yes_or_no(from_probs: Formula, from_logits: Formula, q: Input) -> Formula:
    if q.logits:
        return elementwise(from_logits, checks.probabilities, checks.numbers)
    return elementwise(from_probs, checks.probabilities, checks.probabilities)


def half_squared_error(
    targets: Any, predictions: Any, *, reduction: str = "mean", sample_weight: Any = None
) -> Any:
    """Regression's loss: ``(y - y_hat)**2 / 2``. Every element is a sample.

    >>> half_squared_error([1, 2], [1, 4])
    1.0
    """

    def formula(y: Floats, y_hat: Floats) -> Floats:
        error = y - y_hat
        return error / 2 * error  # in this order, no square overflows before it is halved

    pair = read("targets", targets).one_per_row(), read("predictions", predictions).one_per_row()
    loss = elementwise(formula, checks.finite, checks.finite)
    return reduce_losses(loss, pair, reduction, sample_weight, math.e)


@quietly
def perplexity(
    labels: Any = None,
    *,
    probs: Any = None,
    logits: Any = None,
    log_probs: Any = None,
    ignore_index: int | None = None,
    sample_weight: Any = None,
    axis: int = -1,
) -> float:
    """The number of equal choices that would be as hard: ``exp`` of the mean loss of all tokens.

    Give ``labels`` with ``probs`` or ``logits``. Or give only ``log_probs``, the natural logarithm
    of each chosen token's probability, as a server returns them.

    >>> round(perplexity([[0, 5], [2, -100]], logits=np.zeros((2, 2, 6)), ignore_index=-100), 9)
    6.0
    >>> round(perplexity(log_probs=np.log([1 / 2, 1 / 8])), 9)
    4.0
    """
    options = {"probs": probs, "logits": logits, "ignore_index": ignore_index}
    if log_probs is None and labels is not None:
        loss = negative_log_likelihood(labels, **options, sample_weight=sample_weight, axis=axis)
    elif (
        log_probs is not None and axis == -1 and all(x is None for x in (labels, *options.values()))
    ):
        ambiguity.whole_vocabulary(chosen := read("log_probs", log_probs))
        surprise = elementwise(lambda log_q: -log_q, checks.log_probs)
        loss = reduce_losses(surprise, [chosen.one_per_row()], "mean", sample_weight, math.e)
    else:
        raise TypeError(
            "give labels with probs= or logits=, which cover every class. Or give log_probs=, one "
            "for each chosen token, with nothing else but sample_weight (0 skips a token)."
        )
    return float(np.exp(loss))
