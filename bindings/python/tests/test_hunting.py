"""The hunters' searches, beside the command."""

import pytest
from samples import HARD, PUZZLES, SOLUTION, command

import lanedoku

GRID = "1234341221434321"


def test_scan():
    found, sources = lanedoku.scan([GRID], 4)
    assert (found, sources) == (command("scan", "--clues=4", GRID), [0] * 12)


def test_the_check_for_completeness():
    # Every puzzle that lacks one cell of a grid is unique, and a full grid is the only puzzle with its clues.
    assert lanedoku.validate([SOLUTION], complete=True).checked["complete"] == 1
    assert lanedoku.validate(["." + SOLUTION[1:]], complete=True).failed["complete"] > 0


def test_a_closure_is_steered(tmp_path):
    flags = ["--closure", "--where=depth=0", "--best=clues", "--visits=2"]
    steering = {"where": "depth=0", "best": "clues", "visits": 2}
    found = lanedoku.neighbours(PUZZLES[0], closure=True, **steering).value
    assert found == command("neighbours", *flags, PUZZLES[0])
    assert set(lanedoku.annotate(found, "depth")["depth"]) == {0}
    path = tmp_path / "found.txt"
    assert lanedoku.close_in_file(PUZZLES[0], path, **steering) == len(found)
    more = lanedoku.close_in_file(PUZZLES[0], path, **steering)
    assert len(found) < len(found) + more == len(set(path.read_text().split()))
    with pytest.raises(ValueError, match="closure=True"):
        lanedoku.neighbours(HARD, visits=1)
