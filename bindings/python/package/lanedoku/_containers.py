"""How flat results become the kind of container that the caller gave, for those that need only NumPy."""

import math
from typing import Any, Protocol

import numpy as np

from ._buffers import Array, Column, Steps, Texts, decode
from ._results import Grid, Status, Step

_STATUSES = list(Status)


class Container(Protocol):
    """Turns each kind of result column into what the caller should get."""

    @property
    def width(self) -> int | None:
        """The cells of a grid, if it wants grids as an array and not as texts."""

    def grids(self, rows: Any) -> Any: ...
    def words(self, texts: Texts) -> Any: ...
    def lines(self, texts: Texts) -> Any: ...
    def numbers(self, values: Array, missing: Array) -> Any: ...
    def statuses(self, codes: Array) -> Any: ...
    def steps(self, steps: Steps) -> Any: ...


def made(container: Container, column: Column) -> Any:
    return getattr(container, column[0])(*column[1])


def present(values: Array) -> tuple[Array, Array]:
    """The arguments of `Container.numbers`, where none is missing."""
    return values, np.zeros(len(values), bool)


class Lists:
    """Lists, with None for what is missing."""

    width: int | None = None

    def grids(self, rows: Any) -> list[Any]:
        # Grid's own constructor would take longer than solving did.
        return [None if text is None else str.__new__(Grid, text) for text in decode(rows)]

    def words(self, texts: Texts) -> list[str | None]:
        return decode(texts)

    def lines(self, texts: Texts) -> list[list[str] | None]:
        return [None if text is None else text.split("\n") for text in decode(texts)]

    def numbers(self, values: Array, missing: Array) -> list[Any]:
        return [None if gap else value for value, gap in zip(values.tolist(), missing.tolist(), strict=True)]

    def statuses(self, codes: Array) -> list[Status]:
        return [_STATUSES[code] for code in codes.tolist()]

    def steps(self, steps: Steps) -> list[list[Step]]:
        return steps.as_objects()


class Arrays:
    """NumPy arrays, with zeros, NaN or an empty string for what is missing."""

    def __init__(self, shape: tuple[int, ...], dtype: np.dtype[Any], offset: int = 0) -> None:
        self._shape, self._dtype, self._offset = shape, dtype, offset
        self.width: int | None = math.prod(shape)

    def grids(self, rows: Any) -> Array:
        grids: Array = rows.reshape(-1, *self._shape).astype(self._dtype, copy=False)
        return grids + self._offset if self._offset else grids

    def words(self, texts: Texts) -> Array:
        lengths = np.diff(texts[0])
        width = int(lengths.max(initial=1))
        padded = np.zeros((len(lengths), width), np.uint8)
        padded[np.arange(width) < lengths[:, None]] = texts[1]
        return padded.view(f"S{width}").ravel().astype(np.dtypes.StringDType())

    def lines(self, texts: Texts) -> Array:
        return np.fromiter(Lists().lines(texts), object)

    def numbers(self, values: Array, missing: Array) -> Array:
        return values

    def statuses(self, codes: Array) -> Array:
        return codes

    def steps(self, steps: Steps) -> dict[str, Array]:
        fields = zip(Step._fields, [*map(self.words, steps.words[:3]), *steps.numbers[:4]], strict=True)
        columns = {"puzzle": np.repeat(np.arange(len(steps.lengths)), steps.lengths), **dict(fields)}
        if steps.details:
            eliminations = np.fromiter(steps.eliminations_by_step(), object, len(steps.ratings))
            columns |= {"eliminations": eliminations, "rating": steps.ratings, "chain": self.words(steps.words[3])}
        return columns


class ArraysOfTexts(Arrays):
    """NumPy arrays, whose grids are strings."""

    def __init__(self) -> None:
        self.width = None

    def grids(self, rows: Any) -> Array:
        return self.words(rows)


class ListsOfCells(Lists):
    """Lists, whose grids are arrays or lists of cells."""

    def __init__(self, arrays: Arrays, nested: bool) -> None:
        self._arrays, self._nested, self.width = arrays, nested, arrays.width

    def grids(self, rows: Any) -> list[Any]:
        grids = self._arrays.grids(rows)
        listed = grids.tolist() if self._nested else list(grids)
        return [grid if is_there else None for grid, is_there in zip(listed, rows.any(axis=1), strict=True)]


class Single:
    """Bare values."""

    def __init__(self, lists: Lists) -> None:
        self.lists, self.width = lists, lists.width

    def grids(self, rows: Any) -> Any:
        return self.lists.grids(rows)[0]

    def words(self, texts: Texts) -> str | None:
        return self.lists.words(texts)[0]

    def lines(self, texts: Texts) -> list[str] | None:
        return self.lists.lines(texts)[0]

    def numbers(self, values: Array, missing: Array) -> Any:
        return self.lists.numbers(values, missing)[0]

    def statuses(self, codes: Array) -> Status:
        return _STATUSES[int(codes[0])]

    def steps(self, steps: Steps) -> list[Step]:
        return self.lists.steps(steps)[0]
