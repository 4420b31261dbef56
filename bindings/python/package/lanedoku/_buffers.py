"""The flat buffers that pass between Python and the library."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate, islice, pairwise
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._results import Step

Array: TypeAlias = NDArray[Any]
# Offsets and bytes, as in an Arrow string array. An empty string stands for a missing one.
Texts: TypeAlias = tuple[NDArray[np.int64], NDArray[np.uint8]]
Rows: TypeAlias = NDArray[np.uint8] | Texts
# The name of a method of a `Container`, and its arguments.
Column: TypeAlias = tuple[str, tuple[Any, ...]]

NOT_A_CELL = 255
_GRID_SHAPES = {shape for side in range(4, 37) for shape in [(side * side,), (side, side)]}
AS_NUMBERS = "a grid that was read as a number has lost digits; read its column as text, with dtype=str in pandas"


def is_missing(value: object) -> bool:
    """None, NaN, or pandas' own marks."""
    return (
        value is None or type(value).__name__ in ("NAType", "NaTType") or (isinstance(value, float) and value != value)
    )


def encode(puzzles: Iterable[object]) -> Texts:
    texts = []
    for row, puzzle in enumerate(puzzles):
        if isinstance(puzzle, str):
            texts.append(puzzle.encode(errors="surrogatepass"))
        elif isinstance(puzzle, bytes):
            texts.append(puzzle)
        elif is_missing(puzzle):
            texts.append(b"")
        elif isinstance(puzzle, list | tuple | np.ndarray):
            texts.append(str(puzzle.tolist() if isinstance(puzzle, np.ndarray) else list(puzzle)).encode())
        else:
            advice = AS_NUMBERS if isinstance(puzzle, int | float) else "give strings, or put cells in a NumPy array"
            raise TypeError(f"the item at index {row} is {type(puzzle).__name__}; {advice}")
    offsets = np.fromiter(accumulate(map(len, texts), initial=0), np.int64, len(texts) + 1)
    return offsets, np.frombuffer(b"".join(texts), np.uint8)


def decode(texts: Texts) -> list[str | None]:
    offsets, data = texts[0].tolist(), texts[1].tobytes()
    return [data[start:end].decode() or None for start, end in pairwise(offsets)]


def split_lines(data: Array) -> Texts:
    """The lines of a text, each of which has its end."""
    ends = np.flatnonzero(data == ord("\n"))
    return np.concatenate([[0], ends - np.arange(len(ends))]), np.delete(data, ends)


def count_rows(rows: Rows) -> int:
    return len(rows[0]) - 1 if isinstance(rows, tuple) else len(rows)


def is_grid_shape(shape: tuple[int, ...]) -> bool:
    return shape in _GRID_SHAPES


def unmasked(array: Any, blank: int) -> Array:
    plain: Array = array.filled(blank) if hasattr(array, "filled") else array
    return plain


def as_cells(array: Array, offset: int) -> NDArray[np.uint8]:
    """An array of grids as rows of bytes. A masked cell is blank. What is no cell becomes one that no puzzle has."""
    array = unmasked(array, offset)
    if array.dtype.kind not in "iuf":
        raise TypeError(f"cells must be numbers from 0 to 9, not {array.dtype}")
    with np.errstate(invalid="ignore"):
        cells = np.ascontiguousarray(array, np.uint8)
    if array.dtype != np.uint8:
        # Otherwise 261 or 5.5 would pass for 5.
        cells[cells != array] = NOT_A_CELL
    if offset:
        cells = np.where((cells < offset) | (cells == NOT_A_CELL), np.uint8(NOT_A_CELL), cells - np.uint8(offset))
    return cells.reshape(len(array), math.prod(array.shape[1:]))


@dataclass
class Steps:
    """The steps of a batch of puzzles, as columns."""

    # The number of steps of each puzzle.
    lengths: Array
    # Kind, technique, text and the lines of a chain.
    words: list[Texts]
    # Depth, row, column, digit and the number of eliminations.
    numbers: list[Array]
    ratings: Array
    # A row, a column and a digit for each.
    eliminations: Array
    # Whether tables of steps have the columns that are only attributes of a `Step`.
    details: bool

    def eliminations_by_step(self) -> list[list[tuple[int, int, int]]]:
        triples = zip(*self.eliminations.reshape(-1, 3).T.tolist(), strict=True)
        return [list(islice(triples, count)) for count in self.numbers[4].tolist()]

    def as_objects(self) -> list[list[Step]]:
        *words, chains = map(decode, self.words)
        columns = [*words, *(column.tolist() for column in self.numbers[:4])]
        steps = [*map(Step._make, zip(*columns, strict=True))]
        extras = zip(self.eliminations_by_step(), self.ratings.tolist(), chains, strict=True)
        for step, (eliminations, rating, chain) in zip(steps, extras, strict=True):
            step.eliminations, step.rating, step.chain = eliminations, None if is_missing(rating) else rating, chain
        remaining = iter(steps)
        return [list(islice(remaining, length)) for length in self.lengths.tolist()]
