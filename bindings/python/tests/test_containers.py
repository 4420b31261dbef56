"""The functions that answer each puzzle, on what users of pandas, Polars and NumPy have at hand."""

import io
import pickle

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from samples import CLASH, EASY, HARD, PUZZLES, SEVERAL, SMALL, SOLUTION, cells, command, lines, run

import lanedoku
from lanedoku import Status

MIXED = [HARD, None, SEVERAL, CLASH]
STATUSES = ["unique", "invalid", "multiple", "unsolvable"]
JIGSAW = "1111223322334444"


def test_a_pandas_result_lines_up_with_the_frame():
    frame = pd.DataFrame({"question": MIXED}, index=[7, 7, 3, 1])
    result = lanedoku.solve(frame.question)
    assert frame[result.status == "unique"].question.tolist() == [HARD]
    assert frame.assign(**result._asdict()).solution.fillna("").tolist() == [SOLUTION, "", "", ""]
    assert lanedoku.count(frame.question).solutions.tolist() == [1, pd.NA, 32, 0]
    assert isinstance(lanedoku.solve(pl.Series(MIXED)).status, pl.Series)


@pytest.mark.parametrize("name", ["solve", "count", "canon", "rate", "explain"])
@pytest.mark.parametrize(("output", "kind"), [("pandas", pd.Series), ("polars", pl.Series), ("arrow", pa.Array)])
def test_every_function_has_every_output(name, output, kind):
    function, texts = getattr(lanedoku, name), [EASY, None, CLASH]
    result = function(texts, output=output)
    assert all(isinstance(column, kind) and len(column) == 3 for column in result)
    assert [*map(str, result.status)] == [*map(str, function(texts).status)]


@pytest.mark.parametrize(
    "column",
    [
        pd.Series(MIXED).values,
        pd.Series(MIXED).unique(),
        pd.Series(MIXED).tolist(),
        pd.Series(MIXED, dtype="string").tolist(),
        pd.Series(MIXED).to_numpy(),
        pd.Series(MIXED, dtype=object),
        pd.Series(MIXED, dtype="category"),
        pd.Series(MIXED, dtype="category").values,
        pd.Index(MIXED),
        pl.Series(MIXED),
        pl.Series(MIXED, dtype=pl.Categorical),
        pl.Series(MIXED, dtype=pl.Enum([CLASH, SEVERAL, HARD])),
    ],
    ids=lambda column: type(column).__name__,
)
def test_columns_of_strings(column):
    assert lanedoku.solve(column, output="list") == lanedoku.solve(MIXED)
    assert [str(Status(it) if isinstance(it, np.uint8) else it) for it in lanedoku.solve(column).status] == STATUSES


@pytest.mark.parametrize("shape", [(81,), (9, 9)])
def test_columns_of_cells(shape):
    puzzle, solution = (cells([text]).reshape(shape) for text in (HARD, SOLUTION))
    columns = [pa.array, pl.Series, pd.Series]
    for column in [*(make([puzzle.tolist(), None]) for make in columns), pd.Series([puzzle, None])]:
        assert type(lanedoku.solve(column).solution) is type(column)
        found = lanedoku.solve(column).solution
        assert (found.to_arrow() if isinstance(found, pl.Series) else pa.array(found)).to_pylist() == [
            solution.tolist(),
            None,
        ]
    assert lanedoku.solve(pl.Series(puzzle[None]), output="list").solution == [SOLUTION]


@pytest.mark.parametrize("shape", [(81,), (9, 9)])
def test_one_grid_comes_back_as_it_was_given(shape):
    puzzle, solution = (cells([text]).reshape(shape).astype(np.int16) for text in (HARD, SOLUTION))
    assert lanedoku.solve(puzzle.tolist()) == (solution.tolist(), Status.UNIQUE)
    assert lanedoku.solve(np.where(puzzle == 0, None, puzzle).tolist()).solution == solution.tolist()
    assert lanedoku.solve([puzzle.tolist()] * 2).solution == [solution.tolist()] * 2
    np.testing.assert_array_equal(lanedoku.solve(puzzle).solution, solution, strict=True)
    with pytest.raises(ValueError, match="r1c1"):
        lanedoku.solve(puzzle + 10)


