"""Take numbers out of dicts, frames and tensors, and put results back. No library is imported."""

import sys
from collections.abc import Callable, Mapping, ValuesView
from dataclasses import dataclass, replace
from typing import Any

import numpy as np


@dataclass
class Lazy:
    """An array that is made a few rows at a time, because the whole of it would be a large copy."""

    shape: tuple[int, ...]
    dtype: Any
    rows: Callable[[Any], Any]
    ndim = property(lambda self: len(self.shape))

    def reshape(self, shape: tuple[int, ...]) -> Lazy:
        return replace(self, shape=shape)

    def __getitem__(self, index: tuple[Any, ...]) -> Any:
        return self.rows(index[0])[:, *index[1:]]

    def __array__(self, dtype: Any = None, copy: Any = None) -> Any:
        return np.asarray(self.rows(slice(None)), dtype).reshape(self.shape)


def made_by(source: Any, library: str, *classes: str) -> bool:
    """Whether this is of one of a library's classes. If so, the library is loaded already."""
    module = sys.modules.get(library)
    return module is not None and isinstance(source, tuple(getattr(module, c) for c in classes))


def unpack(source: Any) -> tuple[Any, tuple[Any, ...]]:
    """What a container holds, and its labels along each axis. Only a dict's labels are a list."""
    if isinstance(source, np.ndarray | list | tuple):
        return source, ()
    if isinstance(source, Mapping):
        return list(source.values()), (list(source),)
    if made_by(source, "pandas", "Series", "DataFrame"):
        if source.ndim == 1 or not _must_be_gathered(source):
            return source.to_numpy(), tuple(source.axes)
        return _side_by_side([column for _, column in source.items()]), tuple(source.axes)
    if made_by(source, "polars", "DataFrame"):
        return _side_by_side(source.get_columns()), (None, tuple(source.columns))
    if made_by(source, "pyarrow", "Table", "RecordBatch"):
        return _side_by_side(source.columns), (None, tuple(source.column_names))
    if made_by(source, "xarray", "DataArray"):
        return source.values, tuple(map(source.indexes.get, source.dims))
    if made_by(source, "torch", "Tensor"):
        foreign = source.dtype is sys.modules["torch"].bfloat16  # NumPy has no such type
        return (source.float() if foreign else source).numpy(force=True), ()
    return list(source) if isinstance(source, ValuesView) else source, ()


def _must_be_gathered(frame: Any) -> bool:
    """Whether pandas would copy the frame to make one array of it. A missing value needs that."""
    is_view = np.may_share_memory(frame.iloc[:1].to_numpy(), frame.iloc[:1].to_numpy())
    return not (is_view or frame.empty or any(column.hasnans for _, column in frame.items()))


def _side_by_side(columns: list[Any]) -> Any:
    arrays = [np.asarray(column) for column in columns]
    if not arrays or any(array.dtype.kind not in "biuf" for array in arrays):
        return np.array(arrays, object, ndmin=2).T
    shape = len(arrays[0]), len(arrays)
    return Lazy(shape, np.result_type(*arrays), lambda rows: np.array([x[rows] for x in arrays]).T)


def like(source: Any, result: Any) -> Any:
    """Give a result of the same shape as ``source`` its labels, or make it a float if scalar."""
    if isinstance(source, Mapping):
        return dict(zip(source, result.tolist(), strict=True))
    if made_by(source, "pandas", "Series", "DataFrame"):
        return type(source)(result, *source.axes)
    if made_by(source, "polars", "DataFrame"):
        return type(source)(list(result.T), source.columns, orient="col")
    if made_by(source, "pyarrow", "Table", "RecordBatch"):
        return type(source).from_arrays(list(result.T), source.column_names)
    if made_by(source, "xarray", "DataArray"):
        return source.copy(data=result)
    return result if np.ndim(result) else float(result)
