#!/usr/bin/env python3
"""Time the main jobs of two builds of lanedoku side by side, on one thread. Prints CSV.

Each gets the same fresh random equivalents, and writes a file. They take turns, and a time is the least CPU time of the
whole process over the rounds.
"""

import argparse
import csv
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

# A corpus, the number of records, and the command. `minimal` stands for newly generated puzzles.
SOLVING = [("easy.txt", 2_000_000), ("17_clue.txt", 1_000_000), ("minimal_rated.tsv", 700_000)]
SOLVING += [("top1465.txt", 200_000), ("hardest_11plus.txt", 30_000), ("near_misses.txt", 500_000)]
SOLVING += [("multi_solution.txt", 400_000), ("sparse.txt", 300_000)]
JOBS = [(name, count, f"solve --backend {backend}") for backend in ("avx512", "avx2") for name, count in SOLVING]
JOBS += [("minimal", 150_000, command) for command in ("canon", "dedup", "split --part a=0.5,b=0.5")]
JOBS += [("minimal", 150_000, "augment -n 1 --seed 1"), ("minimal", 20_000, "validate --minimal")]
JOBS += [("", 8_000, "generate --seed 1 -n 8000"), ("minimal", 10_000, "annotate --add grade")]
JOBS += [("minimal", 2_000, "rate --full"), ("multi_solution.txt", 20_000, "count")]


def measure(command: list[str | Path]) -> float:
    """Its CPU seconds. A process that fails, as for want of a back end, has none."""
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    return usage.ru_utime + usage.ru_stime if status == 0 else float("nan")


def write_input(lanedoku: Path, source: Path, count: int, path: Path) -> None:
    """Random equivalents, in an order in which those of one puzzle lie far apart."""
    lines = subprocess.run([lanedoku, "convert", "-q", source], check=True, capture_output=True).stdout.splitlines(True)
    random.shuffle(lines)
    plain = path.with_suffix(".plain")
    with plain.open("wb") as file:
        file.writelines(lines[index % len(lines)] for index in range(count))
    subprocess.run([lanedoku, "augment", "-q", "-n", "1", plain, "-o", path], check=True)
    plain.unlink()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder of 9x9 corpora")
    parser.add_argument("lanedoku", type=Path)
    parser.add_argument("other", type=Path, help="the build to compare it with")
    parser.add_argument("--rounds", type=int, default=5)
    arguments = parser.parse_args()
    out = csv.writer(sys.stdout, lineterminator="\n")
    out.writerow(["job", "corpus", "records", "us", "other_us", "times_as_fast"])
    with tempfile.TemporaryDirectory() as name:
        folder, minimal = Path(name), Path(name, "minimal")
        subprocess.run([arguments.lanedoku, "generate", "-q", "-n", "50000", "-o", minimal], check=True)
        for corpus, count, job in JOBS:
            inputs = [folder / f"{corpus}-{count}.txt"] if corpus else []
            if inputs and not inputs[0].exists():
                source = minimal if corpus == "minimal" else arguments.corpora / corpus
                write_input(arguments.lanedoku, source, count, inputs[0])
            output = folder / ("out-{}.txt" if job.startswith("split") else "out.txt")
            runs: list[list[float]] = [[], []]
            for _ in range(arguments.rounds):
                for program, times in zip((arguments.lanedoku, arguments.other), runs, strict=True):
                    times.append(measure([program, *job.split(), "-q", "-j1", *inputs, "-o", output]))
                    for written in folder.glob("out*"):
                        written.unlink()
            ours, theirs = map(min, runs)
            each = [f"{1e6 * seconds / count:.3f}" for seconds in (ours, theirs)]
            out.writerow([job, corpus, count, *each, f"{theirs / ours:.2f}"])
            sys.stdout.flush()


if __name__ == "__main__":
    main()
