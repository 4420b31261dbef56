import re
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from pg8000.native import DatabaseError, InterfaceError, identifier

HARD = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."
SOLUTION = "812753649943682175675491283154237896369845721287169534521974368438526917796318452"
SEVERAL = "97.1....5..5.9.2.18...4........8.......7.........26..92..3....6...2..9....19.4572"
CLASH = "88" + HARD[2:]
EMPTY = "." * 81
ENDLESS = "SELECT sudoku_count(repeat('.', 256))"
MONSTER = "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1"


def value(db, expression, **values):
    return db.run(f"SELECT {expression}", **values)[0][0]


def refusal(db, sql, **values):
    """The error's code and message. The session must outlive it."""
    with pytest.raises(DatabaseError) as caught:
        db.run(sql, **values)
    assert value(db, "sudoku_solve(:p)", p=HARD) == SOLUTION
    return caught.value.args[0]["C"], caught.value.args[0]["M"]


def major(db) -> int:
    return value(db, "current_setting('server_version_num')::integer / 10000")


def wait_until(db, condition: str) -> None:
    deadline = time.monotonic() + 30
    while not value(db, condition):
        assert time.monotonic() < deadline, condition
        time.sleep(0.02)


def wait_for_search(db, pid: int) -> None:
    wait_until(db, f"state = 'active' AND now() - query_start > '0.2 s' FROM pg_stat_activity WHERE pid = {pid}")


def notices(db):
    return [notice[b"M"].decode() for notice in db.notices]


def store(db, puzzle, name="board", flag="boolean", kind="TEMP"):
    """Makes a table of the givens and a wrong pencilled digit, and returns its quoted name."""
    table = identifier(name)
    db.run(f"CREATE {kind} TABLE {table} (x_col smallint, y_col integer, val integer, is_permanent {flag})")
    givens = [f"({i % 9 + 1}, {i // 9 + 1}, {digit}, '1')" for i, digit in enumerate(puzzle) if digit != "."]
    db.run(f"INSERT INTO {table} VALUES " + ", ".join([*givens, "(3, 1, 8, '0')", "(4, 1, 8, NULL)"]))
    return table


def digits(db, table, where="true"):
    return value(db, f"string_agg(val::text, '' ORDER BY y_col, x_col) FROM {table} WHERE {where}")


def test_solve_gives_only_a_unique_solution(db):
    answers = [value(db, "sudoku_solve(:p)", p=p) for p in (HARD, SEVERAL, CLASH, None, "1.....2..3.....4")]
    assert answers == [SOLUTION, None, None, None, "1243342143122134"]


def test_solve_first_gives_one_of_several(db):
    solution = value(db, "sudoku_solve_first(:p)", p=SEVERAL)
    assert all(given in (".", digit) for given, digit in zip(SEVERAL, solution, strict=True))
    assert value(db, "sudoku_solve(:p)", p=solution) == solution
    assert value(db, "sudoku_solve_first(:p)", p=CLASH) is None


def test_count(db):
    cases = [(SEVERAL, 1000), (SEVERAL, 5), (HARD, 2), (CLASH, 2), (EMPTY, 1)]
    assert [value(db, "sudoku_count(:p, :n)", p=p, n=n) for p, n in cases] == [32, 5, 1, 0, 1]
    assert value(db, "sudoku_count(repeat('.', 16))") == 288
    for limit in (0, -1):
        assert refusal(db, "SELECT sudoku_count(:p, :n)", p=HARD, n=limit)[0] == "22023"


def test_canon_can_keep_equivalents_out_of_a_table(db):
    assert value(db, "sudoku_canon(:p)", p="7.3" + EMPTY[3:]) == EMPTY[2:] + "12"
    db.run("CREATE TEMP TABLE kept (puzzle text); CREATE UNIQUE INDEX ON kept (sudoku_canon(puzzle))")
    db.run("INSERT INTO kept VALUES (:p), (:q)", p=HARD, q=SEVERAL)
    assert refusal(db, "INSERT INTO kept VALUES (:p)", p=HARD[::-1])[0] == "23505"
    assert value(db, "sudoku_canon(:p)", p="3" + "." * 15) == "." * 15 + "1"
    assert refusal(db, "SELECT sudoku_canon(sudoku_with_rules(:p, 'diagonal'))", p=HARD)[0] == "22023"


def test_batch_keeps_order_across_chunks(db):
    kinds = [(HARD, "unique", SOLUTION), (None, None, None), (SEVERAL, "multiple", None), (CLASH, "unsolvable", None)]
    cases = [*kinds, ("1.....2..3.....4", "unique", "1243342143122134")] * 500
    rows = db.run("SELECT * FROM sudoku_solve_batch(:all)", all=[case[0] for case in cases])
    assert rows == [[item, *case[1:]] for item, case in enumerate(cases, 1)]
    assert db.run("SELECT * FROM sudoku_solve_batch('{}')") == []
    code, message = refusal(db, "SELECT * FROM sudoku_solve_batch(:all)", all=[HARD, HARD[1:]])
    assert (code, message.split(":")[0]) == ("22P02", "invalid puzzle in item 2")


