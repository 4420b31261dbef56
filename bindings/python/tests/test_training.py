"""Building a set, and scoring what models write."""

import csv
import json
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from samples import EASY, HARD, PUZZLES, SEVERAL, SOLUTION, cells, command

import lanedoku

REPLIES = [json.loads(line) for line in Path(__file__).with_name("replies.jsonl").read_text().splitlines()]
ARE_RIGHT = [True] * 15 + [False] * 5


@pytest.mark.parametrize("kind", [list, pa.array, pd.Series, pl.Series, np.array])
def test_replies_in_prose(kind):
    puzzles, replies = (kind([row[name] for row in REPLIES]) for name in ("puzzle", "response"))
    solved = lanedoku.score_replies(puzzles, replies).solved
    assert type(solved) is type(kind([True]))
    assert np.asarray(solved).tolist() == ARE_RIGHT


def test_one_reply_or_many_to_one_puzzle():
    right, wrong = f"So the answer is\n```\n{SOLUTION}\n```", f"It is 1{SOLUTION[1:]}."
    assert lanedoku.score_replies(HARD, right) == (True, 60, 60, 0, False)
    assert lanedoku.score_replies(HARD, wrong) == (False, 60, 60, 1, False)
    assert lanedoku.score_replies(HARD, [wrong, None, right, "é"]).solved == [False, False, True, False]
    chat = [{"role": "user", "content": HARD}, {"role": "assistant", "content": right}]
    assert lanedoku.score_replies(HARD, chat).solved is True
    assert lanedoku.score_replies([HARD, EASY], [chat, chat]).solved == [True, False]
    assert lanedoku.score_replies(SEVERAL, lanedoku.enumerate(SEVERAL).solution).solved == [True] * 32
    with pytest.raises(ValueError, match="2 puzzles, but 1"):
        lanedoku.score_replies([HARD, EASY], [right])
    with pytest.raises(ValueError, match="index 1"):
        lanedoku.score_replies([HARD, "oops"], [right, right])


def test_a_report_has_each_rows_score():
    frame = pd.DataFrame(REPLIES, range(100, 120))
    report = lanedoku.score(frame, report=True)
    assert (report.solved.tolist(), report.index.equals(frame.index)) == (ARE_RIGHT, True)
    assert [*report] == [*frame, "predicted", *lanedoku.Marks._fields]
    assert lanedoku.score(frame[["puzzle"]], frame).solved.tolist() == [15]


def test_the_key_is_never_taken_for_the_prediction():
    with pytest.raises(ValueError, match="prediction"):
        lanedoku.score({"puzzle": [HARD], "solution": [SOLUTION]})


def test_several_grades_with_their_solutions():
    table = lanedoku.generate_table(3, grade=["easy", "medium"], seed=2, output="pandas")
    assert table.grade.tolist() == ["easy"] * 3 + ["medium"] * 3
    assert table.puzzle.tolist() == lanedoku.generate(3, grade="easy,medium", seed=2)
    arrays = lanedoku.generate_table(3, grade="easy,medium", seed=2, output="numpy")
    assert np.array_equal(arrays["solution"], lanedoku.solve(arrays["puzzle"]).solution)
    assert np.array_equal(arrays["solution"], cells(table.solution))


def test_samples_by_stratum_the_highest_and_counts():
    table = {"puzzle": PUZZLES, "side": ["a", "b"] * 20, "n": [*range(40)]}
    assert sorted(lanedoku.select(table, sample=3, by="side")["side"]) == ["a"] * 3 + ["b"] * 3
    assert lanedoku.select(table, "n=10..19 and side=a", top=2, by="n")["n"] == [18, 16]
    parts = lanedoku.split(PUZZLES, {"test": 7, "train": "rest"})
    assert [*map(len, parts.values())] == [7, 33]


@pytest.mark.parametrize("kind", [list, cells, pa.array, pd.Series, pl.Series])
def test_steps_are_a_list(kind):
    [steps] = lanedoku.annotate(kind([EASY]), "steps")["steps"]
    assert [*map(str, steps)] == [step.text for step in lanedoku.explain(EASY, path=True).steps]


def test_bounds_are_not_taken_for_values():
    assert lanedoku.annotate([EASY, HARD], "er", max=4)["er"] == [2.0, np.inf]
    assert lanedoku.annotate([EASY, SEVERAL], "solutions", limit=5)["solutions"] == [1, "5+"]
    assert lanedoku.annotate(pa.array([EASY, SEVERAL]), "solutions", limit=5)["solutions"].to_pylist() == [1, None]
    assert lanedoku.count([EASY, SEVERAL], 5).capped == [False, True]


def test_stats():
    puzzles = [*PUZZLES, PUZZLES[0], PUZZLES[1][::-1], SEVERAL, "oops"]
    found = lanedoku.stats(puzzles)
    assert (found["records"], found["repeats"], found["equivalents"]) == (44, 1, 1)
    theirs = json.loads("".join(command("stats", "--format=json", text="\n".join(puzzles))))
    assert all(found[name] == theirs[name] for name in ("status", "clues", "grade"))
    assert ("equivalent" in str(found).lower(), "<svg" in found.html) == (True, True)


def test_a_leak_fails_and_a_comparison_does_not():
    assert not lanedoku.validate(PUZZLES[:5], against=lanedoku.augment(PUZZLES[4:]))
    compared = lanedoku.validate(PUZZLES[:5], compare=PUZZLES[4:])
    assert (compared.passed, compared.overlap[:3]) == (True, (1, 4, 35))


def test_a_field_inside_a_struct():
    table = pa.table({"meta": [{"quiz": HARD, "other": EASY}]})
    assert lanedoku.annotate(table, "solution", column="meta.quiz")["solution"].to_pylist() == [SOLUTION]


def test_a_masked_cell_is_blank():
    puzzle = np.ma.array(cells([SOLUTION]), mask=cells([HARD]) == 0)
    for given in [puzzle, [*puzzle], {"puzzle": puzzle}]:
        assert [*lanedoku.annotate(given, "clues")["clues"]] == [21]
    assert lanedoku.canon(puzzle, output="list").form == [lanedoku.canon(HARD).form]


def test_text_that_only_looks_like_a_number_stays_text(tmp_path):
    columns = {"puzzle": HARD, "phone": "+4412345", "code": "007", "long": "1" * 25, "gene": "1E5", "n": "-3"}
    with (tmp_path / "set.csv").open("w", newline="") as file:
        csv.writer(file).writerows([columns, columns.values()])
    assert lanedoku.read_table(tmp_path / "set.csv").to_pylist() == [columns | {"n": -3}]


def test_what_the_system_refuses_is_an_os_error(tmp_path):
    with pytest.raises(IsADirectoryError):
        lanedoku.read_table(tmp_path)
    with pytest.raises(FileNotFoundError) as caught:
        lanedoku.read_table(tmp_path / "absent.csv")
    assert caught.value.filename == str(tmp_path / "absent.csv")
    with pytest.raises(FileNotFoundError):
        lanedoku.close_in_file(HARD, tmp_path / "absent" / "found.txt")
