import doctest
import math
import pickle
import re
import shutil
from xml.etree import ElementTree

import numpy as np
import pyarrow as pa
import pytest
from samples import CLASH, EASY, HARD, ROOT, SEVERAL, SMALL, SOLUTION, cells, command

import lanedoku
from lanedoku import Grid, Status

FROM_ZERO = str.maketrans("123456789", "012345678")
FUNCTIONS = [lanedoku.solve, lanedoku.count, lanedoku.canon, lanedoku.rate, lanedoku.explain]
MIXED = [HARD, "nonsense", SEVERAL, None, CLASH, SMALL]
STATUSES = ["unique", "invalid", "multiple", "invalid", "unsolvable", "unique"]
SOLUTIONS = [SOLUTION, None, None, None, None, "1243342143122134"]


def test_one_string():
    assert lanedoku.solve(HARD) == (SOLUTION, Status.UNIQUE)
    assert lanedoku.solve("\n".join(HARD[i : i + 9] for i in range(0, 81, 9))).solution == SOLUTION
    assert lanedoku.solve(SEVERAL) == (None, Status.MULTIPLE)
    assert lanedoku.count(SEVERAL) == (32, Status.MULTIPLE)
    assert lanedoku.count(SEVERAL, 5).solutions == 5
    assert lanedoku.canon("7.3" + "." * 78) == ("." * 79 + "12", Status.OK)
    assert lanedoku.rate(EASY) == (2.0, "direct hidden pair", Status.UNIQUE)
    assert lanedoku.rate(HARD, max=4.4) == (math.inf, None, Status.UNIQUE)
    assert lanedoku.rate(CLASH) == (None, None, Status.UNSOLVABLE)


def test_zeros_mean_what_they_do_to_the_command():
    without_nines = SOLUTION.replace("9", "0")
    texts = [HARD.replace(".", "0"), without_nines, "0" + without_nines[1:], "0" * 81]
    for text, solution, status in zip(texts, *lanedoku.solve(texts), strict=True):
        assert [solution or str(status)] == command("solve", text=text)
    with pytest.raises(ValueError, match="alphabet"):
        lanedoku.solve(SOLUTION[:80].translate(FROM_ZERO) + ".")


def test_first_and_guess_budget():
    solution, status = lanedoku.solve(SEVERAL, first=True)
    assert status is Status.SOLVED
    assert all(given in (".", digit) for given, digit in zip(SEVERAL, solution, strict=True))
    assert lanedoku.count(solution).solutions == 1
    assert lanedoku.solve(HARD, max_guesses=0) == lanedoku.count(HARD, max_guesses=0) == (None, Status.UNDECIDED)
    assert lanedoku.explain(HARD, max_guesses=0).status is Status.UNDECIDED


@pytest.mark.parametrize("function", FUNCTIONS)
def test_a_bad_string_says_why_and_a_bad_row_gets_a_status(function):
    bad = [HARD[1:], "", "\ud800" * 81, f"{HARD}\n{HARD}"]
    for text, reason in zip(bad, ["80", "empty", "Unicode", "second puzzle"], strict=True):
        with pytest.raises(ValueError, match=reason):
            function(text)
    *refused, good = function([*bad, EASY]).status
    assert (refused, good) == ([Status.INVALID] * 4, function(EASY).status)


def test_other_sizes_have_forms_and_ratings():
    assert lanedoku.canon([SMALL, SMALL[::-1]]).form == command("canon", SMALL) * 2
    assert ["{}\t{}".format(*lanedoku.rate(SMALL))] == command("rate", SMALL)


@pytest.mark.parametrize("kind", [list, tuple])
def test_sequences(kind):
    solutions, statuses = lanedoku.solve(kind(MIXED))
    assert (solutions, [str(status) for status in statuses]) == (SOLUTIONS, STATUSES)
    assert lanedoku.count(kind(MIXED)).solutions == [1, None, 32, None, 0, 1]


def test_an_array_of_strings():
    solutions, statuses = lanedoku.solve(np.array(MIXED, object))
    assert solutions.tolist() == [solution or "" for solution in SOLUTIONS]
    assert [str(Status(code)) for code in statuses] == STATUSES


@pytest.mark.parametrize("dtype", [np.uint8, np.int8, np.int64, ">u2", np.float32])
@pytest.mark.parametrize("shape", [(-1, 81), (-1, 9, 9)])
def test_arrays_keep_their_shape_and_type(dtype, shape):
    puzzles = cells([HARD, SEVERAL, CLASH, HARD]).astype(dtype).reshape(shape)
    puzzles[3].flat[5] = 10
    before = puzzles.copy()
    solutions, statuses = lanedoku.solve(puzzles)
    assert (solutions.shape, solutions.dtype) == (puzzles.shape, puzzles.dtype)
    assert np.array_equal(solutions.reshape(-1, 81), cells([SOLUTION] + ["." * 81] * 3))
    assert statuses.tolist() == [Status.UNIQUE, Status.MULTIPLE, Status.UNSOLVABLE, Status.INVALID]
    assert lanedoku.count(puzzles).solutions.tolist() == [1, 32, 0, 0]
    assert lanedoku.canon(puzzles).status.tolist() == [Status.OK] * 3 + [Status.INVALID]
    assert np.array_equal(puzzles, before)


