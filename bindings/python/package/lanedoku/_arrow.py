"""Arrow arrays, through their buffers. Only this module needs pyarrow."""

import math
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ._buffers import AS_NUMBERS, NOT_A_CELL, Array, Rows, Steps, Texts, as_cells, is_grid_shape, is_missing
from ._results import Status, Step
from ._series import library_of, to_pandas, to_polars

_STRING_TYPES = (pa.string(), pa.large_string(), pa.string_view())
_BINARY_TYPES = (pa.binary(), pa.large_binary(), pa.binary_view())
_MOST_STRING_BYTES = 2**31 - 1
# As programs write numbers. A plus or a zero in front, or too many digits, make an identifier or a grid.
_WHOLE_NUMBER = r"^(0|-?[1-9][0-9]{0,18})$"
_NUMBER = r"^-?(0|[1-9][0-9]{0,14})(\.[0-9]{1,21})?([eE][+-][0-9]{1,3})?$"
_SMALL_GRID = r"^[0-4]{16}$"


def _is_list(kind: Any) -> bool:
    return bool(pa.types.is_list(kind) or pa.types.is_large_list(kind) or pa.types.is_fixed_size_list(kind))


def unpack_arrow(puzzles: Any, offset: int) -> tuple[Rows, "Arrow"]:
    """The buffers of anything that exports Arrow strings or lists of cells, and the container for its results."""
    chunked = not hasattr(puzzles, "__arrow_c_array__")
    column = pa.chunked_array(puzzles if chunked else [pa.array(puzzles)])
    kind = column.type.value_type if pa.types.is_dictionary(column.type) else column.type
    if _is_list(kind):
        cells, shape = _cells(column.combine_chunks(), offset)
        return cells, Arrow(chunked=chunked, width=cells.shape[1], lists=(kind, shape, offset))
    if kind not in (*_STRING_TYPES, *_BINARY_TYPES, pa.null()) and not pa.types.is_fixed_size_binary(kind):
        advice = f"; {AS_NUMBERS}" if pa.types.is_integer(kind) or pa.types.is_floating(kind) else ""
        raise TypeError(f"an Arrow array of puzzles must hold strings or lists of cells, not {column.type}{advice}")
    if pa.types.is_dictionary(column.type):
        # pyarrow cannot decode a dictionary of views, which is what Polars has.
        decoded = [chunk.dictionary.cast(pa.large_string()).take(chunk.indices) for chunk in column.chunks]
        column = pa.chunked_array(decoded, pa.large_string())
    # The bytes under a null may be anything, so it is made an empty text, which is invalid.
    column = column.cast(pa.large_binary()).fill_null(b"")
    array = column.chunk(0) if column.num_chunks == 1 else column.combine_chunks()
    _, offsets, data = array.buffers()
    ends = np.frombuffer(offsets, np.int64, len(array) + 1, 8 * array.offset) if len(array) else np.zeros(1, np.int64)
    rows = np.require(ends, requirements="A"), np.frombuffer(data or b"", np.uint8)
    return rows, Arrow(kind if kind in _STRING_TYPES else pa.string(), chunked)


def of_rows(rows: Rows, offset: int) -> Any:
    """The other way from `unpack_arrow`, without a copy."""
    if isinstance(rows, tuple):
        return pa.Array.from_buffers(pa.large_binary(), len(rows[0]) - 1, [None, *map(pa.py_buffer, rows)])
    return pa.FixedSizeListArray.from_arrays(rows.ravel() + np.uint8(offset) if offset else rows.ravel(), rows.shape[1])


def typed(column: Any) -> Any:
    """A column without values has no type of its own, so it is taken for text."""
    return column.cast(pa.string()) if pa.types.is_null(column.type) else column


