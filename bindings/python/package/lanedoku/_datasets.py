"""The jobs on tables. Each takes a table or a bare column of puzzles, and returns the kind that it was given.

In a table, the puzzles are found as the command finds them, or `column` names them.
"""

import json
from collections.abc import Mapping, Sequence
from typing import Any, Unpack

import numpy as np

from . import _native
from ._buffers import Array, count_rows, encode
from ._containers import Single, made, present
from ._input import Input, Reading, at_least, cap, clue_range, listed, prepare, seed_or_fresh, unpack
from ._results import Marks, Overlap, Stats, Validation
from ._series import arrow, is_table, library_of, series_of
from ._tables import Records, columns_of, take, with_columns

_REPORT = ["predicted", *Marks._fields]


def other_input(other: Any, column: str | None, reading: Reading) -> Input | None:
    if other is None:
        return None
    return Records(other, column if is_table(other) and column in columns_of(other) else None, reading).input


def _measuring(limit: int | None, most: float | None, guesses: int | None) -> tuple[int | None, Any, int | None]:
    at_least(1, limit=limit)
    at_least(0, max_guesses=guesses)
    return limit, cap(False, most), guesses


def measures() -> dict[str, str]:
    """The name and meaning of each measure that `annotate` and `select` take."""
    return dict(_native.measures())


def annotate(
    data: Any,
    add: str | Sequence[str] | Mapping[str, str],
    *,
    column: str | None = None,
    limit: int | None = None,
    max: float | None = None,
    max_guesses: int | None = None,
    **reading: Unpack[Reading],
) -> Any:
    """Add measures as columns. `add` has their names, as in `"status,er"` or `{"rating": "er"}`.

    A bare column becomes a table of its library, and a list or a NumPy array becomes a dict of columns. A rating above
    `max` is infinite. A count that reaches `limit` is text such as `"100+"` in a list or an array, and else missing.
    """
    records = Records(data, column, reading)
    if isinstance(add, Mapping):
        add = [f"{name}={measure}" for name, measure in add.items()]
    add = add.split(",") if isinstance(add, str) else list(add)
    are_grids = dict(map(_native.annotation, add))
    for name in are_grids.keys() & records.columns.keys():
        raise ValueError(f"there would be two columns named {name!r}; rename the measure, as in NEW={name}")
    container = records.new_columns(any(are_grids.values()))
    columns = _native.annotate(records.input, container.width, add, _measuring(limit, max, max_guesses))
    return with_columns(records.table, {name: made(container, it) for name, it in zip(are_grids, columns, strict=True)})


def select(
    data: Any,
    where: str | Sequence[str] = (),
    *,
    sample: int | None = None,
    top: int | None = None,
    by: str | None = None,
    seed: int | None = 0,
    column: str | None = None,
    limit: int | None = None,
    max_guesses: int | None = None,
    **reading: Unpack[Reading],
) -> Any:
    """Keep the rows that pass every test, such as `"status=unique"` or `"er=7..9 and grade=hard,diabolical"`.

    Of those, `sample` keeps so many at random, or so many for each value of the column or measure `by`. `top` keeps
    the highest in `by`, highest first.
    """
    at_least(0, sample=sample, top=top)
    records, choice = Records(data, column, reading), (sample, top, by, seed_or_fresh(seed))
    rows = _native.select(records.input, listed(where), choice, _measuring(limit, None, max_guesses))
    return take(records.data, rows)


def dedup(data: Any, *, against: Any = None, column: str | None = None, **reading: Unpack[Reading]) -> Any:
    """Keep the first row of each class of equivalent puzzles, and none of a class that `against` has."""
    records = Records(data, column, reading)
    return take(records.data, _native.dedup(records.input, other_input(against, column, reading)))


def split(
    data: Any,
    parts: Mapping[str, float | str],
    *,
    by: str = "solution",
    seed: int | None = 0,
    column: str | None = None,
    **reading: Unpack[Reading],
) -> dict[str, Any]:
    """Divide the rows so that no solution grid lies in two parts. A row goes where the command would put it.

    `parts` is like `{"train": 0.9, "test": 0.1}` or `{"test": 1000, "train": "rest"}`. `by="class"` keeps only
    equivalent puzzles together, and `by="puzzle"` only identical ones.
    """
    records, sizes = Records(data, column, reading), [(str(name), str(size)) for name, size in parts.items()]
    rows = _native.split(records.input, sizes, by, seed_or_fresh(seed))
    return {name: take(records.data, some) for name, some in zip(parts, rows, strict=True)}


def augment(
    data: Any,
    solutions: Any = None,
    *,
    n: int = 1,
    seed: int | None = None,
    column: str | None = None,
    **reading: Unpack[Reading],
) -> Any:
    """Make `n` random equivalents of each row, one after another, with every column of grids transformed alike.

    Bare puzzles come back bare, and with `solutions` as a pair. Without a `seed` it draws one: see `last_seed`.
    """
    at_least(1, n=n)
    records, seed = Records(data, column, reading), seed_or_fresh(seed)
    if records.is_bare:
        return _augment_bare(records, solutions, n, seed, reading)
    if solutions is not None and not (isinstance(solutions, str) and solutions in records.columns):
        raise ValueError("with a table, solutions must name one of its columns")
    if not isinstance(reading.get("regions"), str | None):
        raise ValueError("regions are transformed too, so they must be a column of the table")
    variants = arrow().read_file(_native.augment(records.input, n, seed))
    repeated = take(data, np.repeat(np.arange(len(records)), n))
    changed = {name: arrow().in_place_of(old, variants[name]) for name, old in columns_of(repeated).items()}
    return with_columns(repeated, {name: values for name, values in changed.items() if values is not None})