def test_whatever_becomes_an_array_is_one():
    class Tensor:
        ndim = 2

        def __array__(self, dtype=None, copy=None):
            return cells([HARD])

    assert lines(lanedoku.solve(Tensor()).solution) == [SOLUTION]


def test_grids_become_arrays():
    np.testing.assert_array_equal(lanedoku.cells(pl.Series([HARD, CLASH])), cells([HARD, CLASH]), strict=True)
    with pytest.raises(ValueError, match="index 1"):
        lanedoku.cells([HARD, None])


def test_cells_plus_one():
    assert lines(lanedoku.solve(cells([HARD]) + 1, offset=1).solution - 1) == [SOLUTION]


def test_other_shapes():
    tall = lanedoku.generate(3, box=(3, 2), seed=1)
    assert lanedoku.solve(tall, box=(3, 2)).solution == command("solve", "--box=3x2", text="\n".join(tall))
    assert lanedoku.solve(tall, box=(3, 2), output="numpy").solution.shape == (3, 36)
    regions = JIGSAW
    jigsaws = lanedoku.generate(2, regions=regions, seed=1)
    expected = command("solve", f"--regions={regions}", text="\n".join(jigsaws))
    assert lanedoku.solve(jigsaws, regions=regions).solution == expected
    each = lanedoku.solve([jigsaws[0], SMALL], regions=[regions, "1122112233443344"])
    assert each.solution == [expected[0], lanedoku.solve(SMALL).solution]