def test_steps_fill_the_grid(db):
    rows = db.run("SELECT * FROM sudoku_steps(:p)", p="81.7" + SOLUTION[4:-1] + ".")
    assert rows[0][:7] == [1, "deduction", "last cell", 0, 3, 1, 2]
    assert rows[0][7].startswith("r1c3 = 2")
    assert [row[1] for row in rows] == ["deduction", "deduction", "solution", "conclusion"]
    assert rows[-1][4:7] == [None] * 3
    assert len(db.run("SELECT sudoku_steps(:p) LIMIT 3", p=HARD)) == 3


@pytest.mark.parametrize("function", ["solve", "solve_first", "count", "canon", "steps"])
def test_bad_text_is_an_error(db, function):
    for text in ("", HARD[1:], "é" * 81, "%s %n", f"{HARD}\n{HARD}", "[" * 20_000, "1" * 100_003):
        assert refusal(db, f"SELECT sudoku_{function}(:p)", p=text)[0] == "22P02"


def test_functions_are_immutable_and_run_in_parallel_workers(db):
    names = ["sudoku_solve(text)", "sudoku_count(text, bigint)", "sudoku_canon(text)", "sudoku_solve_batch(text[])"]
    for name in [*names, "sudoku_steps(text)"]:
        assert db.run("SELECT provolatile, proparallel FROM pg_proc WHERE oid = :f::regprocedure", f=name) == [
            ["i", "s"]
        ]
    force = "debug_parallel_query" if major(db) >= 16 else "force_parallel_mode"
    db.run(f"CREATE TABLE many AS SELECT '{HARD}' AS p FROM generate_series(1, 50); SET {force} = on")
    query = f"SELECT count(*) FROM many WHERE sudoku_solve(p) = '{SOLUTION}'"
    assert "Workers Launched: 1" in str(db.run(f"EXPLAIN ANALYZE {query}"))
    assert db.run(query) == [[50]]


@pytest.mark.parametrize(
    "sql",
    [
        ENDLESS,
        f"SELECT count(*) FROM sudoku_solve_batch(array_fill('{HARD}'::text, ARRAY[1000000]))",
        "SELECT count(*) FROM sudoku_steps(rtrim(repeat('0 ', 1296)))",
        f"SELECT count(*) FROM generate_series(1, 1000) AS n, sudoku_rate('{MONSTER}', 20 + n)",
        "SELECT sudoku_count_all(repeat('.', 256))",
        "SELECT sudoku_measure(repeat('.', 256), 'solutions', 9000000000000000000)",
    ],
)
def test_statement_timeout(db, sql):
    assert refusal(db, f"SET LOCAL statement_timeout = 100; {sql}") == (
        "57014",
        "canceling statement due to statement timeout",
    )


@pytest.mark.parametrize("request_to", ["cancel", "terminate"])
def test_another_session_can_end_a_search(db, connect, request_to):
    busy = connect()
    pid = value(busy, "pg_backend_pid()")
    with ThreadPoolExecutor() as pool:
        search = pool.submit(busy.run, ENDLESS)
        wait_for_search(db, pid)
        db.run(f"SELECT pg_{request_to}_backend({pid})")
        error = search.exception(timeout=30)
    if request_to == "cancel":
        assert error.args[0]["C"] == "57014"
        assert value(busy, "sudoku_solve(:p)", p=HARD) == SOLUTION
        busy.close()
    else:
        assert isinstance(error, DatabaseError | InterfaceError)


def test_a_search_serves_a_barrier_and_goes_on(db, connect):
    db.run("CREATE DATABASE doomed")
    with connect() as busy, ThreadPoolExecutor() as pool:
        pid = value(busy, "pg_backend_pid()")
        search = pool.submit(busy.run, ENDLESS)
        try:
            wait_for_search(db, pid)
            db.run("SET statement_timeout = '20 s'")
            db.run("DROP DATABASE doomed")
            assert not search.done()
        finally:
            db.run(f"SELECT pg_cancel_backend({pid})")
        assert search.exception(timeout=30).args[0]["C"] == "57014"


def test_a_search_ends_when_its_client_is_lost(db, connect):
    if major(db) < 14:
        pytest.skip("PostgreSQL looks for lost clients from version 14")
    busy = connect()
    pid = value(busy, "pg_backend_pid()")
    busy.run("SET client_connection_check_interval = 50")
    with ThreadPoolExecutor() as pool:
        pool.submit(busy.run, ENDLESS)
        try:
            wait_for_search(db, pid)
        finally:
            busy._usock.shutdown(socket.SHUT_RDWR)
    wait_until(db, f"count(*) = 0 FROM pg_stat_activity WHERE pid = {pid}")


