"""The searches of puzzle hunters. A row that cannot be searched is named in a warning."""

import os
import re
from collections.abc import Sequence
from typing import Any, Unpack

from . import _native
from ._buffers import Array, Column
from ._containers import Container, Lists, made, present
from ._datasets import other_input
from ._files import AnyPath
from ._input import Input, Reading, at_least, listed, prepare
from ._results import Found, Repair


def _prepare(puzzles: Any, reading: Reading, output: str | None = None) -> tuple[Input, Container]:
    rows, container = prepare(puzzles, reading, output, is_one_for_each=False)
    rows.is_single = False
    return rows, container


def _found(container: Container, values: Column, indices: Array) -> Found[Any, Any]:
    return Found(made(container, values), container.numbers(*present(indices)))


def _steering(where: str | Sequence[str], best: str | None, visits: int | None, guesses: int | None) -> dict[str, Any]:
    at_least(0, visits=visits, max_guesses=guesses)
    return {"tests": listed(where), "best": best, "visits": visits, "max_guesses": guesses}


def neighbours(
    puzzles: Any,
    remove: int = 1,
    add: int = 1,
    *,
    minimal: bool = False,
    against: Any = None,
    closure: bool = False,
    where: str | Sequence[str] = (),
    best: str | None = None,
    visits: int | None = None,
    max_guesses: int | None = None,
    raw: bool = False,
    output: str | None = None,
    **reading: Unpack[Reading],
) -> Found[Any, Any]:
    """Find the unique puzzles made by taking `remove` clues away and placing `add`, as minlex forms, each class once.

    The keywords mean what the command's flags do. A `closure` keeps only the classes that pass `where`, searches next
    from the highest in the measure `best`, and stops after so many `visits`.
    """
    at_least(0, remove=remove, add=add)
    rows, container = _prepare(puzzles, reading, output)
    wishes = {"remove": remove, "add": add, "minimal": minimal, "raw": raw, "closure": closure}
    wishes |= _steering(where, best, visits, max_guesses)
    return _found(container, *_native.neighbours(rows, container.width, other_input(against, None, reading), wishes))


def close_in_file(
    puzzles: Any,
    path: AnyPath,
    remove: int = 1,
    add: int = 1,
    *,
    minimal: bool = False,
    against: Any = None,
    where: str | Sequence[str] = (),
    best: str | None = None,
    visits: int | None = None,
    max_guesses: int | None = None,
    **reading: Unpack[Reading],
) -> int:
    """Add each class of the closure to a file as it is found, going on from what the file has. Returns how many."""
    at_least(0, remove=remove, add=add)
    wishes = {"remove": remove, "add": add, "minimal": minimal, "raw": False, "closure": True}
    wishes |= _steering(where, best, visits, max_guesses)
    return _native.close_in_file(
        _prepare(puzzles, reading)[0], other_input(against, None, reading), wishes, os.fspath(path)
    )


def minimize(
    puzzles: Any,
    *,
    seed: int = 0,
    all: bool = False,
    limit: int | None = None,
    output: str | None = None,
    **reading: Unpack[Reading],
) -> Found[Any, Any]:
    """Find one minimal puzzle inside each puzzle, or `all` of them, up to `limit` for each."""
    at_least(0, seed=seed)
    at_least(1, limit=limit)
    rows, container = _prepare(puzzles, reading, output)
    return _found(container, *_native.minimize(rows, container.width, seed, all, limit))


def scan(puzzles: Any, clues: int, *, output: str | None = None, **reading: Unpack[Reading]) -> Found[Any, Any]:
    """Find every unique puzzle of exactly so many clues inside each puzzle's solution, as it lies in that grid."""
    at_least(0, clues=clues)
    rows, container = _prepare(puzzles, reading, output)
    return _found(container, *_native.scan(rows, container.width, clues))


def unavoidable(
    puzzles: Any, max_size: int = 12, **reading: Unpack[Reading]
) -> Found[list[list[tuple[int, int]]], list[int]]:
    """Find the minimal unavoidable sets of each puzzle's solution, as lists of rows and columns counted from 1."""
    at_least(1, max_size=max_size)
    sets, sources = _found(Lists(), *_native.unavoidable(_prepare(puzzles, reading)[0], max_size))
    return Found([[(int(row), int(column)) for row, column in re.findall(r"r(\d+)c(\d+)", it)] for it in sets], sources)


def repairs(puzzle: Any, **reading: Unpack[Reading]) -> list[Repair]:
    """Find each single clue to change, remove or add that gives one puzzle a unique solution."""
    return [*map(Repair._make, _native.repairs(prepare(puzzle, reading)[0]))]


neighbors = neighbours
minimise = minimize