def of_column(column: Any) -> Any:
    """Any column of a table. Objects that have no type in common become text."""
    if library_of(column) in ("pyarrow", "polars"):
        return pa.chunked_array([column] if hasattr(column, "__arrow_c_array__") else column)
    column = np.asarray(column) if hasattr(column, "__array__") and not hasattr(column, "take") else column
    if isinstance(column, np.ndarray) and column.ndim > 1:
        items = of_column(column.reshape(-1, *column.shape[2:])).combine_chunks()
        return pa.chunked_array([pa.FixedSizeListArray.from_arrays(items, column.shape[1])])
    for attempt in (None, _as_plain, _as_text):
        with suppress(pa.ArrowException, OverflowError, TypeError):
            array = pa.array(column if attempt is None else [*map(attempt, column)], from_pandas=True)
            break
    return array if isinstance(array, pa.ChunkedArray) else pa.chunked_array([array])


def _as_plain(value: Any) -> Any:
    value = value.tolist() if hasattr(value, "tolist") else value
    return float(value) if isinstance(value, int) and abs(value) >= 2**63 else value


def _as_text(value: Any) -> str | None:
    value = _as_plain(value)
    return None if is_missing(value) else str(value).encode(errors="replace").decode()


def in_place_of(old: Any, new: Any) -> Any:
    """An Arrow column as one of the kind of `old`, or None if it has the same values."""
    with suppress(pa.ArrowException):
        if of_column(old).cast(new.type).equals(new):
            return None
    if library_of(old) == "pandas":
        return to_pandas(new)
    if library_of(old):
        return (
            to_polars(new) if library_of(old) == "polars" else new if hasattr(old, "chunks") else new.combine_chunks()
        )
    if not isinstance(old, np.ndarray):
        return new.to_pylist()
    for _ in old.shape[1:]:
        new = pc.list_flatten(new)
    if old.dtype.kind in "iu" and new.null_count:
        return np.ma.array(new.fill_null(0), old.dtype, mask=np.asarray(new.is_null())).reshape(old.shape)
    return np.array(new, old.dtype if old.dtype.kind in "iuf" else None).reshape(old.shape)


def holds_bare_grids(column: Any) -> bool:
    """As opposed to structs or chat messages."""
    kind = column.type
    while _is_list(kind):
        kind = kind.value_type
    return not pa.types.is_nested(kind)


def has_rounded_grids(column: Any) -> bool:
    first = column[:64]
    return bool(pa.types.is_floating(column.type) and any(1e15 < (it or 0) < math.inf for it in first.to_pylist()))


def take(data: Any, rows: Array) -> Any:
    """Some rows of a column or a table. pyarrow cannot pick from views, so they pass through another type."""
    if hasattr(data, "columns"):
        return type(data).from_arrays([take(column, rows) for column in data.columns], schema=data.schema)
    plain = {pa.string_view(): pa.large_string(), pa.binary_view(): pa.large_binary()}.get(data.type)
    return data.take(rows) if plain is None else data.cast(plain).take(rows).cast(data.type)


def _cells(lists: Any, offset: int) -> tuple[Array, tuple[int, ...]]:
    """The first list decides the shape. Any that is null or of another shape becomes an invalid row."""
    first = next((np.shape(np.array(row.as_py(), object)) for row in lists if row.is_valid), (81,))
    shape = first if is_grid_shape(first) else (9, 9) if _is_list(lists.type.value_type) else (81,)

    def have_length(items: Any) -> Array:
        return np.asarray(pc.equal(pc.list_value_length(items), shape[0]).fill_null(False))

    fits = have_length(lists)
    if len(shape) == 2:
        fits[fits] = have_length(lists.filter(fits).flatten()).reshape(-1, shape[0]).all(axis=1)
    values = lists.filter(fits).flatten()
    values = (values.flatten() if len(shape) == 2 else values).fill_null(offset)
    cells = np.full((len(lists), math.prod(shape)), NOT_A_CELL, np.uint8)
    cells[fits] = as_cells(values.to_numpy(zero_copy_only=False).reshape(-1, *shape), offset)
    return cells, shape


