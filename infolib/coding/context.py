"""An adaptive model of bytes that blends contexts of several lengths."""

import copy
from typing import Any

import numpy as np

from infolib._inputs import Floats, whole_number

DISCOUNT = 0.8
MAX_ORDER = 16
MAX_CONTEXTS = 10_000_000  # each takes about 300 bytes, and a byte adds at most ``order`` of them

_INTEGER = (int, np.integer)
_UNIFORM = np.full(256, 1 / 256)


class ContextModel:
    """Predict each byte from the ``order`` bytes before it, by counting. It starts knowing nothing.

    Each count gives up a discount ``d``, and a context that is one byte shorter shares that out
    (interpolated Kneser-Ney smoothing)::

        q(byte | context) = (max(count - d, 0) + d * kinds * q(byte | shorter)) / total

    ``kinds`` is how many different bytes have followed the context. Below the empty context, all
    bytes are equally likely. ``capacity`` is how many more bytes the model can take: at first
    10 million divided by the order, which keeps its memory under about 3 GB on any data.

    >>> model = ContextModel(2)
    >>> for byte in b"the theme, the th":
    ...     model.update(byte)
    >>> chr(model.predict().argmax())
    'e'
    """

    def __init__(self, order: int = 5) -> None:
        self.order = whole_number("order", order)
        if not 0 <= order <= MAX_ORDER:
            raise ValueError(f"order is {order}; choose from 0 to {MAX_ORDER}. 5 suits prose.")
        self.capacity = MAX_CONTEXTS // max(self.order, 1)
        self._recent = b""
        self._counts: dict[bytes, dict[int, int]] = {}
        # The two shortest contexts have the most counts and change least, so their blends are kept.
        self._blends: dict[bytes, Floats] = {}

    def predict(self) -> Floats:
        """The probability of each of the 256 values of the next byte."""
        recent = self._recent
        longer = [recent[start:] for start in range(len(recent) - 1)]
        return self._blend(longer, self._kept_blend(recent[-1:]))

    def _kept_blend(self, context: bytes) -> Floats:
        if context not in self._blends:
            shorter = self._kept_blend(b"") if context else _UNIFORM
            self._blends[context] = self._blend([context], shorter)
        return self._blends[context]

    def _blend(self, contexts: list[bytes], shorter: Floats) -> Floats:
        """The formula, unrolled: each context, longest first, passes on what it discounted."""
        shares, left = [], 1.0
        for counts in filter(None, map(self._counts.get, contexts)):
            share = left / sum(counts.values())
            shares.append((counts, share))
            left = share * DISCOUNT * len(counts)
        q = shorter * left
        cells: Any = q.data  # quicker than NumPy at one element at a time
        for counts, share in shares:
            for byte, count in counts.items():
                cells[byte] += (count - DISCOUNT) * share
        return q

    def update(self, byte: int) -> None:
        """Count the byte that came. A shorter context counts it only if it is new to the longer."""
        if not (isinstance(byte, _INTEGER) and 0 <= byte < 256):
            raise ValueError(f"byte is {byte!r}; give an integer from 0 to 255, as bytes hold")
        if self.capacity == 0:
            raise ValueError("the model is full; start a new one, or use a lower order")
        self.capacity -= 1
        byte = int(byte)
        for start in range(len(self._recent) + 1):
            context = self._recent[start:]
            counts = self._counts.setdefault(context, {})
            counts[byte] = count = counts.get(byte, 0) + 1
            if count > 1:
                break
        if not context:
            self._blends.clear()
        elif len(context) == 1:
            self._blends.pop(context, None)
        if self.order:
            self._recent = (self._recent + byte.to_bytes())[-self.order :]

    def __deepcopy__(self, memo: dict[int, Any]) -> ContextModel:
        # Seeding the memo with quick copies of the counts spares deepcopy a walk over every one.
        memo[id(self._counts)] = {context: dict(seen) for context, seen in self._counts.items()}
        twin = memo[id(self)] = copy.copy(self)
        vars(twin).update(copy.deepcopy(vars(self), memo))
        return twin

    def __repr__(self) -> str:
        return f"ContextModel({self.order})"
