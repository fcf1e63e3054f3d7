"""Read the arguments: arrays of real numbers with their labels, and the options."""

import math
import reprlib
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import wraps
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from infolib._containers import Lazy, unpack

type Floats = NDArray[np.float64]
type Labels = Sequence[Hashable] | None


def quietly[**P, R](function: Callable[P, R]) -> Callable[P, R]:
    """Run without NumPy's warnings: the library computes with log(0) and exp(-inf) on purpose."""

    @wraps(function)
    def quiet(*args: P.args, **kwargs: P.kwargs) -> R:
        with np.errstate(all="ignore"):  # which also restores the buffer's size
            np.setbufsize(512)  # with the default, NumPy copies rows in order to broadcast them
            return function(*args, **kwargs)

    return quiet


@dataclass(slots=True)
class Input:
    """An argument: its name, its numbers, and the labels along each axis that has any."""

    name: str
    values: Any  # an array, or a Lazy one
    labels: tuple[Labels, ...]
    given: Any = None  # the caller's own object
    logits: bool = False
    axis: int | None = -1  # where the caller had the axis that is now last, if anywhere

    def outcomes_last(self, axis: int = -1) -> Input:
        """The same input with its outcomes on the last axis."""
        name, values, labels, ndim = self.name, self.values, self.labels, self.values.ndim
        if ndim == 0:
            raise ValueError(f"{name} is the single number {values}; give one for each outcome")
        if not -ndim <= whole_number("axis", axis) < ndim:
            raise ValueError(f"axis is {axis}, but {name} has the shape {values.shape}")
        if values.shape[axis] == 0:
            raise ValueError(f"{name} is empty; it needs at least one outcome")
        if (axis := axis % ndim) == ndim - 1:
            return self
        labels = (*labels[:axis], *labels[axis + 1 :], labels[axis])
        values = np.moveaxis(np.asarray(values), axis, -1)
        return replace(self, values=values, labels=labels, axis=axis)

    def one_per_row(self) -> Input:
        """The same input with each element in a row of its own."""
        values = self.values.reshape((*self.values.shape, 1))
        return replace(self, values=values, labels=(*self.labels, None), axis=None)

    def place(self, index: Sequence[Any]) -> str:
        """Name an element as the caller would index it. None stands for a whole axis."""
        parts = [  # paired from the end, as broadcasting adds axes in front
            ":" if k is None else str(k) if names is None else repr(list(names)[k])
            for k, names in zip(index[-len(self.labels) :], self.labels, strict=True)
        ]
        if self.axis != -1:
            last = parts.pop()
            parts = parts if self.axis is None else [*parts[: self.axis], last, *parts[self.axis :]]
        return self.name if set(parts) <= {":"} else f"{self.name}[{', '.join(parts)}]"


def read(name: str, given: Any, for_text: str = "To count samples, use empirical.") -> Input:
    """Check that an argument holds real numbers, and separate them from their labels."""
    if hasattr(given, "toarray"):
        raise TypeError(
            f"{name} is sparse; pass {name}.toarray(), or for a large joint table, its pairs: "
            f"dict({name}.todok().items())"
        )
    source, labels = unpack(given)
    try:
        values = source if isinstance(source, Lazy) else np.asarray(source)
    except ValueError:
        raise ValueError(f"{name} has rows of unequal length; pad them to one length") from None
    except RuntimeError, TypeError:
        raise TypeError(f"{name} is a list of tensors; join them with torch.stack") from None
    refuse_mask(name, source, values.ndim)
    x = Input(name, values, labels or (None,) * values.ndim, given)
    if values.ndim != len(x.labels):
        raise ValueError(f"{name} must map each label to one number; for a batch, use a DataFrame")
    if np.can_cast(values.dtype, np.longdouble):
        return x
    objects, real = np.asarray(source, object), Real | Decimal | np.bool_
    if not all(issubclass(kind, real) for kind in set(map(type, objects.flat))):
        index, value = next(k for k in np.ndenumerate(objects) if not isinstance(k[1], real))
        advice = f" {for_text}" if isinstance(value, str | bytes) else ""
        raise TypeError(f"{x.place(index)} is {reprlib.repr(value)}, not a real number.{advice}")
    if values.dtype != object:
        raise TypeError(f"{name} has the type {values.dtype}; give real numbers")
    try:
        return replace(x, values=objects.astype(float))
    except OverflowError:
        raise ValueError(f"{name} holds a number beyond 1e308; scale it down") from None


def read_either(**given: Any) -> Input:
    """Read the one that is given of two arguments: probabilities, and then logits."""
    (probs_name, probs), (logits_name, logits) = given.items()
    if (probs is None) == (logits is None):
        raise TypeError(f"give exactly one of {probs_name}= and {logits_name}=")
    if logits is None:
        return read(probs_name, probs)
    return replace(read(logits_name, logits), logits=True)


def refuse_mask(name: str, source: Any, ndim: int = 1) -> None:
    """Refuse what NumPy would drop: a mask, and the masks and labels of a list's rows."""
    if isinstance(source, np.ndarray) and hasattr(source, "mask") and np.any(source.mask):
        raise ValueError(f"{name} has masked entries; use .filled() or .compressed() first")
    if ndim > 1 and isinstance(source, list | tuple):
        for row in source if ndim > 2 or {*map(type, source)} - {list, tuple, np.ndarray} else ():
            if any(labels is not None for labels in unpack(row)[1]):
                raise TypeError(f"{name} is a list of labelled rows; make a DataFrame of them")
            refuse_mask(name, row, ndim - 1)


def whole_number(name: str, value: Any) -> int:
    """Check that an option is an integer."""
    if isinstance(value, bool) or not isinstance(value, (int, Integral)):
        raise TypeError(f"{name} is {value!r}; it must be an integer")
    return int(value)


def in_unit(nats: Floats, base: Any) -> Any:
    """Convert to a base, in place, a result that only rounding can have made negative."""
    if not isinstance(base, (float, Real)):
        raise TypeError(f"base is {base!r}; give a number, such as 2 for bits")
    if not 1 < float(base) < math.inf:
        raise ValueError(f"base is {base}; it must be finite and above 1, such as 2 for bits")
    if nats.ndim == 0:
        return max(float(nats), 0.0) / math.log(base) + 0.0  # adding 0.0 turns -0.0 into 0.0
    if nats.size and nats.min() <= 0:
        np.abs(np.maximum(nats, 0, out=nats), out=nats)
    return nats if base == math.e else np.divide(nats, math.log(base), out=nats)
