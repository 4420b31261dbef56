"""What the functions return."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any, Generic, NamedTuple, Self, TypeVar

from . import _native

Values = TypeVar("Values")
Labels = TypeVar("Labels")
Statuses = TypeVar("Statuses")


class Status(IntEnum):
    """What became of a row. It prints as the command line's word, and NumPy results hold its number."""

    UNIQUE = 0
    MULTIPLE = 1
    SOLVED = 2
    UNSOLVABLE = 3
    INVALID = 4
    UNDECIDED = 5
    OK = 6

    def __str__(self) -> str:
        return self.name.lower()

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)


class Grid(str):
    """A puzzle or solution as text, which a notebook shows as a picture.

    It is made from text or from one row of a NumPy array. With `givens`, the other cells are drawn as solved.
    """

    _givens: str | None = None

    def __new__(cls, cells: Any, givens: Any = None) -> Self:
        if not isinstance(cells, str):
            cells = " ".join(
                format(cell, "g") for cell in (cells.filled(0) if hasattr(cells, "filled") else cells).flat
            )
        grid = super().__new__(cls, cells)
        if givens is not None:
            grid._givens = Grid(givens)
        return grid

    def svg(self) -> str:
        """The picture, as an SVG document."""
        return _native.svg(self, None) if self._givens is None else _native.svg(self._givens, self)

    _repr_svg_ = svg

    def png(self) -> bytes:
        """The picture, as a PNG file."""
        return _native.png(self, None) if self._givens is None else _native.png(self._givens, self)


class Solved(NamedTuple, Generic[Values, Statuses]):
    """From `solve`. A solution is there only if the status is `UNIQUE` or `SOLVED`."""

    solution: Values
    status: Statuses

    def _repr_svg_(self) -> str | None:
        return self.solution.svg() if isinstance(self.solution, Grid) else None


class _CountedFields(NamedTuple, Generic[Values, Statuses]):
    solutions: Values
    status: Statuses


class Counted(_CountedFields[Values, Statuses]):
    """From `count`. Beside the tuple's fields, `capped` is true where the limit was reached: there may be more."""

    capped: Any = None

    def __repr__(self) -> str:
        return f"{super().__repr__()[:-1]}, capped={self.capped!r})"


class Marks(NamedTuple, Generic[Values, Labels]):
    """From `score_replies`. A reply is `unreadable` if it holds no grid of the puzzle's size."""

    solved: Labels
    blank_cells: Values
    right_cells: Values
    changed_givens: Values
    unreadable: Labels


class Stats(dict[str, Any]):
    """From `stats`: what the command writes as JSON. It prints as its `text`, and `html` is the data card."""

    text: str
    html: str

    def __str__(self) -> str:
        return self.text


class Canon(NamedTuple, Generic[Values, Statuses]):
    """From `canon`. The status is `OK` or `INVALID`."""

    form: Values
    status: Statuses


class Rated(NamedTuple, Generic[Values, Labels, Statuses]):
    """From `rate`. A rating is infinite above the cap."""

    rating: Values
    technique: Labels
    status: Statuses


class Explained(NamedTuple, Generic[Values, Statuses]):
    """From `explain`."""

    steps: Values
    status: Statuses


class Records(NamedTuple, Generic[Values, Labels]):
    """From `read`: each record's puzzle, and the line where it starts."""

    puzzle: Values
    line: Labels


class Enumerated(NamedTuple, Generic[Values, Labels]):
    """From `enumerate`: each solution, and the index of its puzzle."""

    solution: Values
    source: Labels


class Found(NamedTuple, Generic[Values, Labels]):
    """From a hunter's search: each result, and the index of the puzzle that it came from."""

    value: Values
    source: Labels


class Estimate(NamedTuple):
    """From `estimate`: the unbiased estimate, and the ends of its 95% confidence interval."""

    solutions: float
    low: float
    high: float


class Repair(NamedTuple):
    """One change that makes a puzzle unique. `row` and `column` count from 1.

    `kind` is `remove`, `change` (to `digit`) or `add`, and for pencilmarks `allow` or `rule_out`.
    """

    kind: str
    row: int
    column: int
    digit: int


class Overlap(NamedTuple):
    """The classes that both sets have, only the first, and only the other; and the solution grids that both have."""

    shared: int
    new: int
    missing: int
    solution_grids: int


@dataclass(frozen=True)
class Validation:
    """From `validate`. It is true if every check passed, and prints as the command's verdict."""

    passed: bool
    records: int
    # For each check that ran, the rows that came under it, and those that failed it.
    checked: dict[str, int]
    failed: dict[str, int]
    # The number of puzzles with each number of clues.
    clues: dict[int, int]
    classes: int | None
    solution_grids: int | None
    overlap: Overlap | None
    text: str = field(repr=False)
    html: str = field(repr=False)
    # Makes a table of each row's `status`, `failed` checks and their `detail`.
    rows: Callable[[], Any] = field(repr=False)

    def __bool__(self) -> bool:
        return self.passed

    def __str__(self) -> str:
        return self.text


class _StepFields(NamedTuple):
    kind: str
    technique: str | None
    text: str
    depth: int
    row: int
    column: int
    digit: int


class Step(_StepFields):
    """One step of an explanation. `row`, `column` and `digit` count from 1, and are 0 if no cell is filled.

    Beside the tuple's fields, it has the `eliminations` that it makes, each a row, a column and a digit; its `rating`;
    and its `chain` of implications as lines of text, if it has one.
    """

    eliminations: Sequence[tuple[int, int, int]] = ()
    rating: float | None = None
    chain: str | None = None

    def __str__(self) -> str:
        return self.text
