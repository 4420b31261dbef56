#!/usr/bin/env python3
"""Time proofs of uniqueness by lanedoku, by CaDiCaL on the exported CNF, and by one more peer. Prints CSV.

All run on one thread, and the puzzles are not permuted. Only the solving of lanedoku and CaDiCaL is timed. The peer is
started once for each puzzle, so its time on a full grid is given too.
"""

import argparse
import csv
import json
import resource
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import mean

from check_exports import Puzzles, solve_cnf

COLUMNS = [
    "corpus",
    "puzzles",
    "lanedoku_ms",
    "cadical_ms",
    "ratio",
    "backend",
    "peer_ms",
    "peer_start_ms",
    "peer_ratio",
]
# A run of lanedoku that is shorter than this is repeated, and the best is taken.
SHORT_SECONDS = 0.5


def first_records(corpus: str, folder: str) -> tuple[str, Puzzles]:
    """The name of `FILE` or `FILE:COUNT`, and its puzzles."""
    file, colon, count = corpus.rpartition(":")
    if not (colon and count.isdigit()):
        return "/".join(Path(corpus).parts[-2:]), Puzzles(corpus, [])
    sample = Path(folder, "sample.txt")
    sample.write_text("".join(Puzzles(file, []).run("convert").splitlines(keepends=True)[: int(count)]))
    return "/".join(Path(file).parts[-2:]), Puzzles(str(sample), [])


def time_lanedoku(puzzles: Puzzles) -> dict[str, str]:
    """The summary of its quickest run."""
    runs: list[dict[str, str]] = []
    while len(runs) < 5 and sum(float(run["solve_seconds"]) for run in runs) < SHORT_SECONDS:
        runs.extend(csv.DictReader(puzzles.run("solve", "-j1", "-o", "/dev/null", "--summary", "-").splitlines()))
    return min(runs, key=lambda run: float(run["solve_seconds"]))


def time_peer(command: str, puzzle: str) -> float:
    """The CPU seconds of one process, which gets a 16x16 as rows of numbers."""
    symbols = sorted({".", *puzzle})
    cells = [str(symbols.index(symbol) or ".") for symbol in puzzle]
    rows = "".join(" ".join(cells[start : start + 16]) + "\n" for start in range(0, 256, 16))
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(shlex.split(command), input=rows, text=True, capture_output=True, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def peer_columns(command: str | None, puzzles: Puzzles, ours: float) -> list[str]:
    texts = puzzles.run("convert").splitlines()
    if not command or len(texts[0]) != 256:
        return ["", "", ""]
    full = json.loads(puzzles.run("solve", "--limit", "1", "--format", "jsonl").splitlines()[0])["solution"]
    start = min(time_peer(command, full) for _ in range(5))
    whole = mean(time_peer(command, text) for text in texts)
    return [f"{1000 * whole:.4f}", f"{1000 * start:.4f}", f"{whole / ours:.2f}"]


def measure(name: str, puzzles: Puzzles, peer: str | None) -> list[str]:
    summary = time_lanedoku(puzzles)
    count = int(summary["puzzles"])
    answers = [solve_cnf(puzzles.export(record, "cnf")) for record in range(1, count + 1)]
    solutions = sum(len(grids) for grids, _ in answers)
    if solutions != int(summary["solutions"]):
        sys.exit(f"{name}: CaDiCaL finds {solutions} solutions, and lanedoku {summary['solutions']}")
    ours, theirs = float(summary["solve_seconds"]) / count, mean(seconds for _, seconds in answers)
    times = [f"{1000 * ours:.4f}", f"{1000 * theirs:.4f}", f"{theirs / ours:.2f}"]
    return [name, str(count), *times, summary["backend"], *peer_columns(peer, puzzles, ours)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", metavar="FILE[:COUNT]", help="COUNT takes only the first puzzles")
    parser.add_argument("--peer", metavar="COMMAND", help="for 16x16 puzzles; it reads one on its standard input")
    args = parser.parse_args()
    out = csv.writer(sys.stdout, lineterminator="\n")
    out.writerow(COLUMNS)
    with tempfile.TemporaryDirectory() as folder:
        for corpus in args.files:
            out.writerow(measure(*first_records(corpus, folder), args.peer))


if __name__ == "__main__":
    main()
