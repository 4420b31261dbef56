#!/usr/bin/env python3
"""Print hard 25x25 puzzles with one solution each.

Clues leave a random grid, in random order, until lanedoku needs the given number of guesses to prove uniqueness. If
that biases the puzzles, it is against lanedoku. The program is $LANEDOKU, or `lanedoku`.
"""

import argparse
import json
import os
import random
import subprocess
from typing import Any

SYMBOLS = "123456789ABCDEFGHIJKLMNOP"
BOX, SIDE = 5, 25


def solve(cells: list[str], limit: int) -> Any:
    program = os.environ.get("LANEDOKU", "lanedoku")
    command = [program, "solve", "-q", "-j1", "--format", "jsonl", "--limit", str(limit), "".join(cells)]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


def full_grid(chance: random.Random) -> list[str]:
    """The boxes of the diagonal share no line, so they can be filled freely."""
    cells = ["."] * SIDE**2
    for corner in range(0, SIDE, BOX):
        for index, symbol in enumerate(chance.sample(SYMBOLS, SIDE)):
            cells[(corner + index // BOX) * SIDE + corner + index % BOX] = symbol
    return list(solve(cells, 1)["solution"])


def hard_puzzle(chance: random.Random, guesses: int) -> str:
    cells = full_grid(chance)
    for cell in chance.sample(range(len(cells)), len(cells)):
        clue, cells[cell] = cells[cell], "."
        answer = solve(cells, 2)
        if answer["status"] != "unique":
            cells[cell] = clue
        elif answer["guesses"] >= guesses:
            break
    return "".join(cells)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=1, help="how many puzzles (1)")
    parser.add_argument("--guesses", type=int, default=15_000, help="how hard each should be (15000)")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    chance = random.Random(args.seed)
    for _ in range(args.count):
        print(hard_puzzle(chance, args.guesses), flush=True)


if __name__ == "__main__":
    main()
