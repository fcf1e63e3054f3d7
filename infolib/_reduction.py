"""Weight the losses of the samples, and reduce them to a mean, a sum or an array."""

from typing import Any

import numpy as np

from infolib import _checks as checks
from infolib._blocks import batch_shape, walk
from infolib._digits import times
from infolib._inputs import Floats, Input, in_unit, quietly, read
from infolib._labels import match_samples
from infolib._sums import Formula


@quietly
def reduce_losses(
    loss: Formula, inputs: Any, reduction: str, weight: Any, base: float, ignored: Any = None
) -> Any:
    """Apply a function that makes a loss of each row of the inputs, and reduce."""
    if reduction not in ("mean", "sum", "none"):
        raise ValueError(f'reduction is {reduction!r}; choose "mean", "sum" or "none"')
    weighted: list[Input] = [] if weight is None else [read("sample_weight", weight).one_per_row()]
    inputs = match_samples(list(inputs), weighted)

    each = np.zeros(batch_shape(*inputs) if reduction == "none" else ())
    # Each group's mean loss, and its total weight as two factors that cannot overflow.
    parts: list[tuple[float, float, float]] = []
    for where, rows in walk(*inputs):
        kept: Any = slice(None)
        if ignored is not None and (padding := rows[0].values[:, 0] == ignored).any():
            if padding.all():
                continue
            kept = ~padding  # the rest is not even checked: it often has no valid prediction
            rows = [r.only(kept) for r in rows]
        weights = checks.totals(rows.pop()) if weighted else None
        losses = loss(*rows)
        if reduction == "none":
            each.reshape(-1, 1)[where][kept] = losses if weights is None else times(weights, losses)
        elif weights is None:
            mean = losses.sum() / len(losses)
            parts.append((mean if mean < np.inf else (losses / len(losses)).sum(), 1, len(losses)))
        elif (scale := weights.max()) > 0:
            losses, weights = np.broadcast_arrays(losses, weights)
            parts.append((_mean(losses, weights), scale, (weights / scale).sum()))

    means, scales, sizes = np.reshape(parts, (-1, 3)).T
    if reduction == "sum":
        each[...] = np.sum(means * scales * sizes)
    elif reduction == "mean":
        if not parts:
            raise ValueError(
                f"there is no sample to average: {inputs[0].name} is empty, or every sample is "
                'ignored or has weight 0. reduction="sum" gives 0 for such a batch.'
            )
        each[...] = means[0] if len(parts) == 1 else _mean(means, scales, sizes)
    return in_unit(each, base)


def _mean(losses: Floats, weights: Floats, sizes: Floats | int = 1) -> float:
    """The weighted mean. Only an infinite loss makes it inf, and only a weight of 0 hides one."""
    if weights[losses == np.inf].any():
        return np.inf
    shares = weights / weights.max() * sizes
    return times(shares / shares.sum(), losses).sum()
