"""pyarrow, Polars, DuckDB, NumPy and openpyxl read what the command writes, and it reads what they write."""

import datetime
import decimal
import subprocess

import duckdb
import numpy as np
import openpyxl
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from samples import COMMAND, PUZZLES, cells, command, lines, run, solves

import lanedoku

SOLUTIONS = [*map(str, lanedoku.solve(PUZZLES).solution)]
X, Y = cells(PUZZLES), cells(SOLUTIONS)
# Each way to keep grids in one column, as a function of their texts.
GRIDS = {
    "string": pa.array,
    "large string": lambda texts: pa.array(texts, pa.large_string()),
    "view": lambda texts: pa.array(texts, pa.string_view()),
    "binary": lambda texts: pa.array(texts, pa.binary()),
    "fixed binary": lambda texts: pa.array(texts, pa.binary(81)),
    "categorical": lambda texts: pa.array(texts).dictionary_encode(),
    "list": lambda texts: pa.array(cells(texts).tolist()),
    "large list": lambda texts: pa.array(cells(texts).tolist(), pa.large_list(pa.int8())),
    "fixed list": lambda texts: pa.array(cells(texts).tolist(), pa.list_(pa.float32(), 81)),
    "null blanks": lambda texts: pa.array([[cell or None for cell in grid] for grid in cells(texts).tolist()]),
    "nested": lambda texts: pa.array(cells(texts).reshape(-1, 9, 9).tolist()),
    "fixed nested": lambda texts: pa.array(
        cells(texts).reshape(-1, 9, 9).tolist(), pa.list_(pa.list_(pa.uint8(), 9), 9)
    ),
}
OTHERS = {
    "id": pa.array(range(1000, 1040), pa.int32()),
    "weight": pa.array([0.5, None] * 20, pa.float32()),
    "seen": pa.array([True, False, None, True] * 10),
    "source": pa.array(["web"] * 20 + ['a "book", =1', None] * 10).dictionary_encode(),
    "when": pa.array([datetime.datetime(2024, 5, 6, 7, 8)] * 40, pa.timestamp("us", "Europe/Paris")),
    "day": pa.array([datetime.date(2024, 5, 6)] * 40),
    "price": pa.array([decimal.Decimal("1.25")] * 40, pa.decimal128(9, 2)),
    "tags": pa.array([["a", "b"], [], None, ["c"]] * 10),
    "meta": pa.array([{"n": 1, "by": "x"}] * 40),
}
TABLE = pa.table({**OTHERS, "quiz": PUZZLES, "answer": SOLUTIONS})
JOBS = [["annotate", "--add=clues"], ["select", "--where=id>=1010"], ["dedup"], ["augment", "-n2"], ["split"]]


def write(table, path, stream=False, compression=None):
    if path.suffix == ".parquet":
        return pq.write_table(table, path, row_group_size=7, compression=compression)
    options = pa.ipc.IpcWriteOptions(compression=compression)
    with (pa.ipc.new_stream if stream else pa.ipc.new_file)(path, table.schema, options=options) as out:
        return out.write_table(table, max_chunksize=7)


def read(path):
    table = pq.read_table(path) if path.suffix == ".parquet" else pa.ipc.open_file(path).read_all()
    table.validate(full=True)
    return table


def do(job, source, target):
    """Runs a job, and gives the rows of `source` that `target` should then have."""
    if job == ["split"]:
        run("split", "--part", f"{target.stem}=1", source, "-o", target.with_stem("{}"))
    else:
        run(*job, source, "-o", target)
    return {"select": np.arange(10, 40), "augment": np.repeat(np.arange(40), 2)}.get(job[0], np.arange(40))


