"""What the ANS coder works on: blocks of symbols, and whole-number frequencies for them."""

from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from infolib._blocks import BLOCK
from infolib._inputs import Floats
from infolib.coding.symbols import from_zero

type Integers = NDArray[Any]

PRECISIONS = range(12, 31, 2)  # frequencies add up to 2**precision
_MAX_BLOCKS = 2**14  # kinds of block: enough for pairs of ASCII, few enough to stay in the cache


def block_size(alphabet: int, length: int) -> int:
    """How many symbols to code as one. A short message would not repay large tables."""
    size = 1
    while max(alphabet, 2) ** (size + 1) <= min(_MAX_BLOCKS, length // 16):
        size += 1
    return size


def join_blocks(message: Integers, lowest: int, p: Floats, size: int) -> Integers:
    """Read each block as one number in base ``len(p)``. The likeliest symbol pads the last."""
    places = len(p) ** np.arange(size)[::-1]
    blocks = np.empty(-(-len(message) // size), np.min_scalar_type(len(p) ** size - 1))
    rows = BLOCK // size
    for k, part in enumerate(from_zero(message, lowest, rows * size)):
        if len(part) % size:
            part = np.append(part, [p.argmax()] * (-len(part) % size))
        blocks[k * rows : (k + 1) * rows] = part.reshape(-1, size) @ places if size > 1 else part
    return blocks


def split_blocks(blocks: Integers, lowest: int, alphabet: int, size: int) -> Integers:
    """Undo :func:`join_blocks`."""
    if size == 1:
        return np.add(blocks, lowest, dtype=np.int64)
    symbols = np.indices([alphabet] * size, np.int64).reshape(size, -1).T + lowest
    return np.ascontiguousarray(symbols).take(blocks, axis=0).ravel()


def frequencies(p: Floats, size: int, precision: int) -> Integers:
    """Share ``2**precision`` slots among the blocks, with at least one for any that can occur."""
    possible = _of_blocks(np.logical_and, p > 0, size)
    spare = max(2**precision - int(possible.sum()), 0)
    counts = (_of_blocks(np.multiply, p, size) * spare).astype(np.int64) + possible
    counts[counts.argmax()] += max(2**precision - counts.sum(), 0)
    return counts


def fit_precision(blocks: Integers, p: Floats, size: int) -> tuple[int, Integers, float]:
    """The lowest precision within 0.1% of the ideal size, its frequencies, and the bits taken."""
    tally = np.zeros(len(p) ** size, np.int64)
    part = max(BLOCK, len(tally))
    for first in range(0, len(blocks), part):
        tally += np.bincount(blocks[first : first + part].astype(np.intp), minlength=len(tally))
    seen = tally > 0
    ideal = -np.sum(tally[seen] * _of_blocks(np.add, np.log2(p), size)[seen])
    for precision in PRECISIONS:
        if 2**precision >= 2 * len(tally):
            counts = frequencies(p, size, precision)
            costs = precision - np.log2(counts[seen])
            bits = float(np.sum(tally[seen] * costs))
            if abs(bits - ideal) <= ideal / 1000 + 1:
                break
    return precision, counts, bits


def _of_blocks(combine: np.ufunc, values: np.ndarray, size: int) -> np.ndarray:
    return reduce(combine.outer, [values] * size).ravel()
