"""Whole tables, which the library reads as it reads an Arrow file, and what is made of its answers."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from . import _native
from ._buffers import AS_NUMBERS, Array, count_rows
from ._containers import Container, Lists, Single
from ._input import Input, Reading, prepare, region_maps, stated, unpack
from ._series import arrow, is_table, library_of, series_of

_SAMPLE_ROWS = 64


def take(data: Any, rows: Array) -> Any:
    """Some rows of a column or a table, of the same kind."""
    library = library_of(data)
    if library == "pyarrow":
        return arrow().take(data, rows)
    if library == "pandas":
        return data.take(rows)
    if library == "polars" or isinstance(data, np.ndarray):
        return data[rows]
    if isinstance(data, Mapping):
        return {name: take(values, rows) for name, values in data.items()}
    return np.asarray(data)[rows] if hasattr(data, "__array__") else [data[row] for row in rows.tolist()]


def columns_of(table: Any) -> dict[str, Any]:
    if hasattr(type(table), "collect"):
        raise TypeError("a lazy table has no rows yet; collect it first")
    keys = table.column_names if library_of(table) == "pyarrow" else table.columns if library_of(table) else table
    columns = {str(key): table[key] for key in keys}
    if len(columns) < len(keys):
        raise ValueError("two columns of the table have one name")
    return columns


def with_columns(table: Any, columns: dict[str, Any]) -> Any:
    """The table with these columns added, or put in the place of those of their names."""
    library = library_of(table)
    if library == "polars":
        return table.with_columns(**{name: type(table)({name: values})[name] for name, values in columns.items()})
    if library == "pyarrow":
        for name, values in columns.items():
            index = table.schema.get_field_index(name)
            table = table.append_column(name, values) if index < 0 else table.set_column(index, name, values)
        return table
    keys, table = {str(key): key for key in table}, table.copy(deep=False) if library else dict(table)
    for name, values in columns.items():
        # By position, since an index may have repeats.
        table[keys.get(name, name)] = getattr(values, "array", values) if library else values
    return table


class Records:
    """A table or a bare column, ready for the library. A bare column is a table of the column `puzzle`.

    `solutions` and `beside` are further columns for the library to see. Those of `beside` are not grids if they are
    given as Arrow arrays.
    """

    def __init__(self, data: Any, column: str | None, reading: Reading, solutions: Any = None, **beside: Any) -> None:
        self.is_bare, self.offset = not is_table(data), reading.get("offset", 0)
        if self.is_bare:
            self.input, self.container = prepare(data, reading, is_one_for_each=False)
            if self.input.is_single:
                data, self.input.is_single = data[None] if isinstance(data, np.ndarray) else [data], False
        self.data = data
        self.table = _as_table(data) if self.is_bare else data
        self.columns = columns_of(self.table)
        if isinstance(solutions, str) and not self.is_bare:
            if solutions not in self.columns:
                raise ValueError(f"{solutions!r} is no column; the columns are {', '.join(self.columns)}")
            solutions = self.columns[solutions]
        beside = {name: values for name, values in beside.items() if values is not None}
        if not self.is_bare or solutions is not None or beside:
            self.as_arrow(column, reading, solutions, beside)

    def as_arrow(self, column: str | None, reading: Reading, solutions: Any, beside: dict[str, Any]) -> None:
        def grids(values: Any) -> Any:
            return arrow().of_rows(unpack(values, self.offset)[0], self.offset)

        if self.is_bare:
            column, own = "puzzle", {"puzzle": arrow().of_rows(self.input.rows, self.offset)}
        else:
            own = {name: arrow().typed(arrow().of_column(values)) for name, values in self.columns.items()}
        if not own:
            raise ValueError("the table has no columns")
        size, (regions, maps) = len(next(iter(own.values()))), region_maps(reading.get("regions"))
        # Of two columns that are named as solutions, the first counts.
        sent = {} if solutions is None else {"solution_": grids(solutions)}
        sent |= own | {name: values if name == "group_" else grids(values) for name, values in beside.items()}
        sent |= {} if maps is None else {"regions_": arrow().of_rows(maps, 0)}
        for name, values in sent.items():
            if len(values) != size:
                raise ValueError(f"there are {size} puzzles, but {len(values)} values of {name.rstrip('_')!r}")
        # By number, since a name may be one.
        place = [*sent].index(column) + 1 if column in sent else column
        keywords = {"column": place, "regions": regions, "regions_column": None if maps is None else len(sent)}
        keywords = stated(reading, Reading, **keywords, mixed=True, puzzles_optional=bool(column) or "puzzle" in own)
        self.input = Input(table=arrow().table_of(sent), stated=keywords, threads=reading.get("threads"))
        if not self.is_bare and any(map(arrow().has_rounded_grids, own.values())):
            self._refuse_numbers()

    def _refuse_numbers(self) -> None:
        try:
            places = _native.roles(self.input)[0]
        except ValueError:
            raise TypeError(AS_NUMBERS) from None
        if arrow().has_rounded_grids(self.input.table.column(places[0])):
            raise TypeError(AS_NUMBERS)

    def __len__(self) -> int:
        return len(self.input.table) if self.input.rows is None else count_rows(self.input.rows)

    def new_columns(self, has_grids: bool) -> Container:
        """The container for further columns, whose grids are like the puzzles."""
        library = library_of(self.table)
        if self.is_bare:
            return self.container
        container: Container = arrow().Arrow() if library else Lists()
        if len(self) and (has_grids or not library) and len(places := _native.roles(self.input)[0]) == 1:
            puzzles = self.columns[self.input.table.column_names[places[0]]]
            sample = take(puzzles, np.arange(min(len(self), _SAMPLE_ROWS)))
            if arrow().holds_bare_grids(self.input.table.column(places[0])):
                found = unpack(sample, self.offset)[1]
                container = series_of(library_of(puzzles), found.lists if isinstance(found, Single) else found)
                return container
        return series_of(library, container)

    def like(self, table: Any) -> Any:
        """An Arrow table as one of this kind."""
        is_array = any(isinstance(values, np.ndarray) for values in self.columns.values())
        return arrow().converted(table, library_of(self.table) or ("numpy" if is_array else "list"))


def _as_table(column: Any) -> Any:
    library = library_of(column)
    name = getattr(column, "name", None) if library else None
    name = name if name and isinstance(name, str) else "puzzle"
    if library == "pyarrow":
        return arrow().table_of({name: column})
    return column.to_frame(name) if hasattr(column, "to_frame") and hasattr(column, "head") else {name: column}