@pytest.mark.parametrize("ending", ["parquet", "arrow"])
@pytest.mark.parametrize("kind", GRIDS)
def test_grids_of_every_type_are_read_and_keep_it(kind, ending, tmp_path):
    source, target = tmp_path / f"in.{ending}", tmp_path / f"out.{ending}"
    write(pa.table({"id": OTHERS["id"], "x": GRIDS[kind](PUZZLES), "y": GRIDS[kind](SOLUTIONS)}), source)
    assert command("solve", source) == SOLUTIONS
    run("augment", "-n2", source, "-o", target)
    made = read(target)
    assert made.schema.field("x").type == (pa.string() if kind == "categorical" else read(source)["x"].type)
    arrays = lanedoku.read_table(target, output="numpy")
    assert solves(arrays["x"], arrays["y"]).all()
    assert len({*lines(arrays["x"])}) == 80


@pytest.mark.parametrize("kind", ["string", "view", "categorical", "list", "nested"])
def test_a_null_puzzle_keeps_its_row(kind, tmp_path):
    column = GRIDS[kind](PUZZLES[:2])
    write(pa.table({"x": pa.concat_arrays([column, pa.nulls(1, column.type), column])}), tmp_path / "in.parquet")
    done = run("solve", tmp_path / "in.parquet", status=1)
    assert done.stdout.split() == [*SOLUTIONS[:2], "invalid", *SOLUTIONS[:2]]
    assert "in.parquet:3:" in done.stderr
    run("augment", "-n1", tmp_path / "in.parquet", "-o", tmp_path / "out.parquet", status=1)
    assert read(tmp_path / "out.parquet")["x"].is_null().to_pylist() == [False, False, True, False, False]


@pytest.mark.parametrize("dtype", [np.uint8, np.int64, np.float64, str])
def test_a_column_for_each_cell(dtype, tmp_path):
    frame = pd.DataFrame(X.astype(dtype)).add_prefix("c").assign(name="first")
    frame.to_parquet(tmp_path / "in.parquet")
    assert command("solve", tmp_path / "in.parquet") == SOLUTIONS
    run("augment", "-n1", tmp_path / "in.parquet", "-o", tmp_path / "out.parquet")
    made = pd.read_parquet(tmp_path / "out.parquet")
    assert made.dtypes.equals(frame.dtypes)
    assert lanedoku.canon(lines(made.iloc[:, :81].astype(int))) == lanedoku.canon(PUZZLES)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        *(("in.parquet", {"compression": name}) for name in ["snappy", "gzip", "brotli", "lz4", "zstd"]),
        *(("in.arrow", {"compression": name, "stream": it}) for name in [None, "lz4", "zstd"] for it in [False, True]),
    ],
)
def test_every_compression_from_a_file_or_a_pipe(name, options, tmp_path):
    write(TABLE, tmp_path / name, **options)
    path = (tmp_path / name).rename(tmp_path / "no ending")
    assert command("solve", path) == SOLUTIONS
    assert subprocess.check_output([COMMAND, "solve", "-q"], input=path.read_bytes()).decode().split() == SOLUTIONS


@pytest.mark.parametrize("name", ["in.parquet", "in.arrow"])
def test_shards_take_whole_groups(name, tmp_path):
    write(TABLE, tmp_path / name)
    shards = [command("solve", f"--shard={index}/3", tmp_path / name) for index in range(3)]
    assert ([*map(len, shards)], [line for shard in shards for line in shard]) == ([14, 14, 12], SOLUTIONS)


@pytest.mark.parametrize("job", JOBS, ids=lambda job: job[0])
@pytest.mark.parametrize("endings", ["parquet parquet", "parquet arrow", "arrow parquet", "arrow arrow"])
def test_other_columns_keep_their_names_and_types(job, endings, tmp_path):
    source, target = (tmp_path / f"{name}.{end}" for name, end in zip(["in", "out"], endings.split(), strict=True))
    write(TABLE, source)
    rows = do(job, source, target)
    made, expected = read(target), TABLE.take(rows)
    assert made.column_names[: TABLE.num_columns] == TABLE.column_names
    for name in OTHERS:
        assert (made[name].type, made[name].to_pylist()) == (expected[name].type, expected[name].to_pylist())
    assert solves(cells(made["quiz"].to_pylist()), cells(made["answer"].to_pylist())).all()


