"""The functions that answer each puzzle. Their types are in the stub beside this file."""

import math
from typing import Any, Unpack

import numpy as np

from . import _native
from ._buffers import Steps
from ._containers import Lists, present
from ._input import Reading, as_many, at_least, clue_range, named, prepare, prepare_for_many, seed_or_random
from ._results import Canon, Counted, Enumerated, Estimate, Explained, Grid, Rated, Solved, Status

_BASIC_CAP = 4.4


def _cap(full: bool, most: float | None) -> float:
    if most is not None and not most >= 0:
        raise ValueError(f"max must be a rating, not {most}")
    return most if most is not None else math.inf if full else _BASIC_CAP


def solve(
    puzzles: Any,
    *,
    first: bool = False,
    max_guesses: int | None = None,
    threads: int | None = None,
    output: str | None = None,
    box: tuple[int, int] | None = None,
    regions: Any = None,
    symbols: str | None = None,
    offset: int = 0,
) -> Solved[Any, Any]:
    """Solve each puzzle, and prove whether its solution is unique.

    A puzzle with several solutions gets none, unless `first` asks for any one without that proof. A puzzle that needs
    more than `max_guesses` is `UNDECIDED`.
    """
    at_least(0, max_guesses=max_guesses)
    reading = Reading(threads=threads, box=box, regions=regions, symbols=symbols, offset=offset)
    rows, container = prepare(puzzles, reading, output)
    cells, codes = _native.solve(rows, container.width, first, max_guesses)
    solution = container.grids(cells)
    if isinstance(solution, Grid) and isinstance(puzzles, str):
        solution = Grid(solution, givens=puzzles)
    return Solved(solution, container.statuses(codes))


def count(
    puzzles: Any,
    limit: int | None = None,
    *,
    max_guesses: int | None = None,
    threads: int | None = None,
    wide: bool = False,
    output: str | None = None,
    box: tuple[int, int] | None = None,
    regions: Any = None,
    symbols: str | None = None,
    offset: int = 0,
) -> Counted[Any, Any]:
    """Count each puzzle's solutions. A count that equals `limit` means at least that many.

    Arrays hold counts in 63 bits. With `wide` they hold any: NumPy as Python's integers, and Arrow as decimals.
    """
    at_least(0, max_guesses=max_guesses)
    if limit is not None and not 1 <= limit < 2**128:
        raise ValueError(f"limit must be from 1 to 2**128 - 1, not {limit}")
    reading = Reading(threads=threads, box=box, regions=regions, symbols=symbols, offset=offset)
    rows, container = prepare(puzzles, reading, output)
    halves, codes = _native.count(rows, limit, max_guesses)
    low, high = halves.reshape(-1, 2).T
    counts = low.astype(np.int64)
    if wide or high.any() or (counts < 0).any():
        if not wide and not isinstance(as_many(container), Lists):
            raise OverflowError("a count does not fit in 63 bits; give wide=True, or a limit")
        counts = (high.astype(object) << 64) | low.astype(object)
    missing = (codes == Status.INVALID) | (codes == Status.UNDECIDED)
    return Counted(container.numbers(counts, missing), container.statuses(codes))


def estimate(puzzle: Any, samples: int = 100_000, *, seed: int | None = 0, **reading: Unpack[Reading]) -> Estimate:
    """Estimate one puzzle's number of solutions from random descents, with a 95% confidence interval."""
    at_least(2, samples=samples)
    found = _native.estimate(prepare(puzzle, reading)[0], samples, seed_or_random(seed))
    if found is None:
        raise ValueError("too few samples reached a solution; raise samples, or use count")
    return Estimate(*found)


def enumerate(
    puzzles: Any, limit: int | None = None, *, output: str | None = None, **reading: Unpack[Reading]
) -> Enumerated[Any, Any]:
    """List every solution of each puzzle, or at most `limit` of each, with the index of its puzzle."""
    at_least(1, limit=limit)
    rows, container = prepare_for_many(puzzles, reading, output)
    if problem := _native.first_invalid(rows):
        raise ValueError(problem)
    solutions, indices = _native.enumerate(rows, container.width, limit)
    return Enumerated(container.grids(solutions), container.numbers(*present(indices)))


def why(puzzles: Any, *, output: str | None = None, **reading: Unpack[Reading]) -> Any:
    """Tell why each row is not a puzzle with one solution. The reason is missing where it is one."""
    rows, container = prepare(puzzles, reading, output)
    return container.words(_native.why(rows))


