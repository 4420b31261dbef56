"""Any supported column of puzzles, as the library takes it, and the container for its results."""

import math
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field
from numbers import Real
from typing import Any, TypedDict

import numpy as np

from . import _native
from ._buffers import AS_NUMBERS, Array, Rows, as_cells, count_rows, encode, is_grid_shape, is_missing
from ._containers import Arrays, Container, Lists, ListsOfCells, Single
from ._series import arrow, is_table, library_of, series_of


class Reading(TypedDict, total=False):
    """The keywords that every function on puzzles takes."""

    threads: int | None
    box: tuple[int, int] | None
    regions: Any
    symbols: str | None
    offset: int


@dataclass
class Input:
    """What the library is given."""

    rows: Rows
    threads: int | None = None
    boxes: tuple[int, int] | None = None
    regions: Rows | None = None
    symbols: str | None = None
    fields: list[tuple[str, Rows | Array | list[Any]]] = field(default_factory=list)
    solution: str | None = None


def at_least(least: int, **numbers: int | None) -> None:
    for name, number in numbers.items():
        if number is not None and not least <= number < 2**64:
            raise ValueError(f"{name} must be from {least} to 2**64 - 1, not {number}")


def seed_or_random(seed: int | None) -> int:
    at_least(0, seed=seed)
    return secrets.randbits(64) if seed is None else seed


def clue_range(clues: int | tuple[int, int] | None) -> tuple[int, int] | None:
    if clues is None:
        return None
    least, most = clues if isinstance(clues, Sequence) else (clues, clues)
    at_least(0, clues=min(least, most))
    return least, most


def prepare(puzzles: object, reading: Reading, output: str | None = None) -> tuple[Input, Container]:
    """The library's input, and the container that `output` names, or else one of the kind of `puzzles`."""
    if unknown := reading.keys() - Reading.__annotations__.keys():
        raise TypeError(f"unexpected keyword {min(unknown)!r}")
    threads, box, regions = reading.get("threads"), reading.get("box"), reading.get("regions")
    at_least(1, threads=threads)
    at_least(0, box=box and min(box), offset=reading.get("offset"))
    rows, container = unpack(puzzles, reading.get("offset", 0))
    maps = None if regions is None else unpack(regions, 0)[0]
    prepared = Input(rows, threads, box and (box[0], box[1]), maps, reading.get("symbols"))
    if isinstance(container, Single):
        container.complain = lambda: _native.check(prepared)
    if output is not None:
        index = getattr(puzzles, "index", None) if library_of(puzzles) == "pandas" else None
        container = named(output, prepared, index)
    return prepared, container


def prepare_for_many(puzzles: object, reading: Reading, output: str | None) -> tuple[Input, Container]:
    """As `prepare`, for a function that has any number of results for each puzzle."""
    prepared, container = prepare(puzzles, reading)
    if output is not None:
        return prepared, named(output, prepared)
    return prepared, series_of(library_of(puzzles), as_many(container))


def named(output: str, puzzles: Input | None = None, index: Any = None) -> Container:
    """The container that an `output` keyword asks for. Its arrays fit the grids of `puzzles`."""
    if output == "list":
        return Lists()
    if output == "numpy":
        return Arrays((81 if puzzles is None else _native.width(puzzles),), np.dtype(np.uint8))
    if output in ("arrow", "pandas", "polars"):
        return series_of(output, arrow().Arrow(), index)
    raise ValueError(f"output must be 'list', 'numpy', 'arrow', 'pandas' or 'polars', not {output!r}")


