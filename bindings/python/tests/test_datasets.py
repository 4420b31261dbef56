"""The jobs on tables, in each kind of table, beside the command and NumPy."""

import csv

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from samples import CLASH, EASY, HARD, PUZZLES, SEVERAL, SMALL, SOLUTION, cells, command, lines, run, solves

import lanedoku

SOLUTIONS = [*map(str, lanedoku.solve(PUZZLES).solution)]
COLUMNS = {"id": [*range(40)], "quiz": PUZZLES, "answer": SOLUTIONS, "source": ["web", "book"] * 20}
TABLES = {
    "dict": dict,
    "pandas": lambda columns: pd.DataFrame(columns).rename(lambda index: 100 - index // 2),
    "polars": pl.DataFrame,
    "arrow": pa.table,
    "batch": pa.record_batch,
    "views": lambda columns: pa.table(pl.DataFrame(columns)),
}
BARE = [list, pd.Series, pl.Series, pa.array, lambda texts: pa.chunked_array([texts]), cells]


@pytest.fixture(params=TABLES)
def make(request):
    return TABLES[request.param]


def plain(table):
    """A dict of lists."""
    if isinstance(table, pd.DataFrame):
        table = pa.Table.from_pandas(table, preserve_index=False)
    return table if isinstance(table, dict) else pa.table(table).to_pydict()


def texts(column):
    return lines(column) if isinstance(column, np.ndarray) else [*map(str, column)]


def test_annotate(make):
    table = make(COLUMNS)
    result = lanedoku.annotate(table, {"state": "status", "solution": "solution", "n": "clues", "er": "er"})
    added = {"state": ["unique"] * 40, "solution": SOLUTIONS, "n": [81 - puzzle.count(".") for puzzle in PUZZLES]}
    assert type(result) is type(table)
    assert plain(result) == COLUMNS | added | {"er": lanedoku.rate(PUZZLES, full=True).rating}
    assert plain(table) == COLUMNS
    with pytest.raises(ValueError, match="two columns named 'id'"):
        lanedoku.annotate(table, "id=clues")


def test_every_measure_equals_the_commands():
    names, puzzles = ",".join(lanedoku.measures()), [EASY, SEVERAL, CLASH, "oops"]
    ours = lanedoku.annotate(puzzles, names)
    theirs = [*csv.DictReader(f"{line}\n" for line in command("annotate", f"--add={names}", text="\n".join(puzzles)))]
    ours["steps"] = [steps and "\n".join(steps) for steps in ours["steps"]]
    for name in lanedoku.measures():
        assert ["" if value is None else str(value).lower() for value in ours[name]] == [
            row[name].lower() for row in theirs
        ]


def test_a_measure_that_does_not_apply_is_missing(make):
    result = lanedoku.annotate(make({"puzzle": [HARD, None, SEVERAL]}), "minimal,clues,solution")
    assert plain(result)["minimal"] == [True, None, None]
    assert plain(result)["clues"] == [21, None, 81 - SEVERAL.count(".")]


def test_select(make):
    table = make(COLUMNS)
    result = lanedoku.select(table, ["source=book", "id<10", "status=unique"])
    assert type(result) is type(table)
    assert plain(result) == {name: values[1:10:2] for name, values in COLUMNS.items()}
    sample = plain(lanedoku.select(table, sample=5, seed=3))["quiz"]
    assert sample == command("select", "--sample=5", "--seed=3", text="\n".join(PUZZLES))
    with pytest.raises(ValueError, match="source"):
        lanedoku.select(table, "sauce=book")


def test_select_on_fields_with_gaps():
    frame = pd.DataFrame({"puzzle": PUZZLES[:3], "x": np.float32([0.1, np.nan, 2]), "ok": [True, False, None]})
    frame["n"], frame["kind"] = pd.array([1, None, 3]), pd.Categorical(["a", None, "b"])
    for table in [frame, pl.from_pandas(frame)]:
        for test, row in {"x=0.1": 0, "n>1": 2, "kind=b": 2, "ok=false": 1}.items():
            assert [*lanedoku.select(table, test)["puzzle"]] == [PUZZLES[row]]


def test_a_table_without_rows_passes_through_every_job(make):
    empty = lanedoku.select(make(COLUMNS), "id<0")
    assert plain(lanedoku.annotate(empty, "er")) == {name: [] for name in [*COLUMNS, "er"]}
    for result in [lanedoku.dedup(empty), lanedoku.augment(empty), lanedoku.split(empty, {"all": 1})["all"]]:
        assert plain(result) == plain(empty)


def test_dedup(make):
    table = make({"id": [*range(42)], "quiz": [*PUZZLES, *lanedoku.augment(PUZZLES[:2])]})
    assert plain(lanedoku.dedup(table))["id"] == [*range(40)]
    assert plain(lanedoku.dedup(table, against=PUZZLES[2:]))["id"] == [0, 1]
    with pytest.warns(UserWarning, match="index 1"):
        assert plain(lanedoku.dedup(make({"puzzle": [HARD, "oops"]}))) == {"puzzle": [HARD]}


@pytest.mark.parametrize("kind", BARE)
def test_bare_columns_keep_their_kind(kind):
    column = kind(PUZZLES)
    kept = [lanedoku.select(column, "status=unique"), lanedoku.dedup(column), lanedoku.split(column, {"a": 1})["a"]]
    variants = lanedoku.augment(column, n=2)
    assert all(type(result) is type(column) for result in [*kept, variants])
    assert all(texts(result) == PUZZLES for result in kept)
    assert lanedoku.canon(texts(variants)[::2]) == lanedoku.canon(PUZZLES)
    assert texts(lanedoku.annotate(column, "solution")["solution"]) == SOLUTIONS


def sharing_grids():
    """Three disguised puzzles of each solution grid."""
    return [*map(str, lanedoku.augment(lanedoku.minimize(SOLUTIONS * 3).value))]


def test_split_shares_no_solution_grid(make, tmp_path):
    puzzles, shares = sharing_grids(), {"train": 0.7, "test": 0.3}
    parts = lanedoku.split(make({"id": [*range(120)], "puzzle": puzzles}), shares, seed=5, threads=3)
    train, test = (plain(part)["puzzle"] for part in parts.values())
    assert sorted(train + test) == sorted(puzzles)
    assert len(train) > len(test) > 0
    assert lanedoku.validate(test, against=train).overlap.solution_grids == 0
    by_class = lanedoku.split(puzzles, shares, by="class")
    assert lanedoku.validate(by_class["test"], against=by_class["train"]).overlap.solution_grids > 0
    run("split", *puzzles, "--part=train=0.7,test=0.3", "--seed=5", "-o", tmp_path / "{}.txt")
    assert (tmp_path / "test.txt").read_text().split() == test


def test_augment_transforms_a_tables_solutions_alike(make):
    table = make(COLUMNS | {"quiz": [puzzle.replace(".", "0") for puzzle in PUZZLES]})
    made = lanedoku.augment(table, n=3, seed=1)
    result = plain(made)
    assert (type(made), [*result], result["id"]) == (type(table), [*COLUMNS], np.repeat(range(40), 3).tolist())
    assert solves(cells(result["quiz"]), cells(result["answer"])).all()
    assert len(set(result["quiz"])) == 120
    assert all(puzzle.isdigit() for puzzle in result["quiz"])


@pytest.mark.parametrize("shape", [(81,), (9, 9)])
@pytest.mark.parametrize("offset", [0, 1])
def test_augment_arrays(shape, offset):
    given = [cells(grids).reshape(-1, *shape).astype(np.int64) + offset for grids in (PUZZLES, SOLUTIONS)]
    puzzles, solutions = lanedoku.augment(*given, n=2, seed=1, offset=offset)
    assert (puzzles.shape, solutions.dtype) == ((80, *shape), np.int64)
    assert solves(puzzles - offset, solutions - offset).all()
    assert lanedoku.canon(lines(puzzles[1::2] - offset)) == lanedoku.canon(PUZZLES)
    assert np.array_equal(lanedoku.augment(given[0], n=2, seed=1, offset=offset), puzzles)
    assert not np.array_equal(lanedoku.augment(given[0], n=2, seed=None, offset=offset), puzzles)
    with pytest.raises(ValueError, match="40 puzzles, but 39"):
        lanedoku.augment(given[0], given[1][1:])


def test_augment_grids_in_lists_and_in_columns(make):
    lists = {"x": cells(PUZZLES).tolist(), "y": cells(SOLUTIONS).reshape(-1, 9, 9).tolist()}
    result = plain(lanedoku.augment(make(lists), n=2))
    assert np.shape(result["y"]) == (80, 9, 9)
    assert solves(result["x"], result["y"]).all()
    table = make(
        {"id": np.arange(100, 140)} | {f"c{index}": cell for index, cell in enumerate(cells(PUZZLES).T.copy())}
    )
    made = lanedoku.augment(table)
    assert np.asarray(made["c5"]).dtype == np.uint8
    assert lanedoku.canon(lines(np.array([*plain(made).values()][1:]).T)) == lanedoku.canon(PUZZLES)


def test_augment_other_shapes_and_bad_rows():
    with pytest.warns(UserWarning, match="index 1"):
        small, bad = lanedoku.augment([SMALL, "oops"])
    assert (lanedoku.count(small).solutions, bad) == (1, "oops")
    assert lanedoku.augment(cells([SMALL]), n=3).shape == (3, 16)


def test_validate(make):
    assert lanedoku.validate(make(COLUMNS), distinct=True).classes == 40
    found = lanedoku.validate(make(COLUMNS | {"answer": [*SOLUTIONS[:39], SOLUTION]}))
    assert not found
    assert (found.records, found.failed["stored_solution"], found.failed["unique"]) == (40, 1, 0)
    assert plain(found.rows())["failed"] == [None] * 39 + ["stored_solution"]
    assert "stored_solution" in str(found)


def test_validate_arrays():
    assert lanedoku.validate(cells(PUZZLES), cells(SOLUTIONS)).checked["stored_solution"] == 40
    assert lanedoku.validate([HARD, EASY], clues=21, minimal=True).failed["clues"] == 1


def test_score_equals_a_few_lines_of_numpy(make, tmp_path):
    puzzles, solutions, random = cells(PUZZLES), cells(SOLUTIONS), np.random.default_rng(0)
    guesses = np.where(random.random(solutions.shape) < 0.02, random.integers(0, 10, solutions.shape), solutions)

    def expected(group, rows):
        blank, right = puzzles[rows] == 0, guesses[rows] == solutions[rows]
        counts = len(blank), right.all(axis=1).sum(), blank.sum(), (blank & right).sum(), (~blank & ~right).sum(), 0
        return [group, *counts]

    rows = [expected("all", slice(None)), expected("book", slice(1, None, 2)), expected("web", slice(0, None, 2))]
    assert 0 < rows[0][2] < 40
    table = make(COLUMNS | {"guess": lines(guesses)})
    for scores in [
        lanedoku.score(table, "guess", by="source"),
        lanedoku.score(make(COLUMNS), guesses.reshape(-1, 9, 9), by="source"),
        lanedoku.score(PUZZLES, guesses, by=COLUMNS["source"]),
    ]:
        assert sorted(map(list, zip(*plain(scores).values(), strict=True))) == rows
    np.save(tmp_path / "guesses.npy", guesses)
    pl.DataFrame(COLUMNS).write_parquet(tmp_path / "test.parquet")
    printed = command("score", "--predictions", tmp_path / "guesses.npy", "--by=source", tmp_path / "test.parquet")
    assert sorted(printed[1:]) == [",".join(map(str, row)) for row in rows]


def test_score_takes_any_solution_and_counts_the_unreadable():
    scores = lanedoku.score([SEVERAL, HARD, HARD], [lanedoku.enumerate(SEVERAL).solution[7], "oops", None])
    assert (scores["solved"], scores["unreadable"]) == ([1], [2])


@pytest.mark.parametrize("name", ["all.csv", "all.jsonl", "all.parquet"])
def test_read_table_has_every_column(name, tmp_path):
    columns = COLUMNS | {"quiz": [puzzle.replace(".", "0") for puzzle in PUZZLES], "code": ["007"] * 40}
    writers = {"csv": "write_csv", "jsonl": "write_ndjson", "parquet": "write_parquet"}
    getattr(pl.DataFrame(columns), writers[name[4:]])(tmp_path / name)
    for output, kind in {"arrow": pa.Table, "pandas": pd.DataFrame, "polars": pl.DataFrame, "list": dict}.items():
        table = lanedoku.read_table(tmp_path / name, output=output)
        assert (type(table), plain(table)) == (kind, columns)
    arrays = lanedoku.read_table(tmp_path / name, output="numpy")
    assert (lines(arrays["quiz"]), lines(arrays["answer"])) == (PUZZLES, SOLUTIONS)


def test_mistakes_are_named():
    with pytest.raises(ValueError, match="no column holds puzzles"):
        lanedoku.annotate({"a": ["x"], "b": ["y"]}, "status")
    with pytest.raises(ValueError, match="the columns are id, quiz"):
        lanedoku.dedup(COLUMNS, column="grid")
    with pytest.raises(ValueError, match="add up"):
        lanedoku.split(PUZZLES, {"a": 0.5})
    with pytest.raises(TypeError, match="collect"):
        lanedoku.dedup(pl.LazyFrame(COLUMNS))
    with pytest.raises(TypeError, match="treads"):
        lanedoku.dedup(PUZZLES, treads=1)


def test_augment_keeps_ordered_categories_and_the_index():
    grades = pd.Categorical(["low", "high"], ["low", "high"], ordered=True)
    frame = pd.DataFrame({"puzzle": PUZZLES[:2], "grade": grades}, pd.Index(["a", "b"], name="key"))
    pd.testing.assert_series_equal(lanedoku.augment(frame, n=2).grade, frame.grade.repeat(2))
