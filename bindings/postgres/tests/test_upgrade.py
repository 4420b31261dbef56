"""Databases of each released version are brought up to date."""

import hashlib
from pathlib import Path

import pytest
from test_extension import HARD, notices, refusal, value

ROOT = Path(__file__).parents[3]
SCRIPTS = {
    "0.1.0": "263eda1cde133a2386526e4e51eb89f429e6ba38da2cbeeba44934b3d3499b6e",
    "0.2.0": "81d0b51be66f035826f36cb9b4d614c961ba07642ec9c18f32dd809068771c07",
}
MEMBERS = """SELECT pg_get_functiondef(objid), obj_description(objid, 'pg_proc') FROM pg_depend
    WHERE deptype = 'e' AND refobjid = (SELECT oid FROM pg_extension WHERE extname = 'lanedoku') ORDER BY 1"""
PUZZLES = [HARD, *(ROOT / "datasets/easy.txt").read_text().split()[:100]]
# It stands in for the older library, whose grades differ.
OLDER_MEASURE = """CREATE OR REPLACE FUNCTION sudoku_measure(puzzle text, name text, up_to bigint DEFAULT 2)
    RETURNS text LANGUAGE sql IMMUTABLE STRICT AS $$ SELECT 'older' $$"""
KEEPERS = """
    CREATE FUNCTION quoted(p text) RETURNS text LANGUAGE plpgsql IMMUTABLE
        AS $$ BEGIN RETURN public.SUDOKU_MEASURE(p, 'grade'); END $$;
    CREATE FUNCTION outer_one(p text) RETURNS text LANGUAGE sql IMMUTABLE AS $$ SELECT public.quoted(p) $$;
    CREATE OPERATOR !! (FUNCTION = quoted, RIGHTARG = text);
    CREATE INDEX direct ON kept (sudoku_measure(puzzle, 'grade'));
    CREATE INDEX "Wrapped twice" ON kept (outer_one(puzzle));
    CREATE INDEX by_operator ON kept ((!! puzzle));
    CREATE INDEX partial ON kept (puzzle) WHERE sudoku_measure(puzzle, 'grade') <> 'older';
    CREATE TABLE parted (puzzle text) PARTITION BY HASH (puzzle);
    CREATE TABLE part PARTITION OF parted FOR VALUES WITH (MODULUS 1, REMAINDER 0);
    INSERT INTO parted SELECT puzzle FROM kept;
    CREATE INDEX ON parted (sudoku_measure(puzzle, 'grade'));
    CREATE INDEX unrelated ON kept (lower(puzzle));
    ALTER TABLE kept ADD grade text GENERATED ALWAYS AS (sudoku_measure(puzzle, 'grade')) STORED,
        ADD CONSTRAINT graded CHECK (quoted(puzzle) <> '');
    CREATE MATERIALIZED VIEW grades AS SELECT quoted(puzzle) FROM kept;
    CREATE TABLE by_grade (puzzle text) PARTITION BY LIST (quoted(puzzle));
    CREATE EXTENSION amcheck"""
STALE = ["direct", '"Wrapped twice"', "by_operator", "partial", "part_sudoku_measure_idx"]


@pytest.fixture
def old(request, db, connect):
    version = request.param
    db.run("CREATE DATABASE upgraded")
    with connect("upgraded") as old:
        old.run(f"CREATE EXTENSION lanedoku VERSION '{version}'")
        old.run("CREATE TABLE kept AS SELECT unnest(:all::text[]) AS puzzle", all=PUZZLES)
        yield old
    db.run("DROP DATABASE upgraded WITH (FORCE)")


def test_the_released_scripts_are_unchanged():
    paths = (ROOT / "bindings/postgres").glob("lanedoku--*.sql")
    assert {path.stem[10:]: hashlib.sha256(path.read_bytes()).hexdigest() for path in paths} == SCRIPTS


@pytest.mark.parametrize("old", SCRIPTS, indirect=True)
def test_an_upgrade_gives_the_present_functions_and_keeps_what_uses_them(db, old):
    old.run("CREATE UNIQUE INDEX forms ON kept (sudoku_canon(puzzle))")
    old.run("CREATE VIEW solved AS SELECT sudoku_solve(puzzle) FROM kept")
    solved = old.run("TABLE solved")
    old.run("ALTER EXTENSION lanedoku UPDATE")
    assert (old.run(MEMBERS), old.run("TABLE solved"), notices(old)) == (db.run(MEMBERS), solved, [])
    assert refusal(old, "INSERT INTO kept VALUES (:p)", p=HARD[::-1])[0] == "23505"


@pytest.mark.parametrize("old", ["0.2.0"], indirect=True)
def test_an_upgrade_rebuilds_stale_indexes_and_names_other_stale_results(old):
    current = value(old, "pg_get_functiondef('sudoku_measure'::regproc)")
    old.run(OLDER_MEASURE)
    old.run(KEEPERS)
    old.run(current)
    checks = [f"SELECT bt_index_check('{index}', heapallindexed => true)" for index in STALE]
    assert [refusal(old, check)[0] for check in checks] == ["XX001"] * len(STALE)
    unrelated = value(old, "pg_relation_filenode('unrelated')")

    old.notices.clear()
    old.run("ALTER EXTENSION lanedoku UPDATE")
    refresh, update, *others = [notice.partition(": ")[2] for notice in notices(old)]
    for check in checks:
        old.run(check)
    assert value(old, "pg_relation_filenode('unrelated')") == unrelated
    assert [("graded" in other, "by_grade" in other) for other in others] == [(True, False), (False, True)]
    old.run(f"{refresh}; {update}")
    grades = old.run("SELECT sudoku_measure(puzzle, 'grade') FROM kept ORDER BY 1")
    assert old.run("SELECT grade FROM kept ORDER BY 1") == old.run("TABLE grades ORDER BY 1") == grades
