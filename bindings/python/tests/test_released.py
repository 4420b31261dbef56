"""The package keeps the promise of docs/compatibility.md."""

import inspect
import math
from pathlib import Path

import numpy as np
import pyarrow as pa
import pytest
from samples import CLASH, EASY, HARD, SEVERAL, SMALL, SOLUTION

import lanedoku
from lanedoku import Grid, Status

RELEASED = Path(__file__).parents[3] / "tests/released"
REQUIRED = inspect.Parameter.empty
# For each function: the parameters that can be given by position, then the keywords, with their defaults.
SIGNATURES: dict[str, tuple[dict[str, object], dict[str, object]]] = {
    "solve": ({"puzzles": REQUIRED}, {"first": False, "max_guesses": None, "threads": None}),
    "count": ({"puzzles": REQUIRED, "limit": None}, {"max_guesses": None, "threads": None}),
    "canon": ({"puzzles": REQUIRED}, {"threads": None}),
    "rate": ({"puzzles": REQUIRED}, {"threads": None}),
    "explain": ({"puzzles": REQUIRED}, {"max_guesses": None, "threads": None}),
    "generate": (
        {"n": None},
        {"output": "list", "seed": 0, "box": (3, 3)}
        | dict.fromkeys(["symmetry", "clues", "rating", "max_attempts", "threads"]),
    ),
    "read": ({"path": REQUIRED}, {"output": "list", "column": None, "shard": None}),
}
# Callers unpack these, so a further field would break them.
FIELDS = {
    "Solved": ("solution", "status"),
    "Counted": ("solutions", "status"),
    "Canon": ("form", "status"),
    "Rated": ("rating", "technique", "status"),
    "Explained": ("steps", "status"),
    "Records": ("puzzle", "line"),
    "Step": ("kind", "technique", "text", "depth", "row", "column", "digit"),
}


def lines(name: str) -> list[str]:
    return (RELEASED / name).read_text().splitlines()


def test_names_are_exported() -> None:
    assert {*SIGNATURES, *FIELDS, "Grid", "Status"} <= set(lanedoku.__all__)
    assert isinstance(lanedoku.__version__, str)


@pytest.mark.parametrize("name", SIGNATURES)
def test_functions_keep_their_parameters(name: str) -> None:
    positional, keywords = SIGNATURES[name]
    parameters = inspect.signature(getattr(lanedoku, name)).parameters
    leading = [(each.name, each.kind) for each in parameters.values()][: len(positional)]
    assert leading == [(key, inspect.Parameter.POSITIONAL_OR_KEYWORD) for key in positional]
    assert {key: parameters[key].default for key in positional | keywords} == positional | keywords
    added = [each for key, each in parameters.items() if key not in positional | keywords]
    assert all(each.default is not REQUIRED for each in added)


@pytest.mark.parametrize("name", FIELDS)
def test_results_keep_their_fields(name: str) -> None:
    result = getattr(lanedoku, name)
    assert issubclass(result, tuple)
    assert result._fields == FIELDS[name]


def test_statuses_keep_their_numbers() -> None:
    words = ["unique", "multiple", "solved", "unsolvable", "invalid", "undecided", "ok"]
    assert [(Status[word.upper()], str(Status[word.upper()])) for word in words] == list(enumerate(words))


def test_answers() -> None:
    assert lanedoku.solve(HARD) == (SOLUTION, Status.UNIQUE)
    assert lanedoku.solve(HARD, first=True) == (SOLUTION, Status.SOLVED)
    assert lanedoku.solve(HARD, max_guesses=0) == (None, Status.UNDECIDED)
    statuses = [Status.MULTIPLE, Status.UNSOLVABLE, Status.INVALID]
    assert lanedoku.solve([SEVERAL, CLASH, "oops"]) == ([None] * 3, statuses)
    assert lanedoku.count([SEVERAL, CLASH, "oops"]) == ([32, 0, None], statuses)
    assert lanedoku.count(SEVERAL, 5) == (5, Status.MULTIPLE)
    assert lanedoku.canon(lines("given/faulty.txt")[0]) == (lines("written/canon.txt")[0], Status.OK)
    assert lanedoku.rate([EASY, HARD]) == ([2.0, math.inf], ["direct hidden pair", None], [Status.UNIQUE] * 2)
    assert Grid(SOLUTION, givens=HARD).svg().startswith("<svg")
    with pytest.raises(ValueError, match=r"\w"):
        lanedoku.solve("oops")


def test_steps() -> None:
    text = "r1c4 = 4: the last open cell in row 1 (last cell)"
    assert lanedoku.explain("123.............").steps[0] == ("deduction", "last cell", text, 0, 1, 4, 4)
    assert "guess" in {step.kind for step in lanedoku.explain(lines("given/mixed.txt")[4]).steps}
    assert pa.array([SMALL]).type == lanedoku.solve(pa.array([SMALL])).solution.type
    assert lanedoku.explain(pa.array([SMALL])).steps.type.value_type.names[:7] == list(FIELDS["Step"])
    columns = lanedoku.explain(lanedoku.generate(1, output="numpy")).steps
    assert list(columns)[:8] == ["puzzle", *FIELDS["Step"]]


def test_arrays_keep_their_shape_and_type() -> None:
    puzzles = lanedoku.generate(2, output="numpy")
    assert (puzzles.shape, puzzles.dtype) == ((2, 81), np.uint8)
    solution, status = lanedoku.solve(puzzles.reshape(2, 9, 9).astype(np.int64))
    assert (solution.shape, solution.dtype, status.dtype, status.tolist()) == ((2, 9, 9), np.int64, np.uint8, [0, 0])


def test_a_seed_gives_the_same_puzzles() -> None:
    assert lanedoku.generate() == lines("written/generate.txt")[0]
    assert lanedoku.generate(3) == lines("written/generate.txt")
    assert lanedoku.generate(2, symmetry="rotate180") == lines("written/generate-rotate180.txt")
    assert lanedoku.generate(2, seed=1, clues=(22, 23)) == lines("written/generate-clues.txt")
    assert lanedoku.generate(2, seed=3, rating=">4.4") == lines("written/generate-unrated.txt")
    assert lanedoku.generate(2, seed=4, box=(2, 3)) == lines("written/generate-box.txt")


@pytest.mark.parametrize(("name", "first"), [("convert.txt.zst", 1), ("convert.jsonl", 1), ("solve.csv", 2)])
def test_files_of_the_release_are_read(name: str, first: int) -> None:
    assert lanedoku.read(RELEASED / "written" / name) == (lines("given/unique.txt"), [first, first + 1, first + 2])
