"""Walk arrays in blocks that fit the processor's cache, which is quick and needs little memory."""

import itertools
import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from infolib._inputs import Floats, Input

BLOCK = 2**16
NARROW = 48  # NumPy is slow along shorter rows, unless the block is stored column by column
WIDE = 1000  # float32 logits in rows this wide are tried in float32 first

# Once it has freed an array this large, glibc keeps the blocks' memory for reuse. Until then it
# gives each block back to the system, which can make a long sum four times as slow.
np.empty(2**20)


@dataclass(slots=True)
class Rows:
    """Many short rows of an input, or a single long one. They may be the caller's own memory."""

    source: Input
    values: Any
    numbers: Any = range(1)  # of these rows within the source, for error messages

    def __getitem__(self, at: Any) -> Floats:
        return np.asarray(self.values[at], np.float64)

    def only(self, kept: Any) -> Rows:
        """Some of the rows. A single row stays, as it meets all the rows of the other inputs."""
        if len(self.values) == 1:
            return self
        return Rows(self.source, arrange(self.values[kept]), self.numbers[kept])

    def place(self, row: Any, column: Any = None) -> str:
        """Name one of these rows, or an element of it, as the caller would."""
        index = np.unravel_index(self.numbers[row], self.source.values.shape[:-1] or 1)
        return self.source.place([*index, column])


def arrange(rows: Any, by_column: bool = True) -> Any:
    """Store rows as NumPy is quickest with them. Its sums are accurate only along memory."""
    if rows.shape[-1] < NARROW:
        return np.asarray(rows, np.float64, order="F" if by_column else "K")
    return rows if rows.shape[-1] == rows.size else np.ascontiguousarray(rows)


def row_sums(block: Any) -> Floats:
    """The sum of each row. As every result for a row does, it keeps a last axis of length 1."""
    if 1 < block.shape[-1] < NARROW and block.ndim == 2 and len(block) > 1:
        return block @ np.ones((block.shape[-1], 1))
    if block.dtype == np.float32 and (whole := block.shape[-1] // 128 * 128):
        runs = block[:, :whole].reshape(len(block), -1, 128) @ np.ones(128, np.float32)
        block = np.concatenate([runs, block[:, whole:]], axis=-1, dtype=np.float64)
    return block if block.shape[-1] == 1 else np.add.reduce(block, -1, np.float64, keepdims=True)


def cut(values: Any, step: int = BLOCK) -> list[Any]:
    """The index of each block of some rows."""
    return [(..., slice(k, k + step)) for k in range(0, values.shape[-1], step)]


def add_up(parts: Iterable[Floats]) -> Floats:
    """The sum of the results for each block."""
    first, *rest = parts
    return np.stack([first, *rest], axis=-1).sum(axis=-1) if rest else first


def lowest(block: Any) -> float:
    """``block.min()``, but quicker on a small block."""
    return block.item(block.argmin()) if block.size < 1000 else block.min()


def highest(block: Any) -> float:
    """The same for ``block.max()``. Both are NaN if any element is."""
    return block.item(block.argmax()) if block.size < 1000 else block.max()


def in_float32(inputs: Iterable[Input]) -> bool:
    """Whether all but the labels and weights are wide rows of logits that float32 can hold."""
    return {True} == {
        x.logits and x.values.shape[-1] >= WIDE and np.can_cast(x.values.dtype, np.float32)
        for x in inputs
        if x.values.shape[-1] > 1
    }


def groups(batch: tuple[int, ...], size: int) -> Iterator[tuple[Any, Any]]:
    """Cut a batch into groups of about this size. Yield each one's index and its rows' numbers."""
    axes, done = [], 0
    for axis, length in enumerate(batch):
        step = max(1, size // (math.prod(batch[axis + 1 :]) or 1))
        axes.append([slice(k, min(k + step, length)) for k in range(0, length, step)])
    for index in itertools.product(*axes):
        first, done = done, done + math.prod(span.stop - span.start for span in index)
        yield index, np.arange(first, done)


def batch_shape(*inputs: Input) -> tuple[int, ...]:
    """The shape that the inputs' batch axes broadcast to."""
    shapes = [x.values.shape[:-1] for x in inputs]
    try:
        return shapes[0] if len(set(shapes)) == 1 else np.broadcast_shapes(*shapes)
    except ValueError:
        found = " and ".join(f"{x.name} has {x.values.shape[:-1]}" for x in inputs)
        raise ValueError(f"the batch shapes do not match: {found}") from None


def walk(*inputs: Input) -> Iterator[tuple[Any, list[Rows]]]:
    """Yield matching rows of all the inputs, and where they stand in the flattened batch."""
    if all(x.values.ndim == 1 for x in inputs):
        yield slice(0, 1), [Rows(x, arrange(x.values[None])) for x in inputs]
        return
    batch = batch_shape(*inputs)
    by_column = any(x.logits or x.values.dtype != float or x.values.ndim == 1 for x in inputs)

    def rows(x: Input, index: Any, numbers: Any) -> Rows:
        if x.values.ndim == 1:
            return Rows(x, arrange(x.values[None]))
        if x.values.shape[:-1] != batch:
            x = replace(x, values=np.broadcast_to(x.values, (*batch, x.values.shape[-1])))
        return Rows(x, arrange(x.values[index].reshape(len(numbers), -1), by_column), numbers)

    # A group is about a megabyte, over which Python's own work is spread. Rows of one element
    # get half that, as each step of their formulas makes another array of the same size.
    width = max(2, *(x.values.shape[-1] for x in inputs if x.values.ndim > 1))
    for index, numbers in groups(batch, (5 if in_float32(inputs) else 2) * BLOCK // width):
        yield slice(numbers[0], numbers[-1] + 1), [rows(x, index, numbers) for x in inputs]