def unpack(puzzles: Any, offset: int) -> tuple[Rows, Container]:
    """The buffers of any supported input, and the container for its results."""
    if isinstance(puzzles, str):
        return encode([puzzles]), Single(Lists())
    if isinstance(puzzles, np.ndarray):
        return _unpack_array(puzzles, offset)
    if is_table(puzzles):
        raise TypeError("this function takes a column of puzzles; give one, or give the table to annotate")
    if library_of(puzzles) == "pandas" and getattr(puzzles, "ndim", 0) == 1:
        puzzles = _checked_pandas(puzzles)
    if hasattr(puzzles, "__arrow_c_array__") or hasattr(puzzles, "__arrow_c_stream__"):
        rows, container = arrow().unpack_arrow(puzzles, offset)
        return rows, container
    if isinstance(puzzles, Sequence) and not isinstance(puzzles, bytes | bytearray):
        return _unpack_sequence(puzzles, offset)
    if hasattr(puzzles, "__array__") and getattr(puzzles, "ndim", 0) > 0:
        return _unpack_array(np.asarray(puzzles), offset)
    kinds = "a string, a list of strings, a NumPy array, or a column of Arrow, pandas or Polars"
    raise TypeError(f"puzzles must be {kinds}, not {type(puzzles).__name__}")


def _checked_pandas(column: Any) -> Any:
    """A Series stays one, for Arrow to take, unless it holds objects that Arrow cannot. Anything else is listed."""
    if column.dtype.kind in "iuf":
        if column.isna().all():
            return [None] * len(column)
        raise TypeError(f"the puzzles have the type {column.dtype}: {AS_NUMBERS}")
    if not hasattr(column, "iloc"):
        return column.tolist()
    if column.dtype == object:
        first = next((item for item in column if not is_missing(item)), None)
        if isinstance(first, Real):
            raise TypeError(f"the puzzles are numbers: {AS_NUMBERS}")
        if isinstance(first, np.ndarray) and first.ndim > 1:
            return column.map(lambda grid: grid.tolist(), na_action="ignore")
    return column


def _is_one_grid(array: Array, offset: int) -> bool:
    """The shape (16, 16) also fits sixteen 4x4 grids, which are told by having no larger digit."""
    if array.ndim == 2 and is_grid_shape(array.shape) and is_grid_shape(array.shape[1:]):
        return not offset < array.max() <= math.isqrt(len(array)) + offset
    return is_grid_shape(array.shape)


def _unpack_array(array: Array, offset: int) -> tuple[Rows, Container]:
    if array.ndim == 1 and array.dtype.kind in "OSTU":
        return _unpack_sequence(array.tolist(), offset)
    if _is_one_grid(array, offset):
        return as_cells(array[None], offset), Single(ListsOfCells(Arrays(array.shape, array.dtype, offset), False))
    if not is_grid_shape(array.shape[1:]):
        advice = f"; {AS_NUMBERS}" if array.ndim == 1 else ""
        raise ValueError(f"the array's shape must be (N, 81) or (N, 9, 9), or the like, not {array.shape}{advice}")
    return as_cells(array, offset), Arrays(array.shape[1:], array.dtype, offset)


def _unpack_sequence(items: Sequence[Any], offset: int) -> tuple[Rows, Container]:
    first = items[0] if items else None
    if isinstance(first, list | tuple | np.ndarray | Real) and not is_missing(first):
        try:
            array = np.array(items)
        except ValueError:
            # They differ in length, so each is read by itself.
            return encode(items), Lists()
        if array.dtype == object and all(cell is None or isinstance(cell, Real) for cell in array.flat):
            array = np.array(np.where(np.equal(array, None), offset, array).tolist())  # type: ignore[call-overload]
        if array.dtype.kind in "iuf" and (is_grid_shape(array.shape) or is_grid_shape(array.shape[1:])):
            is_one = _is_one_grid(array, offset)
            grids = array[None] if is_one else array
            lists = ListsOfCells(Arrays(grids.shape[1:], array.dtype, offset), not isinstance(first, np.ndarray))
            return as_cells(grids, offset), Single(lists) if is_one else lists
        if array.ndim == 2 and is_grid_shape(array.shape):
            return encode([items]), Single(Lists())
    return encode(items), Lists()


def as_many(container: Container) -> Container:
    return container.lists if isinstance(container, Single) else container


def size(prepared: Input) -> int:
    return count_rows(prepared.rows)