@pytest.mark.parametrize("job", JOBS, ids=lambda job: job[0])
@pytest.mark.parametrize("kind", ["parquet", "ipc"])
@pytest.mark.parametrize("puzzles", [pl.String, pl.Categorical, pl.Enum(PUZZLES)], ids=["string", "category", "enum"])
def test_polars_gets_back_what_it_wrote(job, kind, puzzles, tmp_path):
    frame = pl.DataFrame(TABLE).with_columns(
        pl.col("quiz").cast(puzzles), level=pl.Series(["low", "high"] * 20, dtype=pl.Enum(["low", "mid", "high"]))
    )
    source, target = tmp_path / "in", tmp_path / ("out.arrow" if kind == "ipc" else "out.parquet")
    getattr(frame, f"write_{kind}")(source)
    rows = do(job, source, target)
    made, others = getattr(pl, f"read_{kind}")(target), [*OTHERS, "level"]
    assert made[others].schema == frame[others].schema
    assert made[others].equals(frame[others][rows])
    assert solves(cells(made["quiz"]), cells(made["answer"])).all()


def test_polars_files_change_format(tmp_path):
    frame = pl.DataFrame(TABLE).with_columns(grid=pl.Series(X.reshape(-1, 9, 9))).drop("quiz")
    frame.write_ipc_stream(tmp_path / "in", compression="zstd")
    run("dedup", "--column=grid", tmp_path / "in", "-o", tmp_path / "out.parquet")
    assert pl.read_parquet(tmp_path / "out.parquet").equals(frame)


@pytest.mark.parametrize("job", JOBS, ids=lambda job: job[0])
@pytest.mark.parametrize("index", [pd.RangeIndex(40), pd.Index([f"p{row}" for row in range(40)], name="key")])
def test_pandas_gets_back_what_it_wrote(job, index, tmp_path):
    grades = pd.Categorical(["low", "high"] * 20, ["low", "high"], ordered=True)
    others = {"id": range(1000, 1040), "n": pd.array([100, None] * 20), "grade": grades}
    frame = pd.DataFrame({**others, "quiz": PUZZLES}, index)
    frame.to_parquet(tmp_path / "in.parquet")
    expected = frame.iloc[do(job, tmp_path / "in.parquet", tmp_path / "out.parquet")][[*others]]
    made = pd.read_parquet(tmp_path / "out.parquet")[[*others]]
    pd.testing.assert_frame_equal(made, expected if index.name else expected.reset_index(drop=True))


@pytest.mark.parametrize("kind", ["string", "categorical", "list", "nested"])
@pytest.mark.parametrize("version", ["v1", "v2"])
def test_duckdb_gets_back_what_it_wrote(kind, version, tmp_path):
    source, target, database = tmp_path / "in.parquet", tmp_path / "out.parquet", duckdb.connect()
    database.register("given", pa.table({"id": OTHERS["id"], "price": OTHERS["price"], "x": GRIDS[kind](PUZZLES)}))
    database.execute(f"copy given to '{source}' (parquet_version {version})")
    run("annotate", "--add=solution,clues,minimal,er", source, "-o", target)
    before, after = (database.read_parquet(str(path)) for path in (source, target))
    assert [*map(str, after.types)] == [*map(str, before.types), "VARCHAR", "BIGINT", "BOOLEAN", "DOUBLE"]
    assert [row[:4] for row in after.fetchall()] == [
        (*row, solution) for row, solution in zip(before.fetchall(), SOLUTIONS, strict=True)
    ]


@pytest.mark.parametrize("count", [0, 40])
def test_everyone_reads_what_solve_writes(count, tmp_path):
    write(TABLE.slice(0, count), tmp_path / "in.parquet")
    for ending in ["parquet", "arrow", "npy"]:
        run("solve", tmp_path / "in.parquet", "-o", tmp_path / f"out.{ending}")
    parquet, arrow = tmp_path / "out.parquet", tmp_path / "out.arrow"
    tables = [read(parquet), read(arrow), pl.read_parquet(parquet), pl.read_ipc(arrow), pd.read_feather(arrow)]
    for table in [*tables, duckdb.read_parquet(str(parquet)).df()]:
        assert [*map(str, table["solution"])] == SOLUTIONS[:count]
    np.testing.assert_array_equal(np.load(tmp_path / "out.npy", mmap_mode="r"), Y[:count], strict=True)


