#!/usr/bin/env python3
"""Times one build of lanedoku beside another on 9x9 corpora, checks that they answer alike, and prints CSV.

Whole processes on one thread take turns on random equivalents, with their output discarded. The last rows are for
freshly generated puzzles, and for counting.
"""

import argparse
import csv
import math
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

# Each corpus, and how many equivalents of each puzzle make a file that no branch predictor can learn.
COPIES = {
    "easy.txt": 40,
    "17_clue.txt": 4,
    "minimal_rated.tsv": 20,
    "top1465.txt": 40,
    "hardest_11plus.txt": 1,
    "near_misses.txt": 20,
    "multi_solution.txt": 20,
    "sparse.txt": 5,
}
SHORTEST_RUN = 0.3

Clock = Callable[[], float]


def children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def output(*command: str | Path, feed: bytes | None = None) -> bytes:
    return subprocess.run(command, input=feed, stdout=subprocess.PIPE, check=True).stdout


def seconds(clock: Clock, command: list[str]) -> float:
    start = clock()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return clock() - start


def compare(args: argparse.Namespace, name: str, job: str, backend: str, file: Path) -> list[str]:
    """One row: each build's median microseconds a puzzle, and the median and range of their ratio."""
    clock: Clock = children_cpu if args.cpu_time else time.perf_counter
    old, new = ([build, job, "-q", "-j1", "--backend", backend] for build in (args.old, args.new))
    if output(*old, file) != output(*new, file):
        sys.exit(f"the builds answer {name} differently")
    files = [str(file)] * math.ceil(1.2 * SHORTEST_RUN / seconds(clock, [*new, str(file)]))
    turns = [(seconds(clock, old + files), seconds(clock, new + files)) for _ in range(args.turns)]
    puzzles = len(files) * file.read_bytes().count(b"\n")
    micros = [1e6 * statistics.median(times) / puzzles for times in zip(*turns, strict=True)]
    ratios = sorted(before / after for before, after in turns)
    figures = [*micros, statistics.median(ratios), ratios[0], ratios[-1]]
    return [name, job, backend, *(f"{figure:.3f}" for figure in figures)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("new", help="the build to measure")
    parser.add_argument("old", help="the build to measure it against")
    parser.add_argument("corpora", type=Path, help="the folder of 9x9 corpora")
    parser.add_argument("--backends", default="auto", help="the back ends to compare, with commas between them")
    parser.add_argument("--turns", type=int, default=5)
    parser.add_argument("--seed", default="0")
    parser.add_argument("--cpu-time", action="store_true", help="compare CPU time, on a machine that is not quiet")
    args = parser.parse_args()

    def equivalents(puzzles: bytes, copies: int) -> bytes:
        return output(args.old, "augment", "-q", "--copies", str(copies), "--seed", args.seed, feed=puzzles)

    def corpus(name: str) -> bytes:
        return output(args.old, "convert", "-q", args.corpora / name)

    cases = [(name, "solve", corpus(name), copies) for name, copies in COPIES.items()]
    cases.append(("generated", "solve", output(args.old, "generate", "-q", "-n", "10000", "--seed", args.seed), 20))
    cases.append(("multi_solution.txt", "count", corpus("multi_solution.txt"), 1))
    table = csv.writer(sys.stdout, lineterminator="\n")
    table.writerow(["corpus", "job", "backend", "old_us", "new_us", "ratio_median", "ratio_min", "ratio_max"])
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "puzzles.txt")
        for name, job, puzzles, copies in cases:
            file.write_bytes(equivalents(puzzles, copies))
            table.writerows(compare(args, name, job, backend, file) for backend in args.backends.split(","))
            sys.stdout.flush()


if __name__ == "__main__":
    main()
