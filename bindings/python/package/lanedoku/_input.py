"""Any supported column of puzzles, as the library takes it, and the container for its results."""

import logging
import math
import os
from collections.abc import Mapping, Sequence
from contextvars import ContextVar
from dataclasses import dataclass
from numbers import Real
from typing import Any, TypedDict

import numpy as np

from . import _native
from ._buffers import AS_NUMBERS, Array, Rows, Texts, as_cells, count_rows, encode, is_grid_shape, is_missing, unmasked
from ._containers import Arrays, ArraysOfTexts, Container, Lists, ListsOfCells, Single
from ._series import arrow, is_table, library_of, series_of

_UNSTATED = {
    **dict.fromkeys(["box", "size", "regions", "symbols", "rules", "column", "regions_column", "layout", "sheet"]),
    **{"shard": None, "offset": 0, "mixed": False, "no_comments": False, "puzzles_optional": False},
}
_last_seed: ContextVar[int | None] = ContextVar("last_seed", default=None)


class Shape(TypedDict, total=False):
    """The keywords that say which kind of puzzle it is."""

    box: tuple[int, int] | None
    size: int | None
    regions: Any
    rules: str | Sequence[str] | None
    threads: int | None


class Reading(Shape, total=False):
    """The keywords that every function on puzzles takes."""

    symbols: str | None
    offset: int


@dataclass(slots=True)
class Input:
    """What the library is given: rows, an Arrow table, or a file."""

    rows: Any = None
    maps: Texts | None = None
    table: Any = None
    path: str | None = None
    stated: dict[str, Any] | None = None
    threads: int | None = None
    # With no other rows to save, an invalid puzzle is an error.
    is_single: bool = False

    @property
    def size(self) -> int:
        return count_rows(self.rows)


def stated(keywords: Mapping[str, Any], known: type, **more: Any) -> dict[str, Any]:
    """Every keyword that the library reads by, given those that the caller was allowed."""
    if unknown := keywords.keys() - known.__annotations__.keys():
        raise TypeError(f"unexpected keyword {min(unknown)!r}")
    result: dict[str, Any] = {**_UNSTATED, **keywords, **more}
    at_least(1, threads=result.get("threads"))
    at_least(0, box=result["box"] and min(result["box"]), size=result["size"], offset=result["offset"])
    result |= {name: str(result[name]) for name in ("column", "regions_column", "sheet") if result[name] is not None}
    return result | {"box": result["box"] and tuple(result["box"]), "rules": ",".join(listed(result["rules"] or ()))}


def listed(names: str | Sequence[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(names)


def at_least(least: int, **numbers: int | None) -> None:
    for name, number in numbers.items():
        if number is not None and not least <= number < 2**64:
            raise ValueError(f"{name} must be from {least} to 2**64 - 1, not {number}")


def cap(full: bool, most: float | None) -> float | None:
    if most is not None and not most >= 0:
        raise ValueError(f"max must be a rating, not {most}")
    return math.inf if full and most is None else most


def seed_or_fresh(seed: int | None) -> int:
    at_least(0, seed=seed)
    if seed is None:
        seed = int.from_bytes(os.urandom(6))
        _last_seed.set(seed)
        logging.getLogger("lanedoku").info("drew seed=%d", seed)
    return seed


def last_seed() -> int | None:
    """The seed that this thread last drew, for a call that was given none. With it, that call can be repeated."""
    return _last_seed.get()


def clue_range(clues: int | tuple[int, int] | None) -> tuple[int, int] | None:
    if clues is None:
        return None
    least, most = clues if isinstance(clues, Sequence) else (clues, clues)
    at_least(0, clues=min(least, most))
    return least, most


def region_maps(regions: Any) -> tuple[str | None, Texts | None]:
    """The map for all rows, or else a map for each."""
    if regions is None:
        return None, None
    maps = unpack(regions, 0)[0]
    if not isinstance(maps, tuple):
        maps = np.arange(len(maps) + 1) * maps.shape[1], maps.ravel() + np.uint8(ord("0"))
    return (maps[1][maps[0][0] : maps[0][1]].tobytes().decode(), None) if count_rows(maps) == 1 else (None, maps)


def prepare(
    puzzles: object, reading: Reading, output: str | None = None, is_one_for_each: bool = True
) -> tuple[Input, Container]:
    """The library's input, and the container that `output` names, or else one of the kind of `puzzles`."""
    rows, container = unpack(puzzles, reading.get("offset", 0))
    prepared = Input(rows, is_single=isinstance(container, Single))
    if reading:
        regions, prepared.maps = region_maps(reading.get("regions"))
        keywords, prepared.threads = stated(reading, Reading, regions=regions, offset=0), reading.get("threads")
        if prepared.maps and count_rows(prepared.maps) != prepared.size:
            raise ValueError(f"there are {prepared.size} puzzles, but {count_rows(prepared.maps)} region maps")
        if prepared.maps or any(keywords[name] not in (None, "") for name in _UNSTATED if _UNSTATED[name] is None):
            prepared.stated = keywords
    like = puzzles if is_one_for_each else None
    if output is not None:
        return prepared, named(output, prepared, like)
    if isinstance(container, Single):
        return prepared, container if is_one_for_each else container.lists
    return prepared, series_of(library_of(puzzles), container, like)


def named(output: str, puzzles: Input | None = None, like: Any = None) -> Container:
    """The container that an `output` keyword asks for. Its arrays fit the grids of `puzzles`."""
    if output == "list":
        return Lists()
    if output == "numpy":
        return Arrays((81 if puzzles is None else _native.width(puzzles),), np.dtype(np.uint8))
    if output in ("arrow", "pandas", "polars"):
        return series_of(output, arrow().Arrow(), like)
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
            return (
                column.astype(object).where(column.notna(), None) if hasattr(column, "iloc") else [None] * len(column)
            )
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
        rows, container = _unpack_sequence(array.tolist(), offset)
        return rows, ArraysOfTexts() if type(container) is Lists else container
    array = unmasked(array, offset)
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
            array = np.array([unmasked(item, offset) for item in items] if hasattr(first, "shape") else items)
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
