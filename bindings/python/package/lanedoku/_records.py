"""Puzzles with the columns that stand beside them, from a table or from a bare column."""

import csv
import io
from typing import Any

import numpy as np

from . import _native
from ._buffers import AS_NUMBERS, Array, Rows, count_rows
from ._containers import Container, Single
from ._frames import Frame, as_field, table_like, take
from ._input import Reading, as_many, prepare, unpack
from ._series import is_table, library_of

_SAMPLE_ROWS = 64
_GRIDS_AS_NUMBERS = 1e15


class Records:
    """`data` as a table, with its puzzles ready for the library. A bare column is a table of the column `puzzle`."""

    def __init__(self, data: Any, column: str | None, reading: Reading) -> None:
        self.is_bare, self._offset = not is_table(data), reading.get("offset", 0)
        prepared = prepare(data, reading) if self.is_bare else None
        if prepared and isinstance(prepared[1], Single):
            data, prepared = data[None] if isinstance(data, np.ndarray) else [data], None
        self.data = data
        self.frame = Frame(_as_table(data) if self.is_bare else data)
        self.puzzle_names, self.solution_names = self._find_grids(column)
        puzzles = data if self.is_bare else self.grids(self.puzzle_names)
        self.input, container = prepared or prepare(puzzles, reading)
        self.container = self.frame.container(puzzles, container)

    def _find_grids(self, column: str | None) -> tuple[list[str], list[str]]:
        """As the command would, from the first rows."""
        names = self.frame.names
        if column is not None:
            self.frame.column(column)
        if not names:
            raise ValueError("the table has no columns")
        if self.is_bare or len(names) == 1:
            return names[:1], []
        sample = [self.frame.head(name, _SAMPLE_ROWS) for name in names]
        text = io.StringIO()
        csv.writer(text, lineterminator="\n").writerows(
            [names, *zip(*([*map(self._spell, it)] for it in sample), strict=True)]
        )
        try:
            # By number, since a name may be one.
            places = _native.find_grids(text.getvalue(), None if column is None else str(names.index(column) + 1))
        except ValueError:
            if column is not None or "puzzle" in names or not sample[0]:
                return [column or ("puzzle" if "puzzle" in names else names[0])], []
            if any(
                isinstance(value, int | float) and value > _GRIDS_AS_NUMBERS for values in sample for value in values
            ):
                raise TypeError(AS_NUMBERS) from None
            raise ValueError(f"no column holds puzzles; name one of {', '.join(names)} with column=") from None
        return [names[index] for index in places[0]], [names[index] for index in places[1]]

    def _spell(self, value: Any) -> Any:
        if isinstance(value, bytes):
            return value.decode(errors="replace")
        if isinstance(value, list):
            cells = np.array(value, object).ravel().tolist()
            return " ".join(str(self._spell(cell) or 0) for cell in cells)
        is_cell = isinstance(value, int | float) and not isinstance(value, bool) and 0 <= value <= 64 and value % 1 == 0
        return int(value) - self._offset if is_cell else value

    def grids(self, names: list[str]) -> Any:
        """One column of grids, or an array made of a column for each cell."""
        if not self.frame.head(names[0], 1):
            # Without a row to judge by, the column may be of any type.
            return []
        if len(names) == 1:
            return self.frame.column(names[0])
        cells = np.column_stack([np.asarray(self.frame.column(name), float) for name in names])
        return np.where(np.isnan(cells), self._offset, cells)

    def check_length(self, length: int, of_what: str) -> None:
        if length != count_rows(self.input.rows):
            raise ValueError(f"there are {count_rows(self.input.rows)} puzzles, but {length} {of_what}")

    def add_grids(self, name: str, grids: Any) -> tuple[Rows, Container]:
        """Gives the library a field of grids."""
        rows, container = unpack(grids, self._offset)
        self.check_length(count_rows(rows), f"{name}s")
        self.input.fields.append((name, rows))
        return rows, self.frame.container(grids, as_many(container))

    def add_solutions(self, solutions: Any) -> tuple[Rows, Container] | None:
        """Gives the library the stored solutions: those given, the column that they name, or the table's own."""
        if isinstance(solutions, str) and not self.is_bare:
            self.solution_names, solutions = [solutions], None
        if solutions is None and not self.solution_names:
            return None
        self.input.solution = "stored solution"
        return self.add_grids(self.input.solution, self.grids(self.solution_names) if solutions is None else solutions)

    def add_fields(self, names: list[str]) -> None:
        """Gives the library the columns that these names mean. The library has `puzzle` already."""
        known = {name.lower() for name in self.frame.names} | dict(_native.measures()).keys()
        wanted = {name.lower() for name in names}
        for name in self.frame.names:
            if name != "puzzle" and name.lower() in wanted:
                self.check_length(len(self.frame.column(name)), f"values of {name!r}")
                self.input.fields.append((name, as_field(self.frame.column(name))))
            elif name != "puzzle" and not wanted <= known:
                # For the message that lists them.
                self.input.fields.append((name, []))

    def take(self, rows: Array) -> Any:
        return take(self.data, rows)


def _as_table(column: Any) -> Any:
    is_named = library_of(column) in ("pandas", "polars") and isinstance(getattr(column, "name", None), str)
    name = (column.name if is_named else None) or "puzzle"
    return (
        {name: column}
        if library_of(column) == "pandas" and not hasattr(column, "iloc")
        else table_like(column, {name: column})
    )