def _augment_bare(records: Records, solutions: Any, copies: int, seed: int, reading: Reading) -> Any:
    if records.input.maps is not None:
        raise ValueError("regions are transformed too, so give a table that has them as a column")
    given = [(records.input, records.container)]
    given += [] if solutions is None else [prepare(solutions, {"offset": records.offset}, is_one_for_each=False)]
    arrays = [it.rows for it, _ in given if isinstance(it.rows, np.ndarray) and it.rows.shape == (len(records), 81)]
    if len(arrays) == len(given) and records.input.stated is None:
        rows: list[Any] = _native.shuffle(arrays, copies, seed)
    else:
        records.as_arrow(None, reading, solutions, {})
        variants = arrow().read_file(_native.augment(records.input, copies, seed))
        rows = [arrow().unpack_arrow(values, records.offset)[0] for values in variants.columns[::-1]]
    results = [container.grids(some) for (_, container), some in zip(given, rows, strict=True)]
    return results[0] if solutions is None else tuple(results)


def validate(
    data: Any,
    solutions: Any = None,
    *,
    clues: int | tuple[int, int] | None = None,
    minimal: bool = False,
    distinct: bool = False,
    complete: bool = False,
    against: Any = None,
    compare: Any = None,
    column: str | None = None,
    max_guesses: int | None = None,
    **reading: Unpack[Reading],
) -> Validation:
    """Check that every puzzle has one solution, that the stored ones are right, and whatever else is asked.

    It fails if a class of puzzles or of solution grids is also in `against`. `compare` only reports the `overlap`.
    """
    at_least(0, max_guesses=max_guesses)
    if against is not None and compare is not None:
        raise ValueError("give against or compare, not both")
    records = Records(data, column, reading, solutions)
    other = other_input(compare if against is None else against, column, reading)
    wishes = {"clues": clue_range(clues), "minimal": minimal, "distinct": distinct, "max_guesses": max_guesses}
    found = _native.validate(records.input, other, wishes | {"complete": complete, "compare_only": compare is not None})
    report, overlap = found.pop("rows"), found.pop("overlap")

    def rows() -> Any:
        table = records.like(arrow().read_file(report).select(["status", "failed", "detail"]))
        return table.set_axis(records.table.index) if library_of(table) == "pandas" else table

    found |= {name: dict(found[name]) for name in ("checked", "failed", "clues")}
    return Validation(**found, overlap=overlap and Overlap(*overlap), rows=rows)


def stats(data: Any, *, column: str | None = None, max_guesses: int | None = None, **reading: Unpack[Reading]) -> Stats:
    """Tell what is in a set of puzzles: its statuses, clues, grades, repeats and equivalents."""
    at_least(0, max_guesses=max_guesses)
    facts, text, html = _native.stats(Records(data, column, reading).input, max_guesses)
    found = Stats(json.loads(facts))
    found.text, found.html = text, html
    return found


def score(
    data: Any,
    predictions: Any = None,
    solutions: Any = None,
    *,
    prediction: str | None = None,
    by: Any = None,
    report: bool = False,
    column: str | None = None,
    **reading: Unpack[Reading],
) -> Any:
    """Count how many predictions solve their puzzles, and how many cells are right, in the row `all` of a table.

    `predictions` is a column's name, a grid or a reply for each row, or another table, whose column `prediction` may
    name. Without it, a column must be named as a prediction. `by` adds a row for each value of a column, of a measure,
    or of a sequence. With `report`, the result is `data` with each row's own score instead.
    """
    apart = None
    if is_table(predictions):
        apart, predictions = Records(predictions, None, reading).input, None
        apart.stated = apart.stated and apart.stated | {"puzzles_optional": True}
    elif isinstance(predictions, str) and is_table(data):
        prediction, predictions = predictions, None
    elif predictions is not None:
        prediction = "prediction_"
    groups = None if isinstance(by, str | None) else arrow().of_column(by)
    records = Records(data, column, reading, solutions, prediction_=predictions, group_=groups)
    totals, columns = _native.score(records.input, apart, prediction, by if groups is None else "group_", report)
    if not report:
        return records.like(arrow().read_file(totals))
    container = records.new_columns(False)
    names = [f"score_{name}" if name in records.columns else name for name in _REPORT]
    columns[0] = "words", columns[0][1]
    return with_columns(records.table, {name: made(container, it) for name, it in zip(names, columns, strict=True)})


def score_replies(puzzles: Any, replies: Any, **reading: Unpack[Reading]) -> Marks[Any, Any]:
    """Score what a model wrote: one reply, or a column of them, to one puzzle or to a puzzle each.

    A reply is a text, or chat messages of which the last counts. An invalid puzzle is an error.
    """
    if isinstance(replies, list | tuple) and replies:
        replies = replies[-1]["content"] or "" if isinstance(replies[0], Mapping) else [*map(_last_words, replies)]
    texts, container = unpack(replies, 0)
    texts = texts if isinstance(texts, tuple) else encode(texts)
    prepared, size = prepare(puzzles, reading)[0], count_rows(texts)
    if prepared.is_single and size != 1:
        prepared = prepare([puzzles] * size, reading)[0]
    if prepared.size != size:
        raise ValueError(f"there are {prepared.size} puzzles, but {size} replies")
    counts: list[Array] = [*_native.score_replies(prepared, texts).view(np.int64).reshape(-1, 6).T[1:].copy()]
    counts[0], counts[4] = counts[0] > 0, counts[4] > 0
    if not isinstance(container, Single):
        container = series_of(library_of(replies), container, replies)
    return Marks(*(container.numbers(*present(values)) for values in counts))


def _last_words(reply: Any) -> Any:
    return reply[-1]["content"] if isinstance(reply, list) and reply and isinstance(reply[-1], Mapping) else reply
