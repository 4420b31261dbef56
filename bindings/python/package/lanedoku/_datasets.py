"""The jobs on tables. Each takes a table or a bare column of puzzles, and returns the kind that it was given.

In a table, the puzzles are found as the command finds them, or `column` names them.
"""

import csv
import io
import warnings
from collections.abc import Mapping, Sequence
from typing import Any, Unpack

import numpy as np

from . import _native
from ._buffers import NOT_A_CELL, Rows, Texts, encode
from ._containers import Container, present
from ._frames import Frame, as_field, table_like
from ._input import Input, Reading, at_least, clue_range, prepare, seed_or_random, size
from ._records import Records
from ._results import Overlap, Validation
from ._series import is_table, library_of


def _listed(names: str | Sequence[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(names)


def other_input(against: Any, column: str | None, reading: Reading) -> Input | None:
    return None if against is None else Records(against, column if is_table(against) else None, reading).input


def measures() -> dict[str, str]:
    """The name and meaning of each measure that `annotate` and `select` take."""
    return dict(_native.measures())


def annotate(
    data: Any,
    add: str | Sequence[str] | Mapping[str, str],
    *,
    column: str | None = None,
    limit: int | None = None,
    max_guesses: int | None = None,
    **reading: Unpack[Reading],
) -> Any:
    """Add measures as columns. `add` has their names, as in `"status,er"` or `{"rating": "er"}`.

    A bare column becomes a table of its library, and a list or a NumPy array becomes a dict of columns.
    """
    at_least(1, limit=limit)
    at_least(0, max_guesses=max_guesses)
    records = Records(data, column, reading)
    if isinstance(add, Mapping):
        add = [f"{name}={measure}" for name, measure in add.items()]
    add = add.split(",") if isinstance(add, str) else list(add)
    for name in _native.annotation_names(add):
        if name in records.frame.names:
            raise ValueError(f"there would be two columns named {name!r}; rename the measure, as in NEW={name}")
    made = _native.annotate(records.input, records.container.width, add, (limit, max_guesses))
    return records.frame.with_columns(
        {name: getattr(records.container, kind)(*values) for name, (kind, values) in made}
    )


def select(
    data: Any,
    where: str | Sequence[str] = (),
    *,
    sample: int | None = None,
    seed: int | None = 0,
    column: str | None = None,
    limit: int | None = None,
    max_guesses: int | None = None,
    **reading: Unpack[Reading],
) -> Any:
    """Keep the rows that pass every test, such as `"status=unique"` or `"er>=7"`, or a random `sample` of those."""
    at_least(1, limit=limit)
    at_least(0, max_guesses=max_guesses, sample=sample)
    records, tests = Records(data, column, reading), _listed(where)
    records.add_fields([*map(_native.tested_name, tests)])
    return records.take(_native.select(records.input, tests, sample, seed_or_random(seed), (limit, max_guesses)))


def dedup(data: Any, *, against: Any = None, column: str | None = None, **reading: Unpack[Reading]) -> Any:
    """Keep the first row of each class of equivalent 9x9 puzzles, and none of a class that `against` has."""
    records = Records(data, column, reading)
    rows, invalid = _native.dedup(records.input, other_input(against, column, reading))
    if invalid:
        warnings.warn(f"left out {invalid} invalid rows; {_native.first_invalid(records.input)}", stacklevel=2)
    return records.take(rows)


def split(
    data: Any,
    parts: Mapping[str, float],
    *,
    by: str = "solution",
    seed: int | None = 0,
    column: str | None = None,
    **reading: Unpack[Reading],
) -> dict[str, Any]:
    """Divide the rows by `parts`, such as `{"train": 0.9, "test": 0.1}`, so that no solution grid lies in two.

    `by="class"` asks only that of equivalent puzzles. A row goes where the command would put it.
    """
    records = Records(data, column, reading)
    rows = _native.split(records.input, [*parts.values()], by, seed_or_random(seed))
    return {name: records.take(some) for name, some in zip(parts, rows, strict=True)}


def augment(
    data: Any,
    solutions: Any = None,
    *,
    n: int = 1,
    seed: int | None = 0,
    column: str | None = None,
    **reading: Unpack[Reading],
) -> Any:
    """Make `n` random equivalents of each row, one after another, with its solution transformed alike.

    A table keeps its other columns. Bare puzzles come back bare, and with `solutions` as a pair. In a data loader,
    give each call its own `seed`, or None.
    """
    at_least(1, n=n)
    records = Records(data, column, reading)
    if not records.is_bare and not isinstance(solutions, str | None):
        raise ValueError("with a table, solutions must name one of its columns")
    stored = records.add_solutions(solutions)
    sources = [(records.input.rows, records.container), *([stored] if stored else [])]
    made = _variants(records.input, sources, n, seed_or_random(seed))
    if records.is_bare:
        return (made[0], made[1]) if stored else made[0]
    repeated = Frame(records.take(np.repeat(np.arange(size(records.input)), n)))
    columns: dict[str, Any] = {}
    for names, grids in zip([records.puzzle_names, records.solution_names], made, strict=False):
        columns |= {names[0]: grids} if len(names) == 1 else _by_cell(repeated, names, grids, reading.get("offset", 0))
    return repeated.with_columns(columns if size(records.input) else {})


def _variants(prepared: Input, sources: list[tuple[Rows, Container]], copies: int, seed: int) -> list[Any]:
    arrays = [rows for rows, container in sources if not isinstance(rows, tuple) and container.width == 81]
    if len(arrays) == len(sources) and prepared.boxes is None and prepared.regions is None:
        made: list[Any] = _native.shuffle(arrays, copies, seed)
    else:
        columns, invalid = _native.augment(prepared, [sources[0][1].width, sources[-1][1].width], copies, seed)
        if invalid:
            warnings.warn(f"{invalid} invalid rows have no variants; {_native.first_invalid(prepared)}", stacklevel=3)
        made = [values[0] for _, values in columns]
    for (old, _), new in zip(sources, made, strict=False):
        if isinstance(old, tuple) and isinstance(new, tuple):
            _keep_zeros_for_blanks(old, new)
    return [container.grids(rows) for (_, container), rows in zip(sources, made, strict=False)]


def _keep_zeros_for_blanks(old: Texts, new: Texts) -> None:
    dot, zero = b".0"
    if zero in old[1] and dot not in old[1] and zero not in new[1]:
        new[1][new[1] == dot] = zero


def _by_cell(frame: Frame, names: list[str], grids: Any, offset: int) -> dict[str, Any]:
    """A column for each cell, from grids as cells or as lines."""
    if not isinstance(grids, np.ndarray):
        grids = _native.cells(prepare(grids, {})[0])
        grids = np.where(grids == NOT_A_CELL, 0, grids) + offset
    return {name: frame.typed_like(name, cells) for name, cells in zip(names, grids.T.copy(), strict=True)}


def validate(
    data: Any,
    solutions: Any = None,
    *,
    clues: int | tuple[int, int] | None = None,
    minimal: bool = False,
    distinct: bool = False,
    against: Any = None,
    column: str | None = None,
    max_guesses: int | None = None,
    **reading: Unpack[Reading],
) -> Validation:
    """Check that every puzzle has one solution, that the stored ones are right, and whatever else is asked."""
    records = Records(data, column, reading)
    records.add_solutions(solutions)
    at_least(0, max_guesses=max_guesses)
    wishes = {"clues": clue_range(clues), "minimal": minimal, "distinct": distinct, "max_guesses": max_guesses}
    found = _native.validate(records.input, other_input(against, column, reading), wishes)
    report, container, like = found.pop("report"), records.container, records.frame.table

    def rows() -> Any:
        table = list(csv.DictReader(io.StringIO(report.decode())))
        columns = {name: container.words(encode(row[name] for row in table)) for name in ("status", "failed", "detail")}
        made = table_like(like, columns)
        return made.set_axis(like.index) if library_of(like) == "pandas" else made

    found |= {name: dict(found[name]) for name in ("checked", "failed", "clues")}
    overlap = found.pop("overlap")
    return Validation(**found, overlap=overlap and Overlap(*overlap), rows=rows)


def score(
    data: Any,
    predictions: Any,
    solutions: Any = None,
    *,
    by: Any = None,
    column: str | None = None,
    **reading: Unpack[Reading],
) -> Any:
    """Count how many predictions solve their puzzles, and how many cells are right, in the row `all` of a table.

    `predictions` is a column's name, or a grid for each row. `by` adds a row for each value of a column, of a measure,
    or of a sequence.
    """
    records = Records(data, column, reading)
    if isinstance(predictions, str) and not records.is_bare:
        if predictions in records.puzzle_names:
            raise ValueError(f"{predictions!r} was taken for the puzzle; name the puzzle's column with column=")
        records.solution_names = [] if predictions in records.solution_names else records.solution_names
        predictions = records.frame.column(predictions)
    records.add_solutions(solutions)
    records.add_grids("predicted grid", predictions)
    if isinstance(by, str):
        records.add_fields([by])
    elif by is not None:
        records.check_length(len(by), "values to group by")
        records.input.fields.append(("group", as_field(by)))
        by = "group"
    groups, counts = _native.score(records.input, "predicted grid", by)
    columns = {name: records.container.numbers(*present(np.array(values, np.int64))) for name, values in counts}
    return table_like(records.frame.table, {"group": records.container.words(encode(groups)), **columns})
