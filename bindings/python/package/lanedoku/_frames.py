"""Each kind of table: how to read its columns, pick its rows and add to it."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ._buffers import Array, Rows, Strings, is_missing
from ._containers import Container, present
from ._series import arrow, library_of, series_of


def take(column: Any, rows: Array) -> Any:
    """Some rows of a column or a table, of the same kind."""
    library = library_of(column)
    if library == "pyarrow":
        return arrow().take(column, rows)
    if library == "pandas":
        return column.take(rows)
    if library == "polars" or isinstance(column, np.ndarray):
        return column[rows]
    if isinstance(column, Mapping):
        return {name: take(values, rows) for name, values in column.items()}
    if hasattr(column, "__array__"):
        return np.asarray(column)[rows]
    return [column[row] for row in rows.tolist()]


def listed(column: Any) -> list[Any]:
    """A column's values as Python's own, with None for what is missing."""
    method = next((getattr(column, name) for name in ("to_pylist", "to_list", "tolist") if hasattr(column, name)), None)
    values: Sequence[Any] = method() if method else column
    return [
        value.tolist() if isinstance(value, np.ndarray) else None if is_missing(value) else value for value in values
    ]


def as_field(column: Any) -> Rows | Array | list[Any]:
    """A column as the library takes a field: numbers and strings in buffers, and anything else as objects."""
    if library_of(column) and getattr(column, "dtype", None) != np.dtype(object):
        column = arrow().as_buffers(column)
    if isinstance(column, np.ndarray) and column.ndim == 1 and column.dtype.kind in "iuf":
        if column.dtype.kind == "f":
            # By way of its shortest digits, so that a narrow 0.1 stays 0.1.
            return np.ascontiguousarray(column if column.itemsize == 8 else column.astype(str), np.float64)
        if np.can_cast(column.dtype, np.int64):
            return np.ascontiguousarray(column, np.int64)
    return column.texts if isinstance(column, Strings) else listed(column)


def table_like(data: object, columns: dict[str, Any]) -> Any:
    """A new table from the library that `data` is from, or else a dict."""
    library = library_of(data)
    if library == "pandas":
        import pandas as pd

        return pd.DataFrame(columns)
    if library == "polars":
        import polars as pl

        return pl.DataFrame(columns)
    return arrow().table_of(columns) if library == "pyarrow" else columns


class Frame:
    """A table of pandas, Polars or Arrow, or a dict of columns."""

    def __init__(self, table: Any) -> None:
        if hasattr(type(table), "collect"):
            raise TypeError("a lazy table has no rows yet; collect it first")
        self.table, self.library = table, library_of(table)
        keys = table.column_names if self.library == "pyarrow" else table.columns if self.library else table
        self._keys = {str(key): key for key in keys}
        if len(self._keys) < len(keys):
            raise ValueError("two columns of the table have one name")

    @property
    def names(self) -> list[str]:
        return list(self._keys)

    def column(self, name: str) -> Any:
        if name not in self._keys:
            raise ValueError(f"{name!r} is no column; the columns are {', '.join(self.names)}")
        return self.table[self._keys[name]]

    def head(self, name: str, count: int) -> list[Any]:
        column = self.column(name)
        return listed(column.iloc[:count] if hasattr(column, "iloc") else column[:count])

    def container(self, made_for: Any, container: Container) -> Container:
        """The container for new columns of this table, given the one that `unpack` chose for one of its columns."""
        if self.library and isinstance(made_for, np.ndarray | list):
            container = arrow().Arrow()
        return series_of(self.library or library_of(made_for), container)

    def typed_like(self, name: str, cells: Array) -> Any:
        """Numbers in the type of the column `name`."""
        old = self.column(name)
        if self.library == "pandas":
            return type(old)(cells).astype(old.dtype)
        if self.library == "polars":
            return type(old)(cells).cast(old.dtype)
        if self.library == "pyarrow":
            return arrow().Arrow().numbers(*present(cells)).cast(old.type)
        return cells.astype(old.dtype) if isinstance(old, np.ndarray) else cells.tolist()

    def with_columns(self, columns: dict[str, Any]) -> Any:
        """The table with these columns added, or put in the place of those of their names."""
        if self.library == "pandas":
            table = self.table.copy(deep=False)
            for name, values in columns.items():
                # By position, since an index may have repeats.
                table[self._keys.get(name, name)] = getattr(values, "array", values)
            return table
        if self.library == "polars":
            import polars as pl

            return self.table.with_columns(pl.Series(name, values) for name, values in columns.items())
        if self.library != "pyarrow":
            return {**self.table, **{self._keys.get(name, name): values for name, values in columns.items()}}
        table = self.table
        for name, values in columns.items():
            known = name in self._keys
            table = (
                table.set_column(self.names.index(name), name, values) if known else table.append_column(name, values)
            )
        return table