@pytest.mark.parametrize("count", [9, 131_080])
def test_everyone_reads_the_missing_answers_of_solve(count, tmp_path):
    puzzles = [PUZZLES[row % 40] if row % 7 else "." * 81 for row in range(count)]
    puzzles[-3] = "x" + PUZZLES[0]
    statuses = ["unique" if row % 7 else "multiple" for row in range(count)]
    solutions = [SOLUTIONS[row % 40] if row % 7 else None for row in range(count)]
    statuses[-3], solutions[-3] = "invalid", None
    (tmp_path / "in.txt").write_text("\n".join(puzzles))
    out = tmp_path / "out.parquet"
    run("solve", tmp_path / "in.txt", "-o", out, status=1)
    assert pq.read_metadata(out).num_row_groups == 1 + count // 131_072
    for table in [read(out), pl.read_parquet(out).to_arrow(), pa.table(duckdb.read_parquet(str(out)))]:
        assert table.select(["puzzle", "status", "solution"]).to_pydict() == {
            "puzzle": puzzles,
            "status": statuses,
            "solution": solutions,
        }


ARRAYS = {
    **{str(dtype): X.astype(dtype) for dtype in ["u1", "i1", ">i2", "u4", "i8", "f2", "f4", ">f8"]},
    "squares": X.reshape(-1, 9, 9),
    "channel": X.reshape(-1, 1, 9, 9),
    "fortran": np.asfortranarray(X.astype(np.int32)),
    "fortran squares": np.asfortranarray(X.reshape(-1, 9, 9)),
    "unicode": np.array(PUZZLES),
    "bytes": np.array(PUZZLES, "S"),
}
PAIRS = {
    "cells": np.stack([X, Y], axis=1),
    "fortran": np.asfortranarray(np.stack([X, Y], axis=1).reshape(-1, 2, 9, 9).astype(float)),
    "strings": np.array([PUZZLES, SOLUTIONS]).T,
}


@pytest.mark.parametrize("name", ARRAYS)
def test_arrays(name, tmp_path):
    np.save(tmp_path / "in.npy", ARRAYS[name])
    run("solve", tmp_path / "in.npy", "-o", tmp_path / "out.npy")
    np.testing.assert_array_equal(np.load(tmp_path / "out.npy"), Y, strict=True)


@pytest.mark.parametrize("name", PAIRS)
def test_pairs_have_stored_solutions(name, tmp_path):
    pairs = PAIRS[name].copy(order="A")
    pairs[4, 1] = pairs[5, 1]
    np.save(tmp_path / "in.npy", pairs)
    assert "39 of 40" in run("validate", tmp_path / "in.npy", status=1).stdout


