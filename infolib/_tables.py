"""Add up a formula of p(x, y), p(x) and p(y) over the cells of joint distributions."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

import numpy as np

from infolib import _checks as checks
from infolib._blocks import BLOCK, Rows, add_up, arrange, cut, groups, row_sums
from infolib._inputs import Floats, Input, in_unit, quietly, read
from infolib._labels import positions
from infolib._sums import TINY, Formula

# Blocks of cells, each with the axes (table, x, y): p(x, y), p(x), p(y), and the row's largest.
type Cells = Callable[[], Iterable[tuple[Any, ...]]]


def as_pairs(joint: Any) -> Any:
    """Turn a dict of dicts into a dict of pairs. Anything else stays as it is."""
    if isinstance(joint, Mapping) and all(isinstance(row, Mapping) for row in joint.values()):
        return {(x, y): value for x, row in joint.items() for y, value in row.items()}
    return joint


@quietly
def over_cells(
    formula: Formula, joint: Any, base: float, careful: Formula, needs_p_y: bool = False
) -> Any:
    """Add up a formula for each table. If it needs p(y), X and Y may swap to keep it short."""
    table = read("joint", as_pairs(joint))
    if table.values.ndim == 1 and table.labels[0] is not None and len(table.values):
        cells = _listed(table.outcomes_last(), table.labels[0])
        return in_unit(_settle(formula, careful, cells).reshape(()), base)
    if table.values.ndim < 2 or 0 in table.values.shape[-2:]:
        raise ValueError(
            f"joint has the shape {table.values.shape}; give a table with rows X and columns Y"
        )
    *batch, height, width = table.values.shape
    table = table.outcomes_last(-2 if needs_p_y and width > max(height, BLOCK) else -1)
    result = np.empty(batch)
    for index, numbers in groups(tuple(batch), BLOCK // (height * width)):
        cells = _dense(table, index, numbers, needs_p_y)
        result.reshape(-1, 1)[numbers] = _settle(formula, careful, cells)
    return in_unit(result, base)


def _settle(formula: Formula, careful: Formula, cells: Cells) -> Floats:
    nats = add_up(_down(formula(*block[:3])) for block in cells())
    if (doubt := (nats < TINY) | (nats == np.inf)).any():
        return np.where(doubt, add_up(_down(careful(*block)) for block in cells()), nats)
    return nats


def _down(sums: Floats) -> Floats:
    """From a sum for each row to one for each table."""
    return row_sums(arrange(sums[..., 0]))


def _dense(table: Input, index: Any, numbers: Any, marginal: bool) -> Cells:
    """Many small tables, or a single large one, in bands of whole rows."""
    *batch, height, width = table.values.shape
    values = np.asarray(table.values)[index].reshape(len(numbers), height, width)

    def bands() -> Iterator[Rows]:
        for (rows,), within in groups((height,), BLOCK // (len(numbers) * width)):
            numbered = range(numbers[0] * height + within[0], (numbers[-1] + 1) * height)
            yield Rows(table, arrange(values[:, rows]), numbered)

    def place(k: int) -> str:
        return table.place([*map(int, np.unravel_index(numbers[k], batch or 1)), None, None])

    parts, columns = [], np.zeros((len(numbers), width * marginal, 1))
    for band in bands():
        parts.append(_down(checks.totals(band)))
        if marginal:
            columns += row_sums(arrange(band.values.swapaxes(1, 2).astype(np.float64, copy=False)))
    advice = "normalize(table, axis=None) on each table" if batch else "normalize(joint, axis=None)"
    sums = checks.rescaling(add_up(parts), values, table, place, advice)
    p_y = arrange(columns.swapaxes(1, 2)) / row_sums(columns[..., 0])[..., None]

    def cells() -> Iterator[tuple[Any, ...]]:
        whole = 1.0 if sums is None else sums[..., None]
        for band in bands():
            p_x = add_up(row_sums(band[at]) for at in cut(values)) / whole
            largest = band.values.max(axis=-1, keepdims=True).astype(np.float64) / whole
            for at in cut(values):
                yield band[at] if sums is None else band[at] / whole, p_x, p_y[at], largest

    return cells


def _listed(table: Input, pairs: Any) -> Cells:
    """A table that lists its pairs. One more cell in each row stands for all that the row lacks."""
    row, advice = Rows(table, table.values[None]), "normalize(joint, axis=None)"
    sums = checks.rescaling(checks.totals(row), row.values, table, row.place, advice)
    chances = table.values.astype(float) / (1 if sums is None else sums.item())
    rows: dict[Any, Any] = defaultdict(dict)
    columns = defaultdict(list)
    for pair, p in zip(positions(table.name, pairs), chances.tolist(), strict=True):
        if not (isinstance(pair, tuple) and len(pair) == 2):
            raise ValueError(f"joint has the label {pair!r}; each label must be a pair (x, y)")
        rows[pair[0]][pair[1]] = p
        columns[pair[1]].append(p)
    p_y = {y: math.fsum(column) for y, column in columns.items()}
    whole = math.fsum(p_y.values())
    rounding = math.fsum([*p_y.values(), -whole])
    cells = []
    for row in rows.values():
        p_x, largest = math.fsum(row.values()), max(row.values())
        lacking = max(0, math.fsum([whole, rounding, *(-p_y[y] for y in row)]))
        cells += [(p, p_x, p_y[y], largest) for y, p in row.items()] + [(0, p_x, lacking, largest)]
    return lambda: [tuple(np.array(cells).T[:, None, None])]
