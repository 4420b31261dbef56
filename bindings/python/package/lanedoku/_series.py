"""The columns of pandas and Polars, as containers. They pass through Arrow."""

import functools
import importlib
from collections.abc import Callable, Mapping
from typing import Any

from ._buffers import Array, Steps, Texts
from ._containers import Container, Lists


def library_of(value: object) -> str:
    """The top package that defines a value's class or one of its bases, if that is one of the three with tables."""
    kind: type = type(value)
    return _library_of_class(kind)


@functools.lru_cache
def _library_of_class(kind: type) -> str:
    packages = (base.__module__.partition(".")[0] for base in kind.__mro__)
    return next((package for package in packages if package in ("pandas", "polars", "pyarrow")), "")


def is_table(data: object) -> bool:
    return isinstance(data, Mapping) or (library_of(data) != "" and hasattr(type(data), "columns"))


def arrow() -> Any:
    """The module `_arrow`, which is loaded only when it is needed."""
    return importlib.import_module("._arrow", __package__)


def to_pandas(array: Any, index: Any = None) -> Any:
    """Whole numbers and booleans stay so where some are missing."""
    import pandas as pd

    types = {"int64": pd.Int64Dtype(), "bool": pd.BooleanDtype()} if array.null_count else {}
    strings = pd.Series([""]).dtype
    if isinstance(strings, pd.StringDtype):
        # pyarrow would go by way of Python's strings.
        types |= {"string": strings, "large_string": strings}
    series = array.to_pandas(types_mapper=lambda kind: types.get(str(kind)))
    return series if index is None else series.set_axis(index)


def to_polars(array: Any) -> Any:
    import polars as pl

    return pl.Series(array)


class Series:
    """Converts what a container of Arrow arrays makes."""

    def __init__(self, arrays: Container, convert: Callable[[Any], Any]) -> None:
        self._arrays, self._convert, self.width = arrays, convert, arrays.width

    def grids(self, rows: Any) -> Any:
        return self._convert(self._arrays.grids(rows))

    def words(self, texts: Texts) -> Any:
        return self._convert(self._arrays.words(texts))

    def lines(self, texts: Texts) -> Any:
        return self._convert(self._arrays.lines(texts))

    def numbers(self, values: Array, missing: Array) -> Any:
        return self._convert(self._arrays.numbers(values, missing))

    def statuses(self, codes: Array) -> Any:
        return self._convert(self._arrays.statuses(codes))

    def steps(self, steps: Steps) -> Any:
        return self._convert(self._arrays.steps(steps))


def series_of(library: str, arrays: Container, like: Any = None) -> Container:
    """A container for the columns of `library`. Those of pandas get the index of `like`. Lists stay lists."""
    if isinstance(arrays, Lists):
        return arrays
    if library == "pandas":
        return Series(arrays, lambda array: to_pandas(array, like.index if hasattr(like, "iloc") else None))
    return Series(arrays, to_polars) if library == "polars" else arrays
