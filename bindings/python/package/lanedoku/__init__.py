"""A batch Sudoku solver that gives each SIMD lane its own search.

Each function takes a string, a list, a NumPy array, or a column of Arrow, pandas or Polars. Those for datasets, such as
`annotate` and `split`, also take whole tables, and return the kind that they were given.

>>> import lanedoku
>>> lanedoku.solve("1.....2..3.....4")
Solved(solution='1243342143122134', status=<Status.UNIQUE: 0>)
"""

from typing import TYPE_CHECKING

from ._native import VERSION
from ._results import (
    Canon,
    Counted,
    Enumerated,
    Estimate,
    Explained,
    Found,
    Grid,
    Marks,
    Overlap,
    Rated,
    Records,
    Repair,
    Solved,
    Stats,
    Status,
    Step,
    Validation,
)

__version__ = VERSION
__all__ = [
    "Canon",
    "Counted",
    "Enumerated",
    "Estimate",
    "Explained",
    "Found",
    "Grid",
    "Marks",
    "Overlap",
    "Rated",
    "Records",
    "Repair",
    "Solved",
    "Stats",
    "Status",
    "Step",
    "Validation",
    "annotate",
    "augment",
    "book",
    "canon",
    "cells",
    "close_in_file",
    "convert",
    "count",
    "dedup",
    "enumerate",
    "estimate",
    "explain",
    "generate",
    "generate_table",
    "last_seed",
    "measures",
    "minimise",
    "minimize",
    "neighbors",
    "neighbours",
    "rate",
    "read",
    "read_table",
    "render",
    "repairs",
    "scan",
    "score",
    "score_replies",
    "select",
    "solve",
    "split",
    "stats",
    "unavoidable",
    "validate",
    "why",
]

if TYPE_CHECKING:
    from ._datasets import annotate, augment, dedup, measures, score, score_replies, select, split, stats, validate
    from ._files import read, read_table
    from ._functions import canon, cells, convert, count, enumerate, estimate, explain, rate, solve, why
    from ._generating import generate, generate_table
    from ._hunt import close_in_file, minimise, minimize, neighbors, neighbours, repairs, scan, unavoidable
    from ._input import last_seed
    from ._pictures import book, render
else:

    def __getattr__(name: str) -> object:
        # The command starts through this module too, and should not wait for NumPy to load.
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from . import _datasets, _files, _functions, _generating, _hunt, _input, _pictures

        modules = _functions, _datasets, _files, _generating, _hunt, _input, _pictures
        home = next(module for module in modules if hasattr(module, name))
        return globals().setdefault(name, getattr(home, name))

    def __dir__() -> list[str]:
        return __all__