@pytest.mark.parametrize("level", ["READ COMMITTED", "REPEATABLE READ", "SERIALIZABLE"])
@pytest.mark.parametrize("puzzle", [HARD, "." * 80 + "1"])
def test_two_calls_at_once_leave_81_rows(db, connect, level, puzzle):
    db.run("DROP TABLE IF EXISTS contested")
    store(db, puzzle, "contested", kind="")
    # With a row to delete, the second call would meet the first one's change by itself.
    db.run("DELETE FROM contested WHERE is_permanent IS NOT TRUE")
    call = "SELECT sudoku_solve_table('contested')"
    with connect() as first, connect() as second, ThreadPoolExecutor() as pool:
        first.run(f"BEGIN ISOLATION LEVEL {level}; {call}; {call}")
        second.run(f"BEGIN ISOLATION LEVEL {level}")
        waiting = pool.submit(second.run, call)
        wait_until(db, "count(*) = 1 FROM pg_locks WHERE NOT granted")
        first.run("COMMIT")
        error = waiting.exception(timeout=30)
        assert (error and error.args[0]["C"]) == (None if level == "READ COMMITTED" else "40001")
        second.run("ROLLBACK" if error else "COMMIT")
        assert value(db, "count(*) FROM contested") == 81
        second.run(f"BEGIN ISOLATION LEVEL {level}; {call}; COMMIT")
    assert value(db, "count(*) FROM contested") == 81


@pytest.mark.parametrize(
    ("encoding", "word"), [("LATIN1", "é"), ("WIN1251", "ж"), ("EUC_JP", "数独"), ("SQL_ASCII", "é")]
)
def test_a_database_in_another_encoding(db, connect, encoding, word):
    db.run(f"CREATE DATABASE {encoding} ENCODING '{encoding}' TEMPLATE template0")
    with connect(encoding.lower()) as other:
        other.run("CREATE EXTENSION lanedoku")
        titled = f"# {word}\n{HARD}"
        assert value(other, "sudoku_solve(:p)", p=titled) == SOLUTION
        assert value(other, "solution FROM sudoku_solve_batch(:all)", all=[titled]) == SOLUTION
        assert refusal(other, "SELECT sudoku_solve(:p)", p=word * 81)[0] == "22P02"
        code, message = refusal(other, "SELECT sudoku_measure(:p, :name)", p=HARD, name=word)
        assert code == "22023"
        assert f"\\u{{{ord(word[0]):x}}}" in message
        table = store(other, HARD, word)
        other.run("BEGIN ISOLATION LEVEL REPEATABLE READ")
        assert value(other, "sudoku_solve_table(:t::text::regclass, true)", t=table) == 1
        other.run("COMMIT")
        if encoding == "SQL_ASCII":
            assert refusal(other, "SELECT sudoku_solve(repeat(E'\\xff', 81))")[0] == "22P02"


@pytest.mark.parametrize(
    ("name", "flag"), [("board", "boolean"), ("numbered", "integer"), ('A "b"; SELECT 1/0; %s --', "boolean")]
)
def test_table_gets_its_solution(db, name, flag):
    table = store(db, HARD, name, flag)
    for _ in range(2):
        assert value(db, "sudoku_solve_table(:t::text::regclass)", t=table) == 1
        assert digits(db, table) == SOLUTION
        assert digits(db, table, "is_permanent = '1'") == HARD.replace(".", "")
    assert notices(db) == []


def test_table_without_a_solution_is_untouched(db):
    store(db, CLASH)
    before = db.run("SELECT ctid::text, * FROM board")
    assert value(db, "sudoku_solve_table('board')") == 0
    assert db.run("SELECT ctid::text, * FROM board") == before


def test_table_with_several_solutions_says_so(db):
    store(db, SEVERAL)
    assert value(db, "sudoku_solve_table('board')") == 1
    assert value(db, "sudoku_solve(:p)", p=digits(db, "board")) == digits(db, "board")
    assert notices(db) == ["board has several solutions, and gets one of them"]


def test_table_can_tell_each_step_off_the_search_path(db):
    puzzle = "." * 9 + SOLUTION[9:]
    steps = [row[0] for row in db.run("SELECT description FROM sudoku_steps(:p)", p=puzzle)]
    store(db, puzzle)
    db.run("SET search_path = ''")
    assert value(db, "public.sudoku_solve_table('board', show_steps => true)") == 1
    assert notices(db) == steps
    assert value(db, "public.sudoku_solve_table('board')") == 1


@pytest.mark.parametrize("row", ["0, 1, 1", "1, 10, 1", "2, 1, 0", "2, 1, NULL", "NULL, NULL, NULL", "1, 1, 7"])
def test_table_with_a_bad_row_is_an_error(db, row):
    store(db, HARD)
    db.run(f"INSERT INTO board VALUES ({row}, true)")
    assert refusal(db, "SELECT sudoku_solve_table('board')")[0] == "22023"


def test_table_of_another_kind_is_an_error(db):
    db.run("CREATE TEMP TABLE other (x integer)")
    assert refusal(db, "SELECT sudoku_solve_table('other')")[0] == "42703"


def test_the_manuals_examples_run(db, connect):
    page = Path(__file__).parents[3] / "docs/postgresql.md"
    blocks = re.findall(r"^```sql\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)
    db.run("CREATE DATABASE manual")
    with connect("manual") as reader:
        for block in blocks:
            reader.run(block)
        assert value(reader, "count(*) FROM board") == 81
