"""Arrow arrays, through their buffers. Only this module needs pyarrow."""

import math
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, cast

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ._buffers import AS_NUMBERS, NOT_A_CELL, Array, Rows, Steps, Strings, Texts, as_cells, is_grid_shape
from ._results import Status, Step

_STRING_TYPES = (pa.string(), pa.large_string(), pa.string_view())
_BINARY_TYPES = (pa.binary(), pa.large_binary(), pa.binary_view())
_MOST_STRING_BYTES = 2**31 - 1
# More digits than this are a grid or a hash, which a number would round.
_LONGEST_NUMBER = 24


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


def as_buffers(column: Any) -> Any:
    """A column of strings as `Strings`, one of numbers as an array if that is exact, and any other as it is."""
    if not hasattr(column, "__arrow_c_array__") and not hasattr(column, "__arrow_c_stream__"):
        return column
    values = pa.chunked_array([column] if hasattr(column, "__arrow_c_array__") else column)
    if (values.type.value_type if pa.types.is_dictionary(values.type) else values.type) in _STRING_TYPES:
        return Strings(cast(Texts, unpack_arrow(values, 0)[0]))
    is_exact = pa.types.is_floating(values.type) or (pa.types.is_integer(values.type) and not values.null_count)
    return values.to_numpy() if is_exact else column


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
            return self._like_input(pa.array([*map(Decimal, values)], pa.decimal128(38), mask=missing))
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


def read_file(file: Array, grids_in_text: list[int] | None) -> Any:
    """The table in an Arrow file. If it came from text, columns that spell only numbers become numbers, but no grid."""
    table = pa.ipc.open_file(pa.py_buffer(file)).read_all()
    for index, name in enumerate(table.column_names):
        if grids_in_text is not None and (index not in grids_in_text or len(grids_in_text) > 2):
            table = table.set_column(index, name, _numbers_if_all_are(table.column(index)))
    return table


def _numbers_if_all_are(strings: Any) -> Any:
    values = pc.if_else(pc.equal(strings, ""), None, strings)
    longest = pc.max(pc.binary_length(values)).as_py()
    # A leading zero makes an identifier.
    if (
        longest is None
        or longest > _LONGEST_NUMBER
        or pc.any(pc.match_substring_regex(values, r"^0[0-9a-zA-Z]")).as_py()
    ):
        return strings
    are_whole = pc.all(pc.match_substring_regex(values, r"^-?[0-9]+$")).as_py()
    try:
        return values.cast(pa.int64() if are_whole else pa.float64())
    except pa.ArrowInvalid:
        return strings
