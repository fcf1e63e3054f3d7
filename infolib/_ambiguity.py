"""Refuse a call that has two readings with different answers, and name the call for each."""

import math
from collections.abc import Mapping

import numpy as np

from infolib._blocks import add_up, cut, row_sums, walk
from infolib._checks import TOLERANCE
from infolib._containers import unpack
from infolib._inputs import Input, quietly
from infolib._labels import is_default


def one_class(q: Input) -> None:
    """A softmax of one logit is always 1, so a lone column is most likely a binary score."""
    lone = q.values.shape[-1] == 1 and not isinstance(q.given, Mapping)
    if lone and (q.logits or not (np.asarray(q.values) == 1).all()):
        raise ValueError(
            f"{q.name} has one class only. For the score of a yes, give np.ravel({q.name}) to "
            "sigmoid or binary_cross_entropy. Otherwise give every class, and check the axis."
        )


@quietly
def one_score_each(labels: Input, q: Input, ignored: int | None) -> None:
    """A flat list as long as the labels may be a row that all share, or a score for each."""
    n = math.prod(labels.values.shape)
    if q.values.shape != (n,) or isinstance(q.given, Mapping):
        return
    if (y := np.asarray(unpack(labels.given)[0])).dtype.kind not in "biuf":
        return
    chances = np.exp(q.values, dtype=float) if q.logits else q.values.astype(float)
    chosen = chances.min() < 1 >= chances.max() and abs(chances.sum() - 1) > TOLERANCE
    if chosen or np.isin(y[y != ignored], (0, 1)).all():
        shared = (
            f"np.broadcast_to({q.name}, ({n}, {n}))" if q.labels[0] is None else f"dict({q.name})"
        )
        logs = q.name if q.logits else f"np.log({q.name})"
        raise ValueError(
            f"labels and {q.name} both have {n} values. For one row that all samples share, pass "
            f"{shared}. For the score of a yes in each sample, use binary_cross_entropy(labels, "
            f"{q.name}={q.name}). For the chosen tokens' own, use perplexity(log_probs={logs})."
        )


@quietly
def labels_as_targets(y: Input, q: Input) -> None:
    """One whole number for each sample may be its class, or a part of one shared target."""
    if y.values.ndim != 1 or y.values.shape != q.values.shape[:-1] or isinstance(y.given, Mapping):
        return
    names_classes = y.labels[0] is not None and not is_default(q.labels[-1])
    if not names_classes and (y.values % 1 == 0).all():
        raise ValueError(
            f"targets has one whole number for each row of {q.name}. For class labels, use "
            f"negative_log_likelihood(targets, {q.name}={q.name}). For one target that all samples "
            f"share, pass np.broadcast_to(targets, np.shape({q.name})) with np.asarray({q.name})."
        )


@quietly
def whole_vocabulary(log_probs: Input) -> None:
    """Rows that are distributions hold every token's log-probability, not only the chosen one's."""
    shape = log_probs.values.shape
    if len(shape) > 1 and shape[-1] > 1 and 0 not in shape:
        groups = (rows for _, (rows,) in walk(log_probs))
        sums = (add_up(row_sums(np.exp(x[at])) for at in cut(x.values)) for x in groups)
        if all((abs(some - 1) < TOLERANCE).all() for some in sums):
            raise ValueError(
                "each row of log_probs is a whole distribution. For every token's log-probability, "
                "use perplexity(labels, logits=log_probs). If these are the chosen tokens' own, "
                "pass np.ravel(log_probs)."
            )