def cells(puzzles: Any, **reading: Unpack[Reading]) -> Any:
    """Turn grids into an array of `uint8`, with a row for each and 0 for a blank. An invalid one is an error."""
    rows = prepare(puzzles, reading)[0]
    if problem := _native.first_invalid(rows):
        raise ValueError(problem)
    return _native.cells(rows)


def canon(
    puzzles: Any,
    *,
    threads: int | None = None,
    output: str | None = None,
    box: tuple[int, int] | None = None,
    regions: Any = None,
    symbols: str | None = None,
    offset: int = 0,
) -> Canon[Any, Any]:
    """Find each 9x9 puzzle's minlex form, which equivalent puzzles share and no others do."""
    reading = Reading(threads=threads, box=box, regions=regions, symbols=symbols, offset=offset)
    rows, container = prepare(puzzles, reading, output)
    cells, codes = _native.canon(rows, container.width)
    return Canon(container.grids(cells), container.statuses(codes))


def rate(
    puzzles: Any,
    *,
    threads: int | None = None,
    full: bool = False,
    max: float | None = None,
    output: str | None = None,
    box: tuple[int, int] | None = None,
    regions: Any = None,
    symbols: str | None = None,
    offset: int = 0,
) -> Rated[Any, Any, Any]:
    """Rate each 9x9 puzzle by the hardest technique it needs, on the scale of Sudoku Explainer.

    A rating is infinite above 4.4, or above `max`. `full` gives the whole scale.
    """
    reading = Reading(threads=threads, box=box, regions=regions, symbols=symbols, offset=offset)
    rows, container = prepare(puzzles, reading, output)
    ratings, techniques, codes = _native.rate(rows, _cap(full, max))
    return Rated(container.numbers(ratings, np.isnan(ratings)), container.words(techniques), container.statuses(codes))


def explain(
    puzzles: Any,
    *,
    max_guesses: int | None = None,
    threads: int | None = None,
    full: bool = False,
    max: float | None = None,
    path: bool = False,
    next: bool = False,
    details: bool = False,
    output: str | None = None,
    box: tuple[int, int] | None = None,
    regions: Any = None,
    symbols: str | None = None,
    offset: int = 0,
) -> Explained[Any, Any]:
    """Solve each puzzle as a person would, step by step. `max_guesses` bounds the steps of a hard one.

    `full` and `max` allow harder techniques, `path` leaves out the cases that fail, and `next` stops at the first
    filled cell. With `details`, tables of steps also have the columns `eliminations`, `rating` and `chain`.
    """
    at_least(0, max_guesses=max_guesses)
    reading = Reading(threads=threads, box=box, regions=regions, symbols=symbols, offset=offset)
    rows, container = prepare(puzzles, reading, output)
    wishes = {"max_guesses": max_guesses, "cap": _cap(full, max), "path": path, "next": next}
    columns, codes = _native.explain(rows, wishes)
    return Explained(container.steps(Steps(*columns, details)), container.statuses(codes))


def generate(
    n: int | None = None,
    *,
    output: str = "list",
    seed: int | None = 0,
    symmetry: str | None = None,
    clues: int | tuple[int, int] | None = None,
    rating: str | float | tuple[float | None, float | None] | None = None,
    box: tuple[int, int] = (3, 3),
    max_attempts: int | None = None,
    threads: int | None = None,
    grade: str | None = None,
    minimal: bool | None = None,
    pattern: str | None = None,
    regions: str | None = None,
) -> Any:
    """Make `n` puzzles with one solution each, in the container that `output` names; without `n`, one string.

    The keywords mean what the command's flags do, and the same seed gives the same puzzles. `None` is a new seed.
    """
    at_least(0, n=n)
    at_least(1, threads=threads, max_attempts=max_attempts)
    container = named(output)
    at_least(0, box=min(box))
    if isinstance(rating, tuple | list):
        rating = "..".join("" if bound is None else str(bound) for bound in rating)
    wishes = {
        **{
            "boxes": tuple(box),
            "regions": regions,
            "symmetry": symmetry,
            "pattern": pattern,
            "clues": clue_range(clues),
        },
        **{"rating": None if rating is None else str(rating), "grade": grade, "minimal": minimal},
        **{"seed": seed_or_random(seed), "max_attempts": max_attempts},
    }
    made: Any = _native.generate(1 if n is None else n, output == "numpy", wishes, threads)
    made = made if output == "numpy" else container.grids(made)
    return made[0] if n is None and isinstance(container, Lists) else made
