"""How the package lives with threads, signals and other processes."""

import multiprocessing
import signal
import subprocess
import sys
import tracemalloc

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from samples import COMMAND, EASY, HARD, SOLUTION, cells

import lanedoku

# The timer is a Python thread, so it fires only if the call has released the GIL.
INTERRUPTED = """
import functools, os, signal, threading, numpy, lanedoku
signal.signal(signal.SIGINT, signal.default_int_handler)
lanedoku.solve([])
call = functools.partial(lanedoku.{call}
threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
try:
    call()
except KeyboardInterrupt:
    print(lanedoku.solve({hard!r}).solution)
"""
MANY = f"numpy.tile(numpy.array({cells([HARD]).tolist()}, 'u1'), (2_000_000, 1)), threads=1"
SLOW_TO_CANON = "numpy.zeros((2_000_000, 81), 'u1') + numpy.arange(81, dtype='u1') % 9 + 1, threads=1"


@pytest.mark.parametrize(
    "call",
    [
        "count('.' * 256)",
        "count(numpy.zeros((500, 256), int))",
        "enumerate('.' * 81, threads=1)",
        "estimate('.' * 81, 10**12)",
        f"minimize({SOLUTION!r}, all=True, limit=10**9)",
        f"neighbours({HARD!r}, 5, 5)",
        f"annotate([{HARD!r}] * 10_000, 'er')",
        f"select([{HARD!r}] * 10_000, 'er>11')",
        f"validate({MANY}, minimal=True)",
        f"split(parts={{'a': 1}}, data={MANY})",
        f"score({MANY}, predictions=numpy.zeros((2_000_000, 81), 'u1'))",
        f"dedup({SLOW_TO_CANON})",
        f"augment({HARD!r}, n=10**10, threads=1)",
        "generate(10**12)",
        *(f"{name}({MANY})" for name in ("solve", "rate", "explain")),
        f"canon({SLOW_TO_CANON})",
    ],
    ids=lambda call: call[:12],
)
def test_ctrl_c_ends_a_long_call(call):
    script = INTERRUPTED.format(call=call.replace("(", ", ", 1), hard=HARD)
    assert subprocess.check_output([sys.executable, "-c", script], text=True, timeout=60).strip() == SOLUTION


def work(seed):
    puzzles = lanedoku.augment(lanedoku.generate(3, seed=seed), n=1500, seed=seed, threads=2)
    return lanedoku.solve(puzzles, threads=2).solution[-1], lanedoku.annotate(lanedoku.dedup(puzzles), "clues")


def test_a_forked_child_can_work():
    expected = work(1)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(work, [1]).get(timeout=60) == expected


@pytest.mark.parametrize("name", ["solve", "count", "canon", "rate", "explain"])
def test_arrays_make_no_object_per_puzzle(name):
    function, size = getattr(lanedoku, name), 20_000
    for puzzles in [np.tile(cells([SOLUTION[:80] + "."]), (size, 1)), pa.array([SOLUTION[:80] + "."] * size)]:
        function(puzzles[:1])
        tracemalloc.start()
        result = function(puzzles)
        objects = len(tracemalloc.take_snapshot().traces)
        tracemalloc.stop()
        assert len(result.status) == size > 100 * objects


JOBS = {
    "annotate": lambda table: lanedoku.annotate(table, "status,solution,clues"),
    "select": lambda table: lanedoku.select(table, ["id>1000", "source=web", "clues>0"]),
    "dedup": lanedoku.dedup,
    "split": lambda table: lanedoku.split(table, {"a": 0.5, "b": 0.5}, by="class"),
    "augment": lanedoku.augment,
    "validate": lanedoku.validate,
    "score": lambda table: lanedoku.score(table, table["puzzle"], by="source"),
    "enumerate": lambda table: lanedoku.enumerate(table["puzzle"]),
}


@pytest.mark.filterwarnings("ignore:the part")
@pytest.mark.parametrize("name", JOBS)
@pytest.mark.parametrize("kind", [pa.table, pl.DataFrame, pd.DataFrame])
def test_jobs_on_tables_make_no_object_per_puzzle(name, kind):
    """Objects would show as blocks of Python's allocator while the library is called, and afterwards."""
    size = 4000
    table = kind({"id": np.arange(size), "puzzle": [EASY] * size, "source": ["web"] * size})
    JOBS[name](table[:1])
    before, most = sys.getallocatedblocks(), 0

    def watch(*_):
        nonlocal most
        most = max(most, sys.getallocatedblocks())

    sys.setprofile(watch)
    try:
        JOBS[name](table)
    finally:
        sys.setprofile(None)
    assert most - before < size / 2


def test_the_command_solves_a_file_and_reports_faults(tmp_path):
    path = tmp_path / "puzzles.txt"
    path.write_text(f"{HARD}\n{EASY[1:]}\n")
    done = subprocess.run([COMMAND, "solve", path], capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout) == (1, f"{SOLUTION}\ninvalid\n")
    assert "puzzles.txt:2:" in done.stderr
    assert subprocess.check_output([COMMAND, "--version"], text=True).split() == ["lanedoku", lanedoku.__version__]


def test_the_command_dies_of_ctrl_c():
    def as_in_a_terminal():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with subprocess.Popen([COMMAND, "enumerate", "." * 81], stdout=subprocess.PIPE, preexec_fn=as_in_a_terminal) as run:
        try:
            run.stdout.readline()
            run.send_signal(signal.SIGINT)
            assert run.wait(timeout=30) == -signal.SIGINT
        finally:
            run.kill()
