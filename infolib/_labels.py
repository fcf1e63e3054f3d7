"""Match inputs with each other: by label where they have labels, and otherwise by shape."""

import math
import reprlib
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from numbers import Number
from typing import Any

import numpy as np

from infolib._containers import Lazy, made_by, unpack
from infolib._inputs import Input, read_either, refuse_mask, whole_number


def is_missing(label: Any) -> bool:
    """Whether this is or holds NaN or pandas' NA, which equal nothing, not even themselves."""
    if isinstance(label, tuple):
        return any(map(is_missing, label))
    same = label == label
    return same is not True and same is not np.True_


def matchable(label: Any) -> Any:
    """The label, with one and the same NaN for every missing value, so that a dict finds it."""
    if not is_missing(label):
        return label
    return tuple(map(matchable, label)) if isinstance(label, tuple) else math.nan


def positions(name: str, labels: Sequence[Hashable]) -> dict[Hashable, int]:
    """Where each label stands."""
    found = {matchable(label): k for k, label in enumerate(labels)}
    if len(found) < len(labels):
        twice = next(label for k, label in enumerate(labels) if found[matchable(label)] != k)
        raise ValueError(f"{name} has the label {twice!r} twice, so it cannot be matched by label")
    return found


def is_default(labels: Any) -> bool:
    """Whether these are 0, 1, 2 and so on, which pandas writes when nobody chooses labels."""
    unnamed = made_by(labels, "pandas", "Index") and labels.name is None
    return unnamed and list(labels) == list(range(len(labels)))


def read_pair(p: Any, q: Any, p_logits: Any, q_logits: Any, axis: int) -> tuple[Input, Input]:
    """Read two distributions, each from its probabilities or its logits, and :func:`pair_up`."""
    return pair_up(read_either(p=p, p_logits=p_logits), read_either(q=q, q_logits=q_logits), axis)


def pair_up(p: Input, q: Input, axis: int) -> tuple[Input, Input]:
    """Give two distributions, or batches of them, the same outcomes on their last axis."""
    dims = {p.values.ndim, q.values.ndim}
    if len(dims) == 2 and min(dims) > 1 and whole_number("axis", axis) >= 0:
        raise ValueError(
            f"axis is {axis}, but {p.name} and {q.name} differ in dimensions; count it from the end"
        )
    # One distribution has a single axis, whichever axis its partner's outcomes are on.
    p, q = (x.outcomes_last(-1 if x.values.ndim == 1 < max(dims) else axis) for x in (p, q))
    q = match_rows(p, q)
    mine, theirs = p.labels[-1], q.labels[-1]
    if (mine is None) != (theirs is None):
        bare, labelled = (p, q) if mine is None else (q, p)
        raise TypeError(
            f"{labelled.name} has labelled outcomes but {bare.name} does not; label both or neither"
        )
    if mine is not None and theirs is not None and not _same(mine, theirs):
        return _unite(p, q, positions(p.name, mine), positions(q.name, theirs))
    if p.values.shape[-1] != q.values.shape[-1]:
        raise ValueError(
            f"{p.name} has {p.values.shape[-1]} outcomes but {q.name} has "
            f"{q.values.shape[-1]}; check their shapes and the axis"
        )
    return p, q


def _unite(p: Input, q: Input, mine: dict[Any, int], theirs: dict[Any, int]) -> tuple[Input, Input]:
    """Spread both over all the labels. One that a side lacks is impossible there."""
    only_p, only_q = [k for k in mine if k not in theirs], [k for k in theirs if k not in mine]
    alike = {*map(_text, only_p)} & {*map(_text, only_q)}
    strangers = len(only_p) == len(mine) and {*map(_kind, mine)}.isdisjoint(map(_kind, theirs))
    unchosen = len(only_p) == len(only_q) > 0 and any(is_default(x.labels[-1]) for x in (p, q))
    if alike or strangers or unchosen:
        raise ValueError(
            f"only {p.name} has the labels {reprlib.repr(only_p)}, and only {q.name} has "
            f"{reprlib.repr(only_q)}. If they are the same outcomes, label them alike. If not, "
            "list all the outcomes on one side, and give 0 (a logit of -inf) to those it lacks."
        )
    places = {label: k for k, label in enumerate([*mine, *only_q])}

    def spread(x: Input, labels: dict[Any, int]) -> Input:
        values = np.full((*x.values.shape[:-1], len(places)), -np.inf if x.logits else 0.0)
        values[..., [places[label] for label in labels]] = x.values
        return replace(x, values=values, labels=(*x.labels[:-1], list(places)))

    return spread(p, mine), spread(q, theirs)


def _text(label: Any) -> str:
    """A spelling that a label keeps through a text file, a tuple of one, or a cast to float32."""
    if isinstance(label, float) and label % 1 > 1e-30:
        return str(np.float32(label))
    if isinstance(label, tuple):
        return ",".join(map(_text, label))
    return "nan" if label is None else str(label).removesuffix(".0")