@pytest.mark.parametrize("cell", [264, -248, 8.5, math.nan, math.inf])
def test_a_cell_is_never_rounded_or_wrapped_into_a_digit(cell):
    puzzles = np.array([[cell, *cells([HARD])[0, 1:].tolist()]])
    assert [function(puzzles).status[0] for function in FUNCTIONS] == [Status.INVALID] * 5


def test_strided_and_read_only_arrays():
    puzzles = cells([HARD, CLASH, HARD]).reshape(-1, 9, 9)
    puzzles.flags.writeable = False
    solved = cells([SOLUTION] * 2).reshape(-1, 9, 9)
    assert np.array_equal(lanedoku.solve(puzzles[::2].transpose(0, 2, 1)).solution, solved.transpose(0, 2, 1))
    assert np.array_equal(lanedoku.solve(puzzles[2:]).solution, solved[1:])


@pytest.mark.parametrize("function", FUNCTIONS)
def test_wrong_containers_and_keywords(function):
    for shape in [(), (80,), (3, 80), (3, 9, 8), (1, 1, 81)]:
        with pytest.raises(ValueError, match="shape must be"):
            function(np.zeros(shape, np.uint8))
    for wrong in [5, None, HARD.encode(), [HARD, 5], np.zeros((1, 81), bool), pa.array([1])]:
        with pytest.raises(TypeError):
            function(wrong)
    with pytest.raises(ValueError, match="threads"):
        function(HARD, threads=0)


@pytest.mark.parametrize("function", FUNCTIONS)
def test_empty_batches(function):
    for empty in [[], np.zeros((0, 9, 9), int), pa.array([], pa.string()), pa.chunked_array([], pa.string())]:
        assert len(function(empty).status) == 0


@pytest.mark.parametrize("kind", [pa.string(), pa.large_string(), pa.string_view()])
def test_arrow(kind):
    whole = pa.array(["left out", *MIXED], kind)
    for puzzles in [whole[1:], pa.chunked_array([whole[1:3], whole[3:]])]:
        solutions, statuses = lanedoku.solve(puzzles)
        solutions.validate(full=True)
        assert (type(solutions), solutions.type) == (type(puzzles), kind)
        assert (solutions.to_pylist(), statuses.to_pylist()) == (SOLUTIONS, STATUSES)
        assert lanedoku.count(puzzles).solutions.to_pylist() == [1, None, 32, None, 0, 1]


def test_arrow_dictionaries_and_nulls_that_hide_a_puzzle():
    assert lanedoku.solve(pa.array(MIXED).dictionary_encode()).solution.to_pylist() == SOLUTIONS
    hidden = pa.Array.from_buffers(pa.string(), 2, [pa.py_buffer(b"\x02"), *pa.array([HARD] * 2).buffers()[1:]])
    assert lanedoku.solve(hidden).solution.to_pylist() == [None, SOLUTION]


def test_steps_are_the_same_in_every_container():
    texts = [EASY, CLASH, SEVERAL]
    steps = lanedoku.explain(texts).steps
    assert steps[0] == lanedoku.explain(EASY).steps
    grid = cells([EASY]).reshape(9, 9)
    for step in filter(lambda step: step.digit, steps[0]):
        assert str(step).startswith(f"r{step.row}c{step.column} = {step.digit}")
        grid[step.row - 1, step.column - 1] = step.digit
    assert np.array_equal(grid.ravel(), cells([lanedoku.solve(EASY).solution])[0])
    assert lanedoku.explain(pa.array(texts)).steps.to_pylist() == [[step._asdict() for step in some] for some in steps]
    columns = lanedoku.explain(cells(texts)).steps
    flat = [
        (index, *step._replace(technique=step.technique or "")) for index, some in enumerate(steps) for step in some
    ]
    assert list(zip(*columns.values(), strict=True)) == flat


