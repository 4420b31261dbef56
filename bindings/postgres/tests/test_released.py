"""The extension keeps the promise of docs/compatibility.md."""

from pathlib import Path

import pytest
from pg8000.native import Connection, DatabaseError

RELEASED = Path(__file__).parents[3] / "tests/released"
STEP_COLUMNS = "step bigint, kind text, technique text, depth integer, x_col integer, y_col integer, val integer"
# For each function: its arguments, its result, and whether it is immutable, stable or volatile, and parallel safe.
FUNCTIONS = {
    "sudoku_solve(text)": ["puzzle text", "text", "i", "s"],
    "sudoku_solve_first(text)": ["puzzle text", "text", "s", "s"],
    "sudoku_count(text, bigint)": ["puzzle text, up_to bigint", "bigint", "i", "s"],
    "sudoku_canon(text)": ["puzzle text", "text", "i", "s"],
    "sudoku_solve_batch(text[])": ["puzzles text[]", "TABLE(item integer, status text, solution text)", "i", "s"],
    "sudoku_steps(text)": ["puzzle text", f"TABLE({STEP_COLUMNS}, description text)", "i", "s"],
    "sudoku_solve_table(regclass)": ["board regclass", "integer", "v", "u"],
    "sudoku_solve_table(regclass, boolean)": ["board regclass, show_steps boolean", "integer", "v", "u"],
}


def lines(name: str) -> list[str]:
    return (RELEASED / name).read_text().splitlines()


@pytest.mark.parametrize("function", FUNCTIONS)
def test_functions_keep_their_declarations(db: Connection, function: str) -> None:
    facts = "pg_get_function_identity_arguments(oid), pg_get_function_result(oid), provolatile, proparallel"
    rows = db.run(f"SELECT {facts}, proisstrict FROM pg_proc WHERE oid = :f::regprocedure", f=function)
    assert rows == [[*FUNCTIONS[function], True]]


# The puzzles are untyped literals, so an added overload that made a released call ambiguous would fail here.
def test_answers(db: Connection) -> None:
    puzzles, answers, counts = lines("given/mixed.txt"), lines("written/solve.txt"), lines("written/count.txt")
    batch = db.run("SELECT * FROM sudoku_solve_batch(:all)", all=puzzles)
    for item, (puzzle, answer, count) in enumerate(zip(puzzles, answers, counts, strict=True), 1):
        solution = answer if answer.isdigit() else None
        calls = f"sudoku_solve('{puzzle}'), sudoku_count('{puzzle}'), sudoku_solve_first('{puzzle}') IS NULL"
        assert db.run(f"SELECT {calls}") == [[solution, int(count), count == "0"]]
        assert batch[item - 1] == [item, "unique" if solution else answer, solution]
    assert db.run("SELECT sudoku_count(puzzle => '................', up_to => 7)") == [[7]]


def test_canon_gives_what_an_index_may_hold(db: Connection) -> None:
    for puzzle, form in zip(lines("given/faulty.txt"), lines("written/canon.txt"), strict=True):
        if form != "invalid":
            assert db.run(f"SELECT sudoku_canon('{puzzle}')") == [[form]]


def test_steps(db: Connection) -> None:
    text = "r1c4 = 4: the last open cell in row 1 (last cell)"
    assert db.run("SELECT * FROM sudoku_steps('123.............')")[0] == [
        1,
        "deduction",
        "last cell",
        0,
        4,
        1,
        4,
        text,
    ]


def test_a_table_is_filled(db: Connection) -> None:
    puzzle, solution = lines("given/mixed.txt")[0], lines("written/solve.txt")[0]
    db.run("CREATE TEMP TABLE board (x_col integer, y_col integer, val integer, is_permanent boolean)")
    givens = [f"({i % 9 + 1}, {i // 9 + 1}, {digit}, true)" for i, digit in enumerate(puzzle) if digit != "."]
    db.run(f"INSERT INTO board VALUES {', '.join(givens)}")
    for arguments in ("'board'", "'board', show_steps => false"):
        assert db.run(f"SELECT sudoku_solve_table({arguments})") == [[1]]
        assert db.run("SELECT string_agg(val::text, '' ORDER BY y_col, x_col) FROM board") == [[solution]]


def test_unreadable_text_keeps_its_error_code(db: Connection) -> None:
    with pytest.raises(DatabaseError, match="22P02"):
        db.run("SELECT sudoku_solve('oops')")