def _kind(label: Any) -> Any:
    if isinstance(label, tuple):
        return tuple(map(_kind, label))
    return next((kind for kind in (Number, str, bytes) if isinstance(label, kind)), type(label))


def match_rows(first: Input, other: Input) -> Input:
    """Put the rows of ``other`` in the order of ``first``, where both have labelled them."""
    if made_by(first.given, "xarray", "DataArray") and made_by(other.given, "xarray", "DataArray"):
        a, b = first.given.dims, other.given.dims
        if [name for name in a if name in b] != [name for name in b if name in a]:
            raise ValueError(f"{first.name} has the axes {a}, but {other.name} {b}; transpose one")
    for axis in range(-min(first.values.ndim, other.values.ndim), -1):
        mine, theirs = first.labels[axis], other.labels[axis]
        if mine is None or theirs is None or _same(mine, theirs):
            continue
        wanted, found = positions(first.name, mine), positions(other.name, theirs)
        for odd in (k for k in (*wanted, *found) if k not in wanted or k not in found):
            raise ValueError(
                f"only one of {first.name} and {other.name} has a row labelled {odd!r}; "
                "to match rows by position, pass arrays"
            )
        if list not in (type(mine), type(theirs)) and (is_default(mine) or is_default(theirs)):
            along = int(mine is getattr(first.given, "columns", None))
            raise ValueError(
                f"{first.name} and {other.name} are in different orders, and one has the default "
                "labels 0, 1, 2, ..., which may mean nothing. To match by position, call "
                f".set_axis(range({len(mine)}), axis={along}) on each. To match by label, call "
                f".sort_index(axis={along}) on each."
            )
        values = np.take(other.values, [found[label] for label in wanted], axis)
        labels = (*other.labels[:axis], mine, *other.labels[axis + 1 :])
        other = replace(other, values=values, labels=labels)
    return other


def match_samples(targets_and_predictions: list[Input], weights: list[Input]) -> list[Input]:
    """Put the samples of all the inputs in the order of the first that has labelled them."""
    inputs = targets_and_predictions + weights
    batches = [x for x in inputs if x.values.ndim > 1]
    # Shapes (m,) and (m, 1) would broadcast to a table of every pair, and a wrong loss.
    one_sample = all(x.values.ndim == 1 for x in targets_and_predictions)
    if len({x.values.shape[:-1] for x in batches}) > (0 if one_sample else 1):
        found = ", ".join(f"{x.name} has {x.values.shape[:-1]}" for x in inputs)
        raise ValueError(
            f"the samples do not match in shape: {found}. Give one for each sample, with any "
            "classes on the last axis, or on the one that axis= names."
        )
    keyed = [x for x in batches if isinstance(x.given, Mapping)]
    # The rows of a Series have positions too, but the order of a dict means nothing.
    if keyed and (bare := [x for x in batches if x.labels[0] is None]):
        raise TypeError(
            f"{keyed[0].name} is a dict, but {bare[0].name} has no labels to match its keys with; "
            "give a list with one value for each sample"
        )
    for k in range(1, len(inputs)):
        for earlier in inputs[:k]:
            inputs[k] = match_rows(earlier, inputs[k])
    return inputs


def label_positions(labels: Any, q: Input, ignored: Any) -> Input:
    """Read class labels as their positions among named classes, with -1 for the ignored label."""
    refuse_mask("labels", labels)
    series = made_by(labels, "pandas", "Series")
    names, axes = (labels.array, (labels.index,)) if series else unpack(labels)
    if not (series or isinstance(names, np.ndarray)):
        names = np.asarray(names, object)
    classes: Any = q.labels[-1]
    known = positions(q.name, classes) | ({} if ignored is None else {ignored: -1})

    def look_up(rows: Any) -> Any:
        some = np.asarray(names[rows], object)
        try:
            found = [known[k] if k in known else known[matchable(k)] for k in some.flat]
            return np.reshape(found, some.shape)
        except KeyError, TypeError:
            for at, k in np.ndenumerate(np.asarray(names, object)):
                if not isinstance(k, Hashable) or matchable(k) not in known:
                    raise ValueError(
                        f"{y.place(at)} is {reprlib.repr(k)}; it must be among the classes of "
                        f"{q.name}: {reprlib.repr(list(classes))}. Name the classes as the "
                        f"labels do, or give class numbers and np.asarray({q.name})."
                    ) from None

    y = Input("labels", names, axes or (None,) * names.ndim, labels)
    return replace(
        y, values=Lazy(names.shape, np.intp, look_up) if names.ndim == 1 else look_up(...)
    )


def _same(mine: Any, theirs: Any) -> bool:
    if hasattr(mine, "equals") and hasattr(theirs, "equals"):
        return bool(mine.equals(theirs))
    try:
        return list(mine) == list(theirs)
    except TypeError:  # pandas' NA is neither equal nor unequal
        return False
