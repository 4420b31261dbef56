#!/usr/bin/env python3
"""Times `lanedoku count` on one thread: on known counts and their random equivalents, and on random sparse grids.

Usage: scripts/time_counts.py LANEDOKU KNOWN.tsv
KNOWN.tsv has a header, and then a 9x9 puzzle and its count on each line. Prints Markdown, and fails on a wrong count.
"""

import random
import resource
import statistics
import subprocess
import sys
from pathlib import Path

GRIDS_PER_SIZE = 8
CLUES = (3, 6, 9, 12, 15, 18)
# Nine different digits, one in each box, row and column.
SCATTERED = "1...........2...........3...4...........5...........6...7...........8...........9"


def run(program: str, *arguments: str) -> tuple[str, float]:
    """What the command prints, and its CPU seconds."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    printed = subprocess.run([program, *arguments, "-q", "-j1"], check=True, capture_output=True, text=True).stdout
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return printed.strip(), after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def equivalent(puzzle: str, chance: random.Random) -> str:
    def lines() -> list[int]:
        return [3 * band + line for band in chance.sample(range(3), 3) for line in chance.sample(range(3), 3)]

    rows, columns, (down, across) = lines(), lines(), chance.choice([(9, 1), (1, 9)])
    moved = "".join(puzzle[down * row + across * column] for row in rows for column in columns)
    return moved.translate(str.maketrans("123456789", "".join(chance.sample("123456789", 9))))


def sparse(solution: str, clues: int, chance: random.Random) -> str:
    kept = set(chance.sample(range(81), clues))
    return "".join(digit if cell in kept else "." for cell, digit in enumerate(equivalent(solution, chance)))


def report(program: str, name: str, cases: list[tuple[str, str | None]]) -> None:
    times = []
    for puzzle, expected in cases:
        count, seconds = run(program, "count", puzzle)
        if expected not in (None, count):
            sys.exit(f"{puzzle}: counted {count}, not {expected}")
        times.append(seconds)
    print(f"| {name} | {len(times)} | {statistics.median(times):.3f} | {max(times):.3f} |", flush=True)


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    program, chance = sys.argv[1], random.Random(0)
    known = [line.split("\t")[:2] for line in Path(sys.argv[2]).read_text().splitlines()[1:]]
    print("CPU seconds of `lanedoku count -j1`, one process for each puzzle.\n")
    print("| puzzles | number | median | longest |\n| --- | --: | --: | --: |")
    report(program, "known counts, checked", [(puzzle, count) for puzzle, count in known])
    report(program, "their equivalents, checked", [(equivalent(puzzle, chance), count) for puzzle, count in known])
    solution = run(program, "solve", "--first", SCATTERED)[0]
    for clues in CLUES:
        grids = [sparse(solution, clues, chance) for _ in range(GRIDS_PER_SIZE)]
        report(program, f"{clues} random clues", [(grid, None) for grid in grids])
    report(program, "a different clue in each box, row and column", [(SCATTERED, None)])


if __name__ == "__main__":
    main()