def test_sixteen_small_grids_are_not_one_large_one(tmp_path):
    run("generate", "-n16", "--box=2x2", "--seed=1", "-o", tmp_path / "small.npy")
    assert (
        command("solve", tmp_path / "small.npy") == lanedoku.solve(lanedoku.generate(16, box=(2, 2), seed=1)).solution
    )
    np.save(tmp_path / "large.npy", (np.arange(16)[:, None] * 4 + np.arange(16)[:, None] // 4 + np.arange(16)) % 16 + 1)
    assert [*map(len, command("solve", tmp_path / "large.npy"))] == [256]


@pytest.mark.parametrize("name", ["in.npy", "in.parquet"])
def test_cells_plus_one(name, tmp_path):
    np.save(tmp_path / "in.npy", X + 1)
    write(pa.table({"inputs": (X + 1).tolist(), "labels": (Y + 1).tolist()}), tmp_path / "in.parquet")
    assert "--offset 1" in run("solve", tmp_path / name, status=2).stderr
    assert command("solve", "--offset=1", tmp_path / name) == SOLUTIONS
    assert lanedoku.read(tmp_path / name, offset=1).puzzle == PUZZLES
    with pytest.raises(ValueError, match="offset=1"):
        lanedoku.read(tmp_path / name)


@pytest.mark.parametrize("array", [np.array(PUZZLES, object), X[:, :80], X > 0], ids=["objects", "shape", "booleans"])
def test_an_array_without_puzzles_is_refused(array, tmp_path):
    np.save(tmp_path / "in.npy", array)
    assert "in.npy: " in run("solve", tmp_path / "in.npy", status=2).stderr


@pytest.mark.parametrize("name", ["in.parquet", "in.arrow", "stream.arrow", "in.npy", "in.xlsx"])
def test_a_truncated_file_is_refused(name, tmp_path):
    path = tmp_path / name
    if name == "in.npy":
        np.save(path, X)
    elif name == "in.xlsx":
        save_workbook(path, puzzles=[[puzzle] for puzzle in PUZZLES])
    else:
        write(TABLE, path, stream=name.startswith("stream"))
    path.write_bytes(path.read_bytes()[:-100])
    done = run("solve", path, status=2)
    assert (name in done.stderr, "panicked" in done.stderr) == (True, False)


def save_workbook(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def test_a_workbook_keeps_its_columns(tmp_path):
    rows = [["id", "quiz", "note"], *([index, puzzle, 'a, "b"'] for index, puzzle in enumerate(PUZZLES))]
    path = save_workbook(tmp_path / "in.xlsx", about=[["Made by hand"]], empty=[], data=rows, more=[[PUZZLES[0]]])
    assert command("solve", "--sheet=data", path) == SOLUTIONS
    with pytest.raises(ValueError, match='sheet="more"'):
        lanedoku.read_table(path)
    table = lanedoku.read_table(path, sheet="data", output="list")
    assert table == {"id": [*range(40)], "quiz": PUZZLES, "note": ['a, "b"'] * 40}


def test_a_workbook_with_a_grid_of_cells(tmp_path):
    grid = [[None, *(cell or None for cell in row)] for row in X[0].reshape(9, 9).tolist()]
    assert command("solve", save_workbook(tmp_path / "in.xlsx", grid=[[], *grid])) == SOLUTIONS[:1]


def test_a_puzzle_that_became_a_number_gets_the_message_of_csv(tmp_path):
    number = float(PUZZLES[1].replace(".", "0"))
    rows = [["id", "quiz"], [1, PUZZLES[0]], [2, number]]
    (tmp_path / "in.csv").write_text(f"id,quiz\n1,{PUZZLES[0]}\n2,{number:.5E}\n")
    theirs = run("solve", tmp_path / "in.csv", status=1)
    ours = run("solve", save_workbook(tmp_path / "in.xlsx", data=rows), status=1)
    assert "spreadsheet" in theirs.stderr
    assert (ours.stdout, ours.stderr) == (theirs.stdout, theirs.stderr.replace("in.csv", "in.xlsx"))


def test_ordered_categories_compare_in_their_order(tmp_path):
    levels = pd.Categorical(["high", "low", "mid", "mid"] * 10, ["low", "mid", "high"], ordered=True)
    pd.DataFrame({"puzzle": PUZZLES, "level": levels}).to_parquet(tmp_path / "a.parquet")
    run("select", "--where=level>=mid", tmp_path / "a.parquet", "-o", tmp_path / "b.parquet")
    assert list(pd.read_parquet(tmp_path / "b.parquet").level) == ["high", "mid", "mid"] * 10


def test_an_archive_keeps_its_other_arrays_as_numbers(tmp_path):
    others = {"mask": X > 0, "weights": np.linspace(0, 1, 120).reshape(40, 3)}
    np.savez(tmp_path / "a.npz", puzzle=X, **others)
    run("convert", tmp_path / "a.npz", "-o", tmp_path / "b.npz")
    for name, array in others.items():
        written = np.load(tmp_path / "b.npz")[name]
        assert written.dtype == array.dtype
        assert np.array_equal(written, array)
