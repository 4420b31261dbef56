"""The Ray job, on a cluster that it starts on loopback."""

import gzip
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from samples import CLASH, EASY, HARD, SEVERAL, SMALL, command

import lanedoku

SCRIPT = Path(__file__).parents[3] / "scripts" / "ray_solve.py"


@pytest.fixture(scope="module")
def inputs(tmp_path_factory):
    """A folder in several layouts, with classes that recur within and between files, and its records as one text."""
    folder = tmp_path_factory.mktemp("inputs")
    made = lanedoku.generate(900, seed=2)
    disguised = command("augment", "-n", "40", text="\n".join(made[:600]))
    lines = [*disguised, HARD[1:], SEVERAL, CLASH]
    table = [*(puzzle[::-1] for puzzle in made[500:700]), HARD]
    stored = [*made[650:], None, EASY, HARD[::-1]]
    (folder / "a.txt").write_text("# a comment\n" + "\n".join(lines))
    (folder / "b.csv.gz").write_bytes(gzip.compress("\n".join(["id,quiz", *(f"7,{p}" for p in table)]).encode()))
    pq.write_table(pa.table({"puzzle": stored}), folder / "c.parquet", row_group_size=100)
    (folder / "d.txt").write_text("\n".join(EASY[i : i + 9] for i in range(0, 81, 9)))
    (folder / "e.txt").write_text(f"{SMALL}\n")
    (folder / "empty.txt").touch()
    (folder / "_SUCCESS").write_text("done")
    return folder, "\n".join([*lines, *table, *filter(None, stored), EASY])


@contextmanager
def job(folder, output):
    args = [sys.executable, SCRIPT, folder, output, "--workers=2", "--part-bytes=700000"]
    with subprocess.Popen(args, start_new_session=True) as process:
        try:
            yield psutil.Process(process.pid)
            assert process.wait(timeout=300) == 0
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def kill_a_busy_worker(driver, task):
    """Ray names a worker after its task. Stopping it first makes sure that it dies in the middle of that one."""
    deadline = time.monotonic() + 300
    while driver.status() != psutil.STATUS_ZOMBIE and time.monotonic() < deadline:
        for child in driver.children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                if task in " ".join(child.cmdline()):
                    child.suspend()
                    if task in " ".join(child.cmdline()):
                        return child.kill()
                    child.resume()
        time.sleep(0.005)
    pytest.fail(f"no worker was seen running {task}")


def listening_addresses(driver):
    addresses = set()
    for process in [driver, *driver.children(recursive=True)]:
        with suppress(psutil.NoSuchProcess):
            addresses |= {c.laddr.ip for c in process.net_connections() if c.status == psutil.CONN_LISTEN}
    return {address.removeprefix("::ffff:") for address in addresses}


@pytest.mark.parametrize("kill", [False, True], ids=["undisturbed", "workers killed"])
def test_results_are_the_commands(inputs, tmp_path, kill):
    folder, text = inputs
    with job(folder, tmp_path / "out") as driver:
        if kill:
            kill_a_busy_worker(driver, "classify")
            assert listening_addresses(driver) - {"::1"} == {"127.0.0.1"}
            kill_a_busy_worker(driver, "solve_first_of_each_class")
    rows = pq.read_table(tmp_path / "out").sort_by([("file", "ascending"), ("line", "ascending")]).to_pylist()
    kept = [row for row in rows if row["canon"]]
    expected = command("dedup", text=text)
    assert len(expected) == 904
    assert [row["puzzle"] for row in kept] == expected
    assert [row["solution"] or row["status"] for row in kept] == command("solve", text="\n".join(expected))
    assert [row["canon"] for row in kept] == command("canon", text="\n".join(expected))
    classless = [(row["file"], row["line"], row["status"]) for row in rows if not row["canon"]]
    assert classless == [("a.txt", 24002, "invalid"), ("c.parquet", 251, "invalid"), ("e.txt", 1, "unique")]


def test_refusals_come_before_a_cluster_starts(inputs, tmp_path):
    folder, _ = inputs
    cases = {
        "not empty": [folder, folder],
        "nothing to read": [tmp_path, tmp_path / "out"],
        "no column 'grid'": [folder, tmp_path / "out", "--column=grid"],
    }
    for reason, args in cases.items():
        done = subprocess.run([sys.executable, SCRIPT, *args], capture_output=True, text=True, timeout=60)
        assert (done.returncode, reason in done.stderr) == (2, True)


def test_a_file_without_puzzles_ends_the_job(tmp_path):
    (tmp_path / "notes.txt").write_text("hello there\n")
    args = [sys.executable, SCRIPT, tmp_path, tmp_path / "out", "--workers=1"]
    done = subprocess.run(args, capture_output=True, text=True, timeout=300)
    assert done.returncode == 2
    assert f"error: {tmp_path.resolve()}/notes.txt: no puzzle found" in done.stderr.splitlines()[-1]
