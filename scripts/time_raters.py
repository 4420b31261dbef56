#!/usr/bin/env python3
"""Time `lanedoku rate` beside other raters, in each band of the scale. Prints CSV.

Every rater gets the same random sample of a list of published ratings, on one thread, and they take turns. A time is
the least CPU time of the whole process over the rounds.
"""

import argparse
import csv
import os
import random
import re
import resource
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

# The lowest and the highest rating of each band, and the size of its sample.
BANDS = [(1.0, 4.4, 2000), (4.5, 6.9, 1000), (7.0, 7.9, 200), (8.0, 8.9, 60), (9.0, 9.2, 20), (9.3, 9.9, 15)]
BANDS += [(10.0, 10.9, 5), (11.0, 11.9, 4)]
# A rater is not run on a sample again once it has spent this many seconds on it.
PATIENCE = 1.0


def run(command: str, puzzles: list[str]) -> tuple[float, list[str]]:
    """The CPU seconds of a command, and the first rating on each line that it prints."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "puzzles.txt").write_text("".join(f"{puzzle}\n" for puzzle in puzzles))
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        done = subprocess.run(command, shell=True, cwd=folder, check=True, stdout=subprocess.PIPE, text=True)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return seconds, re.findall(r"(?m)(?:^|[ =])(\d\d?\.\d)[/\t].*$", done.stdout)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rated", type=Path, help="a TSV file with the columns puzzle and er")
    peer = "a shell command, run in a new folder, that rates puzzles.txt and prints ER/EP/ED for each"
    parser.add_argument("--vs", action="append", default=[], metavar="NAME=COMMAND", help=peer)
    parser.add_argument("--vs-basic", action="append", default=[], metavar="NAME=COMMAND", help="only up to 4.4")
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies the size of every sample")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seed", type=int, default=1)
    return parser.parse_args()


def main() -> None:
    arguments = parse_arguments()
    with arguments.rated.open() as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    ours = f"lanedoku={shlex.quote(os.environ.get('LANEDOKU', 'lanedoku'))} rate -q -j1 --format se puzzles.txt"
    out = csv.writer(sys.stdout, lineterminator="\n")
    out.writerow(["band", "rater", "puzzles", "published_er", "ms_per_puzzle", "times_lanedoku"])
    for lowest, highest, size in BANDS:
        band = [row for row in rows if lowest <= float(row["er"]) <= highest]
        sample = random.Random(arguments.seed).sample(band, min(len(band), max(1, round(size * arguments.scale))))
        raters = dict(rater.split("=", 1) for rater in [ours, *arguments.vs, *arguments.vs_basic * (highest < 4.5)])
        times: dict[str, list[float]] = {name: [] for name in raters}
        agreed: dict[str, str] = {}
        for _ in range(arguments.rounds):
            for name in (name for name in raters if sum(times[name]) < PATIENCE):
                seconds, ratings = run(raters[name], [row["puzzle"] for row in sample])
                if len(ratings) != len(sample):
                    print(f"{name} rated only {len(ratings)} of {len(sample)} from {lowest} up", file=sys.stderr)
                times[name].append(seconds)
                equal = sum(rating == row["er"] for rating, row in zip(ratings, sample, strict=False))
                agreed[name] = str(equal) if len(ratings) == len(sample) else ""
        for name, spent in times.items():
            each, ratio = 1000 * min(spent) / len(sample), min(spent) / min(times["lanedoku"])
            out.writerow([f"{lowest}-{highest}", name, len(sample), agreed[name], f"{each:.4f}", f"{ratio:.2f}"])


if __name__ == "__main__":
    main()
