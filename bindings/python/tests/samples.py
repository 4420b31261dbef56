"""Puzzles and helpers that the tests share."""

import subprocess
import sys
from pathlib import Path

import numpy as np

HARD = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."
SOLUTION = "812753649943682175675491283154237896369845721287169534521974368438526917796318452"
EASY = "...456..9..6.......891..45.2.........7..9.....35......397...5.......4.72.....5361"
SEVERAL = "97.1....5..5.9.2.18...4........8.......7.........26..92..3....6...2..9....19.4572"
CLASH = "88" + HARD[2:]
SMALL = "1.....2..3.....4"
COMMAND = Path(sys.executable).with_name("lanedoku")
ROOT = Path(__file__).parents[3]
PUZZLES = (ROOT / "datasets" / "easy.txt").read_text().split()[:40]


def cells(texts):
    return np.array([[int(cell) for cell in text.replace(".", "0")] for text in texts], np.uint8)


def command(*args, text=None):
    """The output lines of the installed command."""
    done = subprocess.run([COMMAND, *args, "-q"], input=text, capture_output=True, text=True, timeout=120)
    assert done.returncode in (0, 1), done.stderr
    return done.stdout.splitlines()


def run(*args, status=0):
    """The finished command, once it is known to have ended with `status`."""
    done = subprocess.run([COMMAND, *map(str, args), "-q"], capture_output=True, text=True, timeout=120)
    assert done.returncode == status, done.stderr
    return done


def lines(grids):
    return ["".join(map(str, grid)).replace("0", ".") for grid in np.asarray(grids, int).reshape(len(grids), -1)]


def solves(puzzles, solutions):
    """Whether each row of `solutions` is a full grid that keeps its puzzle's givens."""
    grids = np.reshape(solutions, (-1, 9, 9))
    boxes = grids.reshape(-1, 3, 3, 3, 3).swapaxes(2, 3).reshape(-1, 9, 9)
    units = np.concatenate([grids, grids.swapaxes(1, 2), boxes], axis=1)
    givens = np.reshape(puzzles, (-1, 9, 9))
    return (np.sort(units) == np.arange(1, 10)).all((1, 2)) & ((givens == 0) | (givens == grids)).all((1, 2))
