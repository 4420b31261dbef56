"""The functions that answer each puzzle. Their types are in the stub beside this file."""

import re
from typing import Any, Unpack

import numpy as np

from . import _native
from ._buffers import Steps, split_lines
from ._containers import Lists, Single, made, present
from ._input import Reading, at_least, cap, prepare, seed_or_fresh
from ._results import Canon, Counted, Enumerated, Estimate, Explained, Grid, Rated, Solved, Status

_CANON_STATUSES = np.array([Status.INVALID, Status.OK], np.uint8)


def solve(
    puzzles: Any,
    *,
    first: bool = False,
    max_guesses: int | None = None,
    output: str | None = None,
    **reading: Unpack[Reading],
) -> Solved[Any, Any]:
    """Solve each puzzle, and prove whether its solution is unique.

    A puzzle with several solutions gets none, unless `first` asks for any one without that proof. A puzzle that needs
    more than `max_guesses` is `UNDECIDED`.
    """
    at_least(0, max_guesses=max_guesses)
    rows, container = prepare(puzzles, reading, output)
    statuses, solutions = _native.solve(rows, container.width, first, max_guesses)
    solution = made(container, solutions)
    if isinstance(solution, Grid) and isinstance(puzzles, str):
        solution._givens = puzzles
    return Solved(solution, made(container, statuses))


def count(
    puzzles: Any,
    limit: int | None = None,
    *,
    max_guesses: int | None = None,
    wide: bool = False,
    output: str | None = None,
    **reading: Unpack[Reading],
) -> Counted[Any, Any]:
    """Count each puzzle's solutions. Where the result's `capped` is true, counting stopped at `limit`.

    Arrays hold counts in 63 bits. With `wide` they hold any: NumPy as Python's integers, and Arrow as decimals.
    """
    at_least(0, max_guesses=max_guesses)
    if limit is not None and not 1 <= limit < 2**128:
        raise ValueError(f"limit must be from 1 to 2**128 - 1, not {limit}")
    rows, container = prepare(puzzles, reading, output)
    statuses, (_, (counts, missing)), capped = _native.count(rows, limit, max_guesses)
    if counts.dtype == object and not wide and not isinstance(container, Lists | Single):
        raise OverflowError("a count does not fit in 63 bits; give wide=True, or a limit")
    result = Counted(container.numbers(counts.astype(object) if wide else counts, missing), made(container, statuses))
    result.capped = made(container, capped)
    return result


def estimate(puzzle: Any, samples: int = 100_000, *, seed: int | None = 0, **reading: Unpack[Reading]) -> Estimate:
    """Estimate one puzzle's number of solutions from random descents, with a 95% confidence interval."""
    at_least(2, samples=samples)
    found = _native.estimate(prepare(puzzle, reading)[0], samples, seed_or_fresh(seed))
    if found is None:
        raise ValueError("too few samples reached a solution; raise samples, or use count")
    return Estimate(*found)


def enumerate(
    puzzles: Any, limit: int | None = None, *, output: str | None = None, **reading: Unpack[Reading]
) -> Enumerated[Any, Any]:
    """List every solution of each puzzle, or at most `limit` of each, with the index of its puzzle."""
    at_least(1, limit=limit)
    rows, container = prepare(puzzles, reading, output, is_one_for_each=False)
    solutions, indices = _native.enumerate(rows, container.width, limit)
    return Enumerated(made(container, solutions), container.numbers(*present(indices)))


def why(puzzles: Any, *, output: str | None = None, **reading: Unpack[Reading]) -> Any:
    """Tell why each row is not a puzzle with one solution. The reason is missing where it is one."""
    rows, container = prepare(puzzles, reading, output)
    rows.is_single = False
    return container.words(_native.why(rows))


def cells(puzzles: Any, **reading: Unpack[Reading]) -> Any:
    """Turn grids into an array of `uint8`, with a row for each and 0 for a blank. An invalid one is an error."""
    return _native.read(prepare(puzzles, reading)[0], True, True)[0][1][0]


def canon(puzzles: Any, *, output: str | None = None, **reading: Unpack[Reading]) -> Canon[Any, Any]:
    """Find each puzzle's canonical form, which equivalent puzzles share and no others do. Up to side 9 it is minlex."""
    rows, container = prepare(puzzles, reading, output)
    forms, are_there = _native.canon(rows, container.width)
    if rows.is_single and not are_there.item():
        raise ValueError("a puzzle with regions, pencilmarks or further rules has no canonical form")
    return Canon(made(container, forms), container.statuses(_CANON_STATUSES.take(are_there)))


def rate(
    puzzles: Any,
    *,
    max: float | None = None,
    full: bool = False,
    max_guesses: int | None = None,
    output: str | None = None,
    **reading: Unpack[Reading],
) -> Rated[Any, Any, Any]:
    """Rate each puzzle by the hardest technique it needs, on the whole scale of Sudoku Explainer.

    With `max`, a harder puzzle is given up early, and its rating is infinite.
    """
    at_least(0, max_guesses=max_guesses)
    rows, container = prepare(puzzles, reading, output)
    statuses, (_, (ratings, missing)), techniques = _native.rate(rows, cap(full, max), max_guesses)
    if max is not None:
        is_above = missing & (statuses[1][0] == Status.UNIQUE)
        ratings[is_above], missing[is_above] = np.inf, False
    return Rated(container.numbers(ratings, missing), made(container, techniques), made(container, statuses))


def explain(
    puzzles: Any,
    *,
    max_guesses: int | None = None,
    full: bool = False,
    max: float | None = None,
    path: bool = False,
    next: bool = False,
    details: bool = False,
    output: str | None = None,
    **reading: Unpack[Reading],
) -> Explained[Any, Any]:
    """Solve each puzzle as a person would, step by step. `max_guesses` bounds the steps of a hard one.

    It uses the chains that a person can read; `full` allows every technique, and `max` those up to a rating. `path`
    leaves out the cases that fail, and `next` stops at the first filled cell. With `details`, tables of steps also have
    the columns `eliminations`, `rating` and `chain`.
    """
    at_least(0, max_guesses=max_guesses)
    rows, container = prepare(puzzles, reading, output)
    columns, codes = _native.explain(rows, cap(full, max), path, next, max_guesses)
    return Explained(container.steps(Steps(*columns, details)), container.statuses(codes))


def convert(
    puzzles: Any, format: str = "line", *, blank: str = ".", output: str | None = None, **reading: Unpack[Reading]
) -> Any:
    """Write each puzzle as a `line`, as `iss` text or as an `fpuzzles` link. An invalid one is missing."""
    if format not in ("line", "iss", "fpuzzles") or blank not in (".", "0"):
        raise ValueError("format must be 'line', 'iss' or 'fpuzzles', and blank must be '.' or '0'")
    rows, container = prepare(puzzles, reading, output)
    lines = _native.convert(rows, format, ord(blank)).tobytes()
    return container.words(split_lines(np.frombuffer(re.sub(rb"(?m)^invalid$", b"", lines), np.uint8)))
