#!/usr/bin/env python3
"""Time `lanedoku solve` beside another solver, on sets of puzzles with further rules. Prints CSV.

Both prove uniqueness on one thread. Ours is timed as a whole process, which goes through a set several times if that
is quick. The peer stays warm and times itself. A time is the least over the rounds.
"""

import argparse
import csv
import io
import os
import resource
import shlex
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

LANEDOKU = os.environ.get("LANEDOKU", "lanedoku")
# Starting the process is under a fiftieth of a run of so many seconds.
LEAST_SECONDS = 0.25
# A solver is not run on a set again once it has spent this many seconds on it.
PATIENCE = 5.0


def lanedoku(*arguments: str | Path) -> tuple[float, str]:
    """Its CPU seconds, and what it prints."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run([LANEDOKU, *arguments, "-q", "-j1"], check=True, stdout=subprocess.PIPE, text=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, done.stdout


def our_mean(path: Path, flags: list[str], lines: str) -> float:
    """Milliseconds for each puzzle."""
    copies = 1
    while True:
        path.write_text(lines * copies)
        seconds, printed = lanedoku("solve", path, *flags)
        if {"multiple", "unsolvable"} & set(printed.split()):
            sys.exit("lanedoku does not find every puzzle unique")
        if seconds >= LEAST_SECONDS:
            return 1000 * seconds / len(printed.splitlines())
        copies = int(copies * 1.5 * LEAST_SECONDS / max(seconds, 0.005)) + 1


def our_median(path: Path, flags: list[str], lines: str) -> float:
    """Each puzzle alone under a clock, with an equal share of the time that the process spends otherwise."""
    path.write_text(lines)
    seconds, printed = lanedoku("solve", path, *flags, "--time-each", "--format", "csv")
    each = [int(row["nanos"]) / 1e6 for row in csv.DictReader(io.StringIO(printed))]
    return statistics.median(each) + max(0.0, 1000 * seconds - sum(each)) / len(each)


def peer_times(command: str, path: Path) -> list[float]:
    printed = subprocess.run([*shlex.split(command), path], check=True, stdout=subprocess.PIPE, text=True).stdout
    rows = [line.split() for line in printed.splitlines()]
    if any(count != "1" for count, _ in rows):
        print(f"{path.name}: the peer does not find every puzzle unique", file=sys.stderr)
    return [float(milliseconds) for _, milliseconds in rows]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="+", metavar="FILE[:RULES]", help="puzzles, and any value for --rules")
    peer = "a command that takes a file of ISS text, and prints each puzzle's solutions, up to 2, and milliseconds"
    parser.add_argument("--peer", required=True, help=peer)
    parser.add_argument("--rounds", type=int, default=2)
    arguments = parser.parse_args()
    out = csv.writer(sys.stdout, lineterminator="\n")
    out.writerow(["set", "puzzles", "measure", "lanedoku_ms", "peer_ms", "times_lanedoku"])
    for name in arguments.sets:
        file, _, rules = name.partition(":")
        flags = ["--rules", rules] if rules else []
        with tempfile.TemporaryDirectory() as folder:
            ours, theirs = Path(folder, "ours.txt"), Path(folder, Path(file).stem)
            theirs.write_text(lanedoku("convert", file, *flags, "--format", "iss")[1])
            lines = lanedoku("convert", file, "--format", "line")[1] if rules else theirs.read_text()
            rounds: list[list[float]] = []
            while len(rounds) < arguments.rounds and sum(map(sum, rounds)) < 1000 * PATIENCE:
                rounds.append(peer_times(arguments.peer, theirs))
            each = [min(times) for times in zip(*rounds, strict=True)]
            measures = {"mean": (our_mean, statistics.fmean(each))}
            if not rules and statistics.fmean(each) > 10 * statistics.median(each):
                measures["median"] = (our_median, statistics.median(each))
            for measure, (time_ours, peer_ms) in measures.items():
                ms = min(time_ours(ours, flags, lines) for _ in rounds)
                out.writerow([theirs.name, len(each), measure, f"{ms:.4f}", f"{peer_ms:.3f}", f"{peer_ms / ms:.1f}"])


if __name__ == "__main__":
    main()
