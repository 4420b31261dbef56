"""Puzzles with further rules, whether a keyword states them or the puzzle's own text does."""

import csv
import re

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from samples import EASY, SOLUTION, cells, command, lines

import lanedoku
from lanedoku import Status

KILLERS = lanedoku.generate(3, rules="killer", size=6, seed=1)
DIAGONALS = lanedoku.generate(3, rules="diagonal", seed=1)


def keeps_its_cages(killer, solution):
    cages = re.findall(r"\.Cage~(\d+)([^.]*)", killer)
    places = [[6 * int(row) + int(column) - 7 for row, column in re.findall(r"R(\d)C(\d)", it)] for _, it in cages]
    return cages and [sum(int(solution[at]) for at in cage) for cage in places] == [int(total) for total, _ in cages]


@pytest.mark.parametrize("kind", [list, cells, pa.array, pd.Series])
def test_the_keyword_reaches_every_container(kind):
    puzzles = kind([*map(str, DIAGONALS)])
    assert lanedoku.solve(puzzles, output="list").status == [Status.MULTIPLE] * 3
    grids = lanedoku.solve(puzzles, rules="diagonal", output="numpy").solution.reshape(-1, 9, 9)
    assert all(len({*grid.diagonal()}) == len({*grid[::-1].diagonal()}) == 9 for grid in grids)
    assert lanedoku.count(puzzles, rules=["diagonal"], output="list").solutions == [1] * 3
    assert lanedoku.validate(puzzles, grids, rules="diagonal", minimal=True)
    assert not lanedoku.validate(puzzles)
    assert np.all(np.asarray(lanedoku.annotate({"quiz": puzzles}, "solutions", rules="diagonal")["solutions"]) == 1)
    assert lanedoku.score_replies(puzzles, lines(grids), rules="diagonal").solved == [True] * 3


@pytest.mark.parametrize("notation", ["iss", "fpuzzles"])
def test_a_record_has_rules_of_its_own(notation):
    texts = lanedoku.convert(KILLERS, notation)
    assert texts == command("convert", f"--format={notation}", text="\n".join(KILLERS))
    solutions = lanedoku.solve(texts).solution
    assert all(map(keeps_its_cages, KILLERS, solutions))
    assert lanedoku.count([*texts, EASY]).solutions == [1] * 4
    assert lanedoku.convert(texts[0]) == KILLERS[0]
    assert lanedoku.validate(pl.DataFrame({"puzzle": texts, "solution": solutions})).checked["stored_solution"] == 3
    assert not lanedoku.validate(texts, solutions[::-1])
    steps = lanedoku.explain(texts[0], path=True).steps
    filled = {6 * step.row + step.column - 7: str(step.digit) for step in steps if step.digit}
    assert filled == {at: solutions[0][at] for at in filled} != {}
    assert lanedoku.render(texts) == [lanedoku.Grid(killer).svg() for killer in KILLERS]
    assert lanedoku.render(texts[0], solved=True) == lanedoku.solve(texts[0]).solution.svg()


def test_a_killer_line():
    # A cell has the sum of its cage, in base 36, or points at a neighbour in that cage.
    line = np.base_repr(int(SOLUTION[0]) + int(SOLUTION[1]), 36) + "<" + SOLUTION[2:72] + "j" + "<" * 8
    assert lanedoku.solve(line) == (SOLUTION, Status.UNIQUE)
    assert lanedoku.convert(line).startswith(".Cage~")


def test_convert_keeps_the_place_of_a_bad_row():
    with pytest.warns(UserWarning, match="index 1"):
        assert lanedoku.convert([EASY, "oops"], blank="0") == [EASY.replace(".", "0"), None]
    assert lanedoku.solve(lanedoku.convert(DIAGONALS, "iss", rules="diagonal")).status == [Status.UNIQUE] * 3


@pytest.mark.parametrize("rules", ["killer", "jigsaw", "antiking", "killer,diagonal"])
def test_generate(rules):
    flags = ["generate", "-n2", "--size=6", "--seed=4", f"--rules={rules}"]
    assert lanedoku.generate(2, size=6, seed=4, rules=rules.split(",")) == command(*flags)
    table = lanedoku.generate_table(2, size=6, seed=4, rules=rules)
    assert table.to_pylist() == [*csv.DictReader(command(*flags, "--format=csv"))]
    assert lanedoku.validate(table)


def test_rules_are_never_dropped(tmp_path):
    with pytest.raises(ValueError, match="rules"):
        lanedoku.cells(KILLERS)
    with pytest.raises(ValueError, match="rules"):
        lanedoku.generate(1, size=6, rules="killer", output="numpy")
    with pytest.raises(ValueError, match="antiknight"):
        lanedoku.solve(EASY, rules="bishop")
    with pytest.raises(ValueError, match=r"rules|plain"):
        lanedoku.canon(DIAGONALS[0], rules="diagonal")
    with pytest.warns(UserWarning, match="index 1"):
        assert lanedoku.annotate([EASY, KILLERS[0]], "er")["er"] == [2.0, None]
    path = tmp_path / "set.csv"
    path.write_text("puzzle,rules\n" + "".join(f"{puzzle},diagonal\n" for puzzle in DIAGONALS))
    assert lanedoku.solve(lanedoku.read(path).puzzle) == lanedoku.solve(DIAGONALS, rules="diagonal")
    assert lanedoku.validate(lanedoku.read_table(path, output="pandas"))
    with pytest.raises(ValueError, match="rules"):
        lanedoku.read(path, output="numpy")
    assert np.array_equal(lanedoku.read(path, output="numpy", rules="diagonal").puzzle, cells(DIAGONALS))
    with pytest.raises(ValueError, match="only plain"):
        lanedoku.augment(cells(DIAGONALS), rules="diagonal")
