"""The Ray job, on a cluster that it starts on loopback."""

import gzip
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from types import SimpleNamespace

import psutil
import pyarrow.parquet as pq
import pytest
from samples import CLASH, COMMAND, HARD, SEVERAL, run

import lanedoku
from lanedoku import cluster

JOB = COMMAND.with_name("lanedoku-ray")
ADD = "--add=status,solution,givens=clues"


@pytest.fixture(scope="module")
def inputs(tmp_path_factory):
    """A folder with classes that recur within and between its files, and all its records as one file."""
    folder, made = tmp_path_factory.mktemp("inputs"), lanedoku.generate(300, seed=2)
    puzzles = [*lanedoku.augment(made[:200], n=80, seed=1), HARD[1:], SEVERAL, CLASH, *made[150:], HARD, HARD[::-1]]
    rows = [f'{index},{puzzle},"a, b"\n' for index, puzzle in enumerate(puzzles)]
    (folder / "a.csv").write_text("".join(["id,quiz,note\n", *rows[:-100]]))
    (folder / "b").mkdir()
    (folder / "b/c.csv.gz").write_bytes(gzip.compress("".join(["id,quiz,note\n", *rows[-100:-50]]).encode()))
    (folder / "_last.csv").write_text("".join(["id,quiz,note\n", *rows[-50:]]))
    run("convert", folder / "_last.csv", "-o", folder / "d.parquet")
    (folder / "empty.txt").touch()
    (folder / "_all.csv").write_text("".join(["id,quiz,note\n", *rows]))
    return folder


@contextmanager
def job(*args):
    with subprocess.Popen([JOB, *args, "--workers=2", "--part-bytes=200000"], start_new_session=True) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def wait_for(process, find):
    deadline = time.monotonic() + 300
    while not (found := find()):
        assert process.poll() is None
        assert time.monotonic() < deadline
        time.sleep(0.005)
    return found


def family(process):
    return [driver := psutil.Process(process.pid), *driver.children(recursive=True)]


def kill_a_busy_worker(process):
    """Ray names a worker after its task. Stopping it first makes sure that it dies in the middle of that one."""
    for child in family(process):
        with suppress(psutil.NoSuchProcess):
            if "ray::Job.annotate" in " ".join(child.cmdline()) or "ray::annotate" in " ".join(child.cmdline()):
                child.suspend()
                if "annotate" in " ".join(child.cmdline()):
                    child.kill()
                    return True
                child.resume()
    return False


def listening_addresses(process):
    addresses = set()
    for member in family(process):
        with suppress(psutil.NoSuchProcess):
            addresses |= {c.laddr.ip for c in member.net_connections() if c.status == psutil.CONN_LISTEN}
    return {address.removeprefix("::ffff:") for address in addresses}


def annotated(source, tmp_path, status):
    run("annotate", ADD, source, "-o", tmp_path / "expected.parquet", status=status)
    return pq.read_table(tmp_path / "expected.parquet").to_pylist()


def test_the_result_is_that_of_annotate_though_a_worker_is_killed(inputs, tmp_path):
    with job(inputs, tmp_path / "out", ADD) as process:
        wait_for(process, lambda: kill_a_busy_worker(process))
        assert listening_addresses(process) - {"::1"} == {"127.0.0.1"}
        assert process.wait(timeout=300) == 1
    assert pq.read_table(tmp_path / "out").to_pylist() == annotated(inputs / "_all.csv", tmp_path, 1)
    again = subprocess.run([JOB, inputs, tmp_path / "out", "--add=clues"], capture_output=True, text=True, timeout=60)
    assert (again.returncode, "other files, flags" in again.stderr) == (2, True)


@pytest.mark.parametrize("dedup", [[], ["--dedup"]], ids=["annotate", "dedup"])
def test_a_killed_job_goes_on_where_it_stopped(inputs, tmp_path, dedup):
    out = tmp_path / "out"
    with job(inputs, out, ADD, *dedup) as process:
        first, *_ = wait_for(process, lambda: [*out.glob("_unfinished/annotated-*"), *out.glob("a.csv.*")])
        # A second name for the same file, which a second making would not share.
        (tmp_path / "first").hardlink_to(first)
    assert not (out / "_SUCCESS").exists()
    with job(inputs, out, ADD, *dedup) as process:
        assert process.wait(timeout=300) == 1
    expected = annotated(inputs / "_all.csv", tmp_path, 1)
    if dedup:
        kept = {row.split(",")[0] for row in run("dedup", inputs / "_all.csv", status=1).stdout.splitlines()}
        expected = [row for row in expected if row["id"] in kept or row["status"] == "invalid"]
        assert len(expected) == 304
    else:
        assert first.samefile(tmp_path / "first")
    assert pq.read_table(out).to_pylist() == expected


def test_refusals(inputs, tmp_path):
    (tmp_path / "notes").mkdir()
    (tmp_path / "notes/notes.txt").write_text("hello there\n")
    (tmp_path / "none").mkdir()
    cases = {
        "not empty": [inputs, inputs],
        "nothing to read": [tmp_path / "none", tmp_path / "out"],
        "notes.txt": [tmp_path / "notes", tmp_path / "out", "--workers=1"],
    }
    for reason, args in cases.items():
        done = subprocess.run([JOB, *args], capture_output=True, text=True, timeout=300)
        assert (done.returncode, reason in done.stderr.splitlines()[-1]) == (2, True)


def test_a_failed_start_is_not_taken_for_an_invalid_record(inputs, tmp_path, monkeypatch, capsys):
    def init(**_):
        raise Exception("timed out")

    monkeypatch.setitem(sys.modules, "ray", SimpleNamespace(init=init))
    with pytest.raises(SystemExit) as caught:
        cluster.main([str(inputs), str(tmp_path / "out"), "--address=auto"])
    assert (caught.value.code, "timed out" in capsys.readouterr().err) == (2, True)
