# A str is a sequence of strings too, and the first overload that fits is the right one.
# mypy: disable-error-code=overload-overlap
from collections.abc import Sequence
from typing import Any, Literal, TypeAlias, Unpack, overload

import numpy as np
from numpy.typing import NDArray

from ._input import Reading
from ._results import Canon, Counted, Enumerated, Estimate, Explained, Grid, Rated, Solved, Status, Step

_Strings: TypeAlias = Sequence[str | None]
_Cells: TypeAlias = NDArray[np.integer[Any] | np.floating[Any]]
_Bytes: TypeAlias = NDArray[np.uint8]
_Output: TypeAlias = Literal["list", "numpy", "arrow", "pandas", "polars"]

class _Search(Reading, total=False):
    max_guesses: int | None

class _Solve(_Search, total=False):
    first: bool

class _Count(_Search, total=False):
    wide: bool

class _Rate(_Search, total=False):
    full: bool
    max: float | None

class _Explain(_Rate, total=False):
    path: bool
    next: bool
    details: bool

def estimate(puzzle: Any, samples: int = ..., *, seed: int | None = 0, **options: Unpack[Reading]) -> Estimate: ...
def enumerate(
    puzzles: Any, limit: int | None = None, *, output: _Output | None = None, **options: Unpack[Reading]
) -> Enumerated[Any, Any]: ...
def cells(puzzles: Any, **options: Unpack[Reading]) -> _Bytes: ...
def convert(
    puzzles: Any,
    format: Literal["line", "iss", "fpuzzles"] = "line",
    *,
    blank: Literal[".", "0"] = ".",
    output: _Output | None = None,
    **options: Unpack[Reading],
) -> Any: ...
def why(puzzles: Any, *, output: _Output | None = None, **options: Unpack[Reading]) -> Any: ...
@overload
def solve(puzzles: str, **options: Unpack[_Solve]) -> Solved[Grid | None, Status]: ...
@overload
def solve(puzzles: _Strings, **options: Unpack[_Solve]) -> Solved[list[Grid | None], list[Status]]: ...
@overload
def solve(puzzles: _Cells, **options: Unpack[_Solve]) -> Solved[_Cells, _Bytes]: ...
@overload
def solve(puzzles: object, *, output: _Output | None = None, **options: Unpack[_Solve]) -> Solved[Any, Any]: ...
@overload
def count(puzzles: str, limit: int | None = None, **options: Unpack[_Count]) -> Counted[int | None, Status]: ...
@overload
def count(
    puzzles: _Strings, limit: int | None = None, **options: Unpack[_Count]
) -> Counted[list[int | None], list[Status]]: ...
@overload
def count(
    puzzles: _Cells, limit: int | None = None, **options: Unpack[_Count]
) -> Counted[NDArray[np.int64], _Bytes]: ...
@overload
def count(
    puzzles: object, limit: int | None = None, *, output: _Output | None = None, **options: Unpack[_Count]
) -> Counted[Any, Any]: ...
@overload
def canon(puzzles: str, **options: Unpack[Reading]) -> Canon[Grid | None, Status]: ...
@overload
def canon(puzzles: _Strings, **options: Unpack[Reading]) -> Canon[list[Grid | None], list[Status]]: ...
@overload
def canon(puzzles: _Cells, **options: Unpack[Reading]) -> Canon[_Cells, _Bytes]: ...
@overload
def canon(puzzles: object, *, output: _Output | None = None, **options: Unpack[Reading]) -> Canon[Any, Any]: ...
@overload
def rate(puzzles: str, **options: Unpack[_Rate]) -> Rated[float | None, str | None, Status]: ...
@overload
def rate(puzzles: _Strings, **options: Unpack[_Rate]) -> Rated[list[float | None], list[str | None], list[Status]]: ...
@overload
def rate(puzzles: _Cells, **options: Unpack[_Rate]) -> Rated[NDArray[np.float64], NDArray[Any], _Bytes]: ...
@overload
def rate(puzzles: object, *, output: _Output | None = None, **options: Unpack[_Rate]) -> Rated[Any, Any, Any]: ...
@overload
def explain(puzzles: str, **options: Unpack[_Explain]) -> Explained[list[Step], Status]: ...
@overload
def explain(puzzles: _Strings, **options: Unpack[_Explain]) -> Explained[list[list[Step]], list[Status]]: ...
@overload
def explain(puzzles: _Cells, **options: Unpack[_Explain]) -> Explained[dict[str, NDArray[Any]], _Bytes]: ...
@overload
def explain(puzzles: object, *, output: _Output | None = None, **options: Unpack[_Explain]) -> Explained[Any, Any]: ...