@pytest.mark.parametrize("threads", [1, 3])
def test_answers_equal_the_commands_across_chunks(threads):
    texts = [*lanedoku.generate(60, seed=5), SEVERAL, CLASH, HARD] * 70
    text, array, arrow = "\n".join(texts), cells(texts), pa.array(texts)
    solutions, statuses = lanedoku.solve(texts, threads=threads)
    assert [s or str(status) for s, status in zip(solutions, statuses, strict=True)] == command("solve", text=text)
    assert np.array_equal(lanedoku.solve(array, threads=threads).solution, cells(s or "." * 81 for s in solutions))
    assert np.array_equal(lanedoku.canon(array, threads=threads).form, cells(command("canon", text=text)))
    assert lanedoku.canon(arrow, threads=threads).form.to_pylist() == command("canon", text=text)
    assert [*map(str, lanedoku.count(array, threads=threads).solutions)] == command("count", text=text)
    ratings, techniques, _ = lanedoku.rate(array, max=4.4, threads=threads)
    for rating, technique, line in zip(ratings, techniques, command("rate", "--max=4.4", text=text), strict=True):
        assert line == f"{rating}\t{technique}" if technique else line.startswith(">") == (rating == math.inf)
    firsts = [lanedoku.solve(array, first=True, threads=n).solution for n in (threads, 2)]
    assert np.array_equal(*firsts)


def test_generate():
    made = lanedoku.generate(4, seed=9, symmetry="rotate180", clues=(24, 28))
    assert made == command("generate", "-n4", "--seed=9", "--symmetry=rotate180", "--clues=24..28")
    plain = lanedoku.generate(3, seed=1)
    assert lanedoku.generate(seed=1) == plain[0]
    assert np.array_equal(lanedoku.generate(3, seed=1, output="numpy"), cells(plain))
    assert lanedoku.generate(3, seed=1, output="arrow").to_pylist() == plain
    assert lanedoku.generate(0, output="numpy").shape == (0, 81)
    assert len(lanedoku.generate(box=(2, 3))) == 36
    assert lanedoku.generate(clues=25, seed=1).count(".") == 56
    assert lanedoku.rate(lanedoku.generate(rating="2.6", seed=1)).rating == 2.6


@pytest.mark.parametrize(
    "wish",
    [
        {"symmetry": "spiral"},
        {"clues": 5},
        {"clues": -1},
        {"rating": "steep"},
        {"seed": -1},
        {"box": (1, 1)},
        {"output": "csv"},
    ],
)
def test_generate_refuses(wish):
    with pytest.raises(ValueError, match=r"\w"):
        lanedoku.generate(1, **wish)


def test_read(tmp_path):
    path = tmp_path / "puzzles.csv"
    path.write_text(f"id,quiz\n1,{HARD.replace('.', '0')}\n2,oops\n3,{EASY}\n")
    assert lanedoku.read(path) == ([HARD, None, EASY], [2, 3, 4])
    assert lanedoku.read(path, output="arrow", column="quiz").puzzle.to_pylist() == [HARD, None, EASY]
    statuses = lanedoku.solve(lanedoku.read(path, output="numpy").puzzle).status
    assert statuses.tolist() == [Status.UNIQUE, Status.INVALID, Status.UNIQUE]
    assert [line for part in range(2) for line in lanedoku.read(path, shard=f"{part}/2").line] == [2, 3, 4]
    with pytest.raises(FileNotFoundError):
        lanedoku.read(tmp_path / "absent")
    # The first line settles the alphabet, which the second cannot do on its own.
    path.write_text(f"0123456789ABCDEF{'.' * 240}\n1{'.' * 255}\n")
    with pytest.raises(ValueError, match=r"puzzles\.csv:2: one line cannot hold"):
        lanedoku.read(path)


def test_grids_show_as_pictures():
    def digits(picture):
        return sorted(node.text for node in ElementTree.fromstring(picture).findall(".//{*}text"))

    result = pickle.loads(pickle.dumps(lanedoku.solve(HARD)))
    assert digits(result._repr_svg_()) == sorted(SOLUTION)
    assert result._repr_svg_() == result.solution._repr_svg_() != Grid(SOLUTION).svg()
    assert digits(Grid(HARD).svg()) == sorted(HARD.replace(".", ""))
    assert Grid(cells([HARD])[0]).svg() == Grid(cells([HARD]).reshape(9, 9) * 1.0).svg() == Grid(HARD).svg()
    assert lanedoku.solve([HARD])._repr_svg_() is None
    with pytest.raises(ValueError, match="cells"):
        Grid(SMALL, givens=HARD).svg()


def test_the_docstrings_examples_run():
    failed, tried = doctest.testmod(lanedoku)
    assert (failed, tried > 0) == (0, True)


@pytest.mark.parametrize("page", ["README.md", "docs/python.md", "docs/training.md"])
def test_the_manuals_examples_run(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "datasets", tmp_path / "datasets")
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"^```pycon\n(.*?)^```", (ROOT / page).read_text(), re.DOTALL | re.MULTILINE)
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks), {}, page, page, 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE).run(examples)
    assert (failed, tried > 0) == (0, True)
