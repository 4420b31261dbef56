"""A database that release 0.1.0 made, with its own library, is brought up to date."""

import hashlib
import os
import shutil
from collections.abc import Callable
from pathlib import Path

import pytest
from pg8000.native import Connection
from test_extension import HARD, major, refusal, value

ROOT = Path(__file__).parents[3]
MEMBERS = """SELECT pg_get_functiondef(objid), obj_description(objid, 'pg_proc') FROM pg_depend
    WHERE deptype = 'e' AND refobjid = (SELECT oid FROM pg_extension WHERE extname = 'lanedoku') ORDER BY 1"""


def test_the_released_script_is_unchanged() -> None:
    script = (ROOT / "bindings/postgres/lanedoku--0.1.0.sql").read_bytes()
    assert hashlib.sha256(script).hexdigest() == "263eda1cde133a2386526e4e51eb89f429e6ba38da2cbeeba44934b3d3499b6e"


def test_an_upgrade_keeps_an_index(db: Connection, connect: Callable[..., Connection], installed_library: Path) -> None:
    released = os.environ.get("LANEDOKU_RELEASED_LIBRARY")
    if not released or major(db) != 15:
        pytest.skip("needs PostgreSQL 15, and the release's library at LANEDOKU_RELEASED_LIBRARY")
    puzzles = [HARD, *(ROOT / "datasets/easy.txt").read_text().split()[:300]]
    db.run("CREATE DATABASE upgraded")
    present = installed_library.rename(installed_library.with_suffix(".present"))
    try:
        shutil.copy(released, installed_library)
        with connect("upgraded") as old:
            old.run("CREATE EXTENSION lanedoku VERSION '0.1.0'")
            old.run("CREATE TABLE kept AS SELECT unnest(:all::text[]) AS puzzle", all=puzzles)
            old.run("CREATE UNIQUE INDEX forms ON kept (sudoku_canon(puzzle))")
            old.run("CREATE VIEW solved AS SELECT sudoku_solve(puzzle) FROM kept")
            solved = old.run("TABLE solved")
            # Only the older library lacks what the upgrade declares.
            assert refusal(old, "ALTER EXTENSION lanedoku UPDATE")[0] == "42883"
    finally:
        present.replace(installed_library)

    with connect("upgraded") as new:
        assert new.run("TABLE solved") == solved
        new.run("ALTER EXTENSION lanedoku UPDATE")
        assert new.run(MEMBERS) == db.run(MEMBERS)
        assert new.run("TABLE solved") == solved
        new.run("CREATE EXTENSION amcheck; SELECT bt_index_check('forms', heapallindexed => true)")
        assert refusal(new, "INSERT INTO kept VALUES (:p)", p=HARD[::-1])[0] == "23505"
        assert value(new, "bool_and(sudoku_measure(puzzle, 'canon') = sudoku_canon(puzzle)) FROM kept")