@dataclass
class Arrow:
    """Arrow arrays, with null for what is missing."""

    string_type: Any = field(default_factory=pa.string)
    chunked: bool = False
    width: int | None = None
    # The type, shape and offset of grids that are lists.
    lists: tuple[Any, tuple[int, ...], int] | None = None

    def words(self, texts: Texts) -> Any:
        return self._like_input(self._strings(texts))

    def lines(self, texts: Texts) -> Any:
        return self._like_input(pc.split_pattern(Arrow()._strings(texts), "\n"))

    def grids(self, rows: Any) -> Any:
        if self.lists is None:
            return self.words(rows)
        kind, (length, *inner), offset = self.lists
        items = pa.array(rows.ravel() + np.uint8(offset))
        items = pa.FixedSizeListArray.from_arrays(items, inner[0]) if inner else items
        largest = rows.max(axis=1, initial=0)
        missing = pa.array((largest == 0) | (largest > math.isqrt(rows.shape[1])))
        return self._like_input(pa.FixedSizeListArray.from_arrays(items, length, mask=missing).cast(kind))

    def numbers(self, values: Array, missing: Array) -> Any:
        if values.dtype == object:
            # A bound, such as "100+", is no number.
            exact = [None if gap or isinstance(it, str) else it for it, gap in zip(values, missing, strict=True)]
            is_wide = not any(isinstance(it, str) for it in values) or max(filter(None, exact), default=0) >= 2**63
            return self._like_input(pa.array(exact, pa.decimal128(38) if is_wide else pa.int64()))
        return self._like_input(pa.array(values, mask=missing))

    def statuses(self, codes: Array) -> Any:
        return self._like_input(pa.DictionaryArray.from_arrays(codes.view(np.int8), [*map(str, Status)]))

    def steps(self, steps: Steps) -> Any:
        columns = dict(zip(Step._fields, [*map(self._strings, steps.words[:3]), *steps.numbers[:4]], strict=True))
        if steps.details:
            candidates = pa.StructArray.from_arrays(
                [*steps.eliminations.reshape(-1, 3).T.copy()], ["row", "column", "digit"]
            )
            columns["eliminations"] = _in_lists(candidates, steps.numbers[4])
            columns["rating"] = pa.array(steps.ratings, from_pandas=True)
            columns["chain"] = self._strings(steps.words[3])
        return self._like_input(_in_lists(pa.StructArray.from_arrays([*columns.values()], [*columns]), steps.lengths))

    def _strings(self, texts: Texts) -> Any:
        offsets, data = texts
        present = np.packbits(np.diff(offsets) != 0, bitorder="little")
        buffers = [pa.py_buffer(buffer) for buffer in (present, offsets, data)]
        strings = pa.Array.from_buffers(pa.large_string(), len(offsets) - 1, buffers)
        return strings.cast(self.string_type) if len(data) <= _MOST_STRING_BYTES else strings

    def _like_input(self, array: Any) -> Any:
        return pa.chunked_array([array]) if self.chunked else array


def _in_lists(items: Any, lengths: Array) -> Any:
    return pa.LargeListArray.from_arrays(np.concatenate([[0], lengths.cumsum()]), items)


def table_of(columns: dict[str, Any]) -> Any:
    return pa.table(columns)


def read_file(file: Array) -> Any:
    return pa.ipc.open_file(pa.py_buffer(file)).read_all()


def converted(table: Any, output: str) -> Any:
    """A table as one of the kind that an `output` keyword names."""
    if output == "polars":
        import polars as pl

        return pl.DataFrame(table)
    if output == "numpy":
        return {name: np.asarray(values) for name, values in zip(table.column_names, table.columns, strict=True)}
    return table.to_pandas() if output == "pandas" else table.to_pydict() if output == "list" else table


def numbers_if_all_are(strings: Any) -> Any:
    """A column from a text file."""
    if strings.type not in _STRING_TYPES:
        return strings
    values = pc.if_else(pc.equal(strings, ""), None, strings)
    for pattern, kind in [(_SMALL_GRID, None), (_WHOLE_NUMBER, pa.int64()), (_NUMBER, pa.float64())]:
        with suppress(pa.ArrowInvalid):
            if pc.all(pc.match_substring_regex(values, pattern)).as_py():
                return strings if kind is None else values.cast(kind)
    return strings
