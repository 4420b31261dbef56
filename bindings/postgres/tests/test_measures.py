"""Measures, ratings and wide counts."""

from decimal import Decimal

from pg8000.native import Connection
from test_extension import CLASH, EMPTY, HARD, SEVERAL, SOLUTION, refusal, value

EASY = "...456..9..6.......891..45.2.........7..9.....35......397...5.......4.72.....5361"
SMALL = "1.....2..3.....4"


def test_known_values(db: Connection) -> None:
    names = ["status", "solution", "clues", "solutions", "minimal", "grade"]
    expected = ["unique", SOLUTION, 21, 1, True, "diabolical"]
    assert value(db, "sudoku_annotate(:p, :names)", p=HARD, names=names) == dict(zip(names, expected, strict=True))
    asked = [(EASY, "er", 2), (SEVERAL, "er", 2), (SEVERAL, "solutions", 2), (SEVERAL, "solutions", 99)]
    found = [value(db, "sudoku_measure(:p, :name, :n)", p=p, name=name, n=n) for p, name, n in asked]
    assert found == ["2.0", None, "2+", "32"]
    exact = [value(db, "sudoku_measure(:p, 'solutions')", p=puzzle) for puzzle in (SEVERAL, EMPTY)]
    assert exact == ["32", "6670903752021072936960"]


def test_every_measure_is_the_same_by_each_route_and_has_its_type(db: Connection) -> None:
    types = {name: kind for name, kind, _ in db.run("SELECT * FROM sudoku_measures()")}
    assert {"status", "canon", "grid_canon", "er", "depth", "b", "bxb", "steps", "expansion"} < types.keys()
    puzzles = [EASY, None, SEVERAL, CLASH, SMALL]
    rows = db.run("SELECT * FROM sudoku_annotate_batch(:all, :names)", all=puzzles, names=list(types))
    assert [item for item, _ in rows] == [1, 2, 3, 4, 5]
    assert rows[1][1] is None
    assert None not in rows[0][1].values()
    for puzzle, (_, measures) in zip(puzzles, rows, strict=True):
        assert value(db, "sudoku_annotate(:p, :names)", p=puzzle, names=list(types)) == measures
        for name, kind in types.items():
            alone = value(db, f"to_jsonb(sudoku_measure(:p, :name)::{kind})", p=puzzle, name=name)
            assert alone == (measures and measures[name]), name


def test_bad_names_are_refused_with_those_that_would_do(db: Connection) -> None:
    code, message = refusal(db, "SELECT * FROM sudoku_annotate_batch('{}', '{status,colour}')")
    assert code == "22023"
    assert "colour" in message
    assert "backdoor" in message
    assert refusal(db, "SELECT sudoku_annotate(:p, '{NULL}')", p=EASY)[0] == "22023"


def test_rate(db: Connection) -> None:
    def rated(puzzle: str, cap: str = "") -> list[object]:
        return db.run(f"SELECT status, er, technique, grade FROM sudoku_rate(:p{cap})", p=puzzle)[0]

    assert rated(EASY) == ["unique", Decimal("2.0"), "direct hidden pair", "medium"]
    assert rated(HARD, ", 6") == ["unique", None, None, "diabolical"]
    assert rated(SEVERAL) == ["multiple", None, None, None]
    assert value(db, "er FROM sudoku_rate(:p)", p=HARD) > 10
    assert rated(SMALL)[::3] == ["unique", "easy"]
    for arguments in (f"'{EASY}', 'NaN'", f"'{EASY}', -1"):
        assert refusal(db, f"SELECT * FROM sudoku_rate({arguments})")[0] == "22023"


def test_a_count_beyond_bigint(db: Connection) -> None:
    assert value(db, "sudoku_count_all(:p)", p=EMPTY) == 6_670_903_752_021_072_936_960
    assert value(db, "sudoku_count(:p)", p=EMPTY) == 2**63 - 1
    assert value(db, "sudoku_count_all(:p)", p=SEVERAL) == 32


def test_steps_are_a_list(db: Connection) -> None:
    told = [row[0] for row in db.run("SELECT description FROM sudoku_steps(:p)", p=EASY)]
    assert value(db, "sudoku_measure(:p, 'steps')::jsonb", p=EASY) == told


def test_puzzles_with_further_rules(db: Connection) -> None:
    assert value(db, "sudoku_count(sudoku_with_rules(repeat('.', 16), 'diagonal'))") == 48
    assert value(db, "sudoku_with_rules(:p, 'classic')", p="1" + "." * 15).startswith(".Shape~4x4")
    assert refusal(db, "SELECT sudoku_with_rules(:p, 'bishop')", p=EASY)[0] == "22023"
    thermometers = ".Shape~4x4.Thermo~R1C1~R1C2~R1C3~R1C4.Thermo~R2C3~R2C4~R2C1~R2C2.Thermo~R3C2~R3C1~R3C4~R3C3"
    solution = "1234341221434321"
    assert value(db, "sudoku_solve(:p)", p=thermometers) == solution
    rows = db.run("SELECT solution FROM sudoku_solve_batch(:all)", all=[thermometers, HARD])
    assert rows == [[solution], [SOLUTION]]
    filled = db.run("SELECT val::text FROM sudoku_steps(:p) WHERE val > 0 ORDER BY y_col, x_col", p=thermometers)
    assert "".join(digit for [digit] in filled) == solution
    measures = value(db, "sudoku_annotate(:p, '{solutions,er,canon}')", p=thermometers)
    assert measures == {"solutions": 1, "er": None, "canon": None}
