#!/usr/bin/env python3
"""Time the hunting jobs beside gridchecker and SHC, on one thread each. Prints CSV.

The figures are CPU time of whole processes that take turns, each at its best. A peer gets a few of the puzzles, evenly
spread, and lanedoku gets many, among them those few. On those, the two must agree.
"""

import argparse
import csv
import os
import re
import resource
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

LANEDOKU = os.environ.get("LANEDOKU", "lanedoku")


@dataclass
class Job:
    name: str
    puzzles: list[str]
    ours: list[list[str]]
    """The arguments of each command to time."""
    peer: str
    peer_share: int
    """The peer gets one puzzle in this many."""
    run_peer: Callable[[list[str]], str]
    agree: Callable[[list[str], str], bool]
    """Whether the peer's output for some puzzles is what lanedoku makes of them."""


def run(command: list[str], puzzles: list[str]) -> str:
    environment = {**os.environ, "OMP_NUM_THREADS": "1"}
    text = "".join(f"{puzzle}\n" for puzzle in puzzles)
    return subprocess.run(command, input=text, capture_output=True, text=True, check=True, env=environment).stdout


def lanedoku(arguments: list[str], puzzles: list[str]) -> list[str]:
    return run([LANEDOKU, *arguments, "-q", "-j1"], puzzles).splitlines()


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def spread(path: Path, count: int, clues: int | None = None) -> list[str]:
    puzzles = lanedoku(["convert", str(path)], [])
    puzzles = [puzzle for puzzle in puzzles if clues in (None, 81 - puzzle.count("."))]
    return puzzles[:: max(1, len(puzzles) // count)][:count]


def neighbours(gridchecker: list[str], puzzles: list[str], remove: int, peer_share: int) -> Job:
    ours = ["neighbours", "--remove", str(remove), "--add", "1"]
    minimal = [*ours, "--minimal"]

    def agree(given: list[str], theirs: str) -> bool:
        # gridchecker writes minimal puzzles: those that it meets, and those inside the others.
        found = lanedoku(["minimize", "--all"], lanedoku(ours, given))
        classes = set(lanedoku(["canon"], [line[:81] for line in theirs.splitlines()]))
        own = set(lanedoku(["canon"], given))
        return set(lanedoku(minimal, given)) - own <= classes - own <= set(lanedoku(["canon"], found))

    def run_peer(given: list[str]) -> str:
        return run([*gridchecker, "--similar", "--minusandup", f"{remove}1"], given)

    name = f"{{-{remove}+1}} on {81 - puzzles[0].count('.')} clues"
    return Job(name, puzzles, [ours, minimal], "gridchecker", peer_share, run_peer, agree)


def unavoidable(gridchecker: list[str], grids: list[str]) -> Job:
    def agree(given: list[str], theirs: str) -> bool:
        total = sum(int(sets) * int(count) for sets, count in re.findall(r"^(\d+)\t(\d+)$", theirs, re.MULTILINE))
        return total == len(lanedoku(["unavoidable"], given))

    def run_peer(given: list[str]) -> str:
        return run([*gridchecker, "--unav", "--count", "--unav12"], given)

    return Job("unavoidable sets", grids, [["unavoidable"]], "gridchecker", 2, run_peer, agree)


def scan(gridchecker: list[str], grids: list[str], clues: int, peer_share: int) -> Job:
    ours = ["scan", "--clues", str(clues)]

    def agree(given: list[str], theirs: str) -> bool:
        return set(lanedoku(ours, given)) == set(re.findall(r"^[1-9]*\.[.1-9]*", theirs, re.MULTILINE))

    def run_peer(given: list[str]) -> str:
        return run([*gridchecker, "--scan", "--fastscan", "--numclues", str(clues)], given)

    return Job(f"{clues} clues in a grid", grids, [ours], "gridchecker", peer_share, run_peer, agree)


def measure(shc: list[str], name: str, measure: str, theirs: list[str], puzzles: list[str], peer_share: int) -> Job:
    ours = ["annotate", "--add", measure]

    def agree(given: list[str], output: str) -> bool:
        values = [row.split(",")[-1] for row in lanedoku(ours, given)[1:]]
        return values == re.findall(r"^\d+$", output, re.MULTILINE)

    def run_peer(given: list[str]) -> str:
        with tempfile.TemporaryDirectory() as folder:
            source, result = Path(folder, "in.txt"), Path(folder, "out.txt")
            source.write_text("".join(f"{puzzle}\n" for puzzle in given))
            command = [*shc, *theirs, "-input", str(source), "-output", str(result)]
            subprocess.run(command, cwd=folder, capture_output=True, check=True)
            return result.read_text()

    return Job(name, puzzles, [ours], "SHC", peer_share, run_peer, agree)


def jobs(shared: Path, gridchecker: list[str], shc: list[str]) -> Iterator[Job]:
    low = spread(shared / "corpora/9x9/17_clue.txt", 1000)
    usual = spread(shared / "corpora/9x9/minimal_rated.tsv", 1000, clues=24)
    for puzzles in (low, usual):
        yield neighbours(gridchecker, puzzles, 1, peer_share=10)
        yield neighbours(gridchecker, puzzles[::10], 2, peer_share=10)
    yield unavoidable(gridchecker, lanedoku(["solve"], usual[::10]))
    yield measure(shc, "depth", "depth", ["TE-depth"], spread(shared / "research/depth.tsv", 1000), 1)
    yield measure(shc, "B", "b", ["B", "-max-length", "9"], spread(shared / "research/b.tsv", 1000), 1)
    yield measure(shc, "BxB", "bxb", ["BxB"], spread(shared / "research/bxb.tsv", 1000), 31)
    hardest = spread(shared / "corpora/9x9/hardest_11plus.txt", 200)
    yield measure(shc, "BxB on the hardest", "bxb", ["BxB"], hardest, 25)
    for clues in (16, 17):
        yield scan(gridchecker, lanedoku(["solve"], low[::50]), clues, peer_share=10)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder with corpora/ and research/")
    parser.add_argument("--gridchecker", type=shlex.split, required=True, metavar="COMMAND")
    parser.add_argument("--shc", type=shlex.split, required=True, metavar="COMMAND", help="java -jar /.../SHC.jar")
    parser.add_argument("--repeats", type=int, default=2)
    parser.add_argument("--thin", type=int, default=1, metavar="N", help="take one puzzle in N, for a quick check")
    parser.add_argument("--only", default="", metavar="PATTERN", help="take the jobs whose names match")
    args = parser.parse_args()
    out = csv.writer(sys.stdout, lineterminator="\n")
    out.writerow(["job", "command", "puzzles", "lanedoku_ms", "peer", "peer_puzzles", "peer_ms", "ratio"])
    for job in jobs(args.shared, args.gridchecker, args.shc):
        if not re.search(args.only, job.name):
            continue
        puzzles = job.puzzles[:: args.thin]
        few = puzzles[:: job.peer_share]
        ours, theirs = [float("inf")] * len(job.ours), float("inf")
        for _ in range(args.repeats):
            for index, command in enumerate(job.ours):
                start = cpu_seconds()
                lanedoku(command, puzzles)
                ours[index] = min(ours[index], (cpu_seconds() - start) / len(puzzles))
            start = cpu_seconds()
            output = job.run_peer(few)
            theirs = min(theirs, (cpu_seconds() - start) / len(few))
        if not job.agree(few, output):
            sys.exit(f"{job.name}: {job.peer} and lanedoku disagree")
        for command, seconds in zip(job.ours, ours, strict=True):
            own = [job.name, " ".join(command), len(puzzles), f"{1000 * seconds:.3f}"]
            out.writerow([*own, job.peer, len(few), f"{1000 * theirs:.3f}", f"{theirs / seconds:.1f}"])
        sys.stdout.flush()


if __name__ == "__main__":
    main()