def test_sixteen_small_grids_are_not_one_large_one():
    small = lanedoku.generate(16, box=(2, 2), seed=1, output="numpy")
    assert lanedoku.solve(small).status.tolist() == [Status.UNIQUE] * 16
    large = (np.arange(16)[:, None] * 4 + np.arange(16)[:, None] // 4 + np.arange(16)) % 16 + 1
    assert lanedoku.solve(large).status is Status.UNIQUE


@pytest.mark.parametrize("kind", [None, float, object])
def test_a_column_read_as_numbers_names_the_remedy(kind):
    frame = pd.read_csv(io.StringIO(f"id,quiz\n1,{HARD.replace('.', '0')}\n"), dtype={"quiz": float})
    column = frame.quiz if kind is None else frame.quiz.map(int).astype(kind)
    for puzzles in [column, column.tolist(), column.to_numpy()]:
        with pytest.raises((TypeError, ValueError), match="dtype=str"):
            lanedoku.solve(puzzles)
    with pytest.raises(TypeError, match="dtype=str"):
        lanedoku.annotate(frame.assign(quiz=column), "status")


def test_a_table_is_no_column():
    with pytest.raises(TypeError, match="annotate"):
        lanedoku.solve(pd.DataFrame({"puzzle": [HARD]}))


def test_a_bad_row_tells_why():
    sound, short, clash, several = lanedoku.why([HARD, HARD[1:], CLASH, SEVERAL])
    assert sound is None
    assert "80" in short
    assert "r1c1" in clash
    assert "solution" in several
    assert lanedoku.why(pd.Series([HARD, "x"], [5, 6]), output="pandas").dropna().index.tolist() == [6]


def test_generate_takes_bounds_and_a_new_seed():
    assert all(1.0 <= rating <= 2.0 for rating in lanedoku.rate(lanedoku.generate(5, rating=(1.0, 2.0), seed=1)).rating)
    assert lanedoku.generate(2, rating=(2.6, None), seed=1) == command("generate", "-n2", "--seed=1", "--rating=2.6..")
    assert lanedoku.generate() != lanedoku.generate() == lanedoku.generate(seed=lanedoku.last_seed())
    assert (
        lanedoku.generate(2, output="pandas", seed=1).tolist()
        == lanedoku.generate(2, output="polars", seed=1).to_list()
    )
    assert lanedoku.generate(2, grade="easy", seed=1) == command("generate", "-n2", "--seed=1", "--grade=easy")
    assert lanedoku.generate(clues=40, minimal=False, seed=1).count(".") == 41
    assert [cell == "." for cell in lanedoku.generate(pattern="xx..xx....xx..xx", seed=1)] == [
        c == "." for c in "xx..xx....xx..xx"
    ]


def test_steps_carry_their_eliminations():
    puzzle = lanedoku.generate(rating=2.6, seed=1)
    solution, steps = lanedoku.solve(puzzle).solution, pickle.loads(pickle.dumps(lanedoku.explain(puzzle).steps))
    removed = [candidate for step in steps for candidate in step.eliminations]
    assert removed
    assert all(solution[9 * row + column - 10] != str(digit) for row, column, digit in removed)
    assert max(step.rating or 0 for step in steps) == 2.6
    table = lanedoku.explain(pa.array([puzzle]), details=True).steps[0].as_py()
    assert [tuple(each.values()) for step in table for each in step["eliminations"]] == removed
    columns = lanedoku.explain(cells([puzzle]), details=True).steps
    assert [each for some in columns["eliminations"] for each in some] == removed


def test_the_path_has_no_failed_cases():
    whole, path = (lanedoku.explain(HARD, path=path).steps for path in (False, True))
    assert len(path) < len(whole) / 5
    assert all(SOLUTION[9 * step.row + step.column - 10] == str(step.digit) for step in path if step.digit)
    assert sum(step.digit > 0 for step in lanedoku.explain(EASY, next=True).steps) == 1


def test_counts_beyond_64_bits():
    sparse = "123456789" + "." * 72
    total = lanedoku.count("." * 81).solutions
    assert total == 6670903752021072936960 == lanedoku.count(sparse).solutions * 362880
    with pytest.raises(OverflowError, match="wide"):
        lanedoku.count(np.zeros((1, 81), int))
    assert lanedoku.count(pa.array(["." * 81]), wide=True).solutions.to_pylist() == [total]


def test_estimate():
    found = lanedoku.estimate("." * 16, 2000)
    assert found.low < 288 * 1.1
    assert found.high > 288 / 1.1


def test_enumerate():
    solutions, sources = lanedoku.enumerate([SEVERAL, CLASH, HARD])
    assert sorted(solutions[:32]) == sorted(command("enumerate", SEVERAL))
    assert (solutions[32:], sources) == ([SOLUTION], [0] * 32 + [2])
    assert lanedoku.enumerate(cells([SEVERAL]).reshape(1, 9, 9), 5).solution.shape == (5, 9, 9)
    assert lanedoku.enumerate(pd.Series([HARD, SEVERAL]), 2).source.tolist() == [0, 1, 1]
    assert len(lanedoku.enumerate("." * 16).solution) == 288
    with pytest.raises(ValueError, match="index 1"):
        lanedoku.enumerate([HARD, "oops"])


def test_the_hunters_searches_equal_the_commands(tmp_path):
    puzzle = PUZZLES[0]
    assert lanedoku.neighbours(puzzle).value == command("neighbours", "--remove=1", "--add=1", puzzle)
    assert lanedoku.minimize([SOLUTION], seed=3).value == command("minimize", "--seed=3", SOLUTION)
    sets = [" ".join(f"r{row}c{column}" for row, column in found) for found in lanedoku.unavoidable(HARD, 6).value]
    assert sets == command("unavoidable", "--max-size=6", HARD)
    with pytest.warns(UserWarning, match="index 0"):
        assert lanedoku.minimize([CLASH, HARD]) == ([HARD], [1])
    assert ("remove", 1, 2, 8) in lanedoku.repairs(CLASH)


def test_pictures(tmp_path):
    looks = {"subtitle": "Two", "paper": "a5", "draw_symbols": "letters"}
    lanedoku.book(PUZZLES[:2], tmp_path / "ours.pdf", solutions=True, sections=True, black=True, **looks)
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in looks.items()]
    run("render", *PUZZLES[:2], "--solutions", "--sections", "--black", *flags, "-o", tmp_path / "theirs.pdf")
    assert (tmp_path / "ours.pdf").read_bytes() == (tmp_path / "theirs.pdf").read_bytes()
    assert lanedoku.Grid(HARD).png().startswith(b"\x89PNG")
    assert lanedoku.render(HARD, "grid", solved=True).splitlines() == command(
        "render", "--format=grid", "--solved", HARD
    )
    with pytest.warns(UserWarning, match="index 0"):
        assert lanedoku.render(["oops", HARD], "png") == [None, lanedoku.Grid(HARD).png()]
