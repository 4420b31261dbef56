"""Reading files."""

import os
from typing import Any, Literal, TypeAlias, Unpack, overload

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._containers import made, present
from ._input import Input, Reading, named, stated, unpack
from ._results import Grid, Records
from ._series import arrow

AnyPath: TypeAlias = str | os.PathLike[str]


class Layout(Reading, total=False):
    """The keywords that say how a file is written, as the command's flags do."""

    column: str | int | None
    regions_column: str | int | None
    layout: str | None
    sheet: str | int | None
    shard: str | None
    mixed: bool
    no_comments: bool


def _file(path: AnyPath, layout: Layout) -> Input:
    return Input(path=os.fspath(path), stated=stated(layout, Layout), threads=layout.get("threads"))


@overload
def read(
    path: AnyPath, *, output: Literal["list"] = "list", **layout: Unpack[Layout]
) -> Records[list[Grid | None], list[int]]: ...
@overload
def read(
    path: AnyPath, *, output: Literal["numpy"], **layout: Unpack[Layout]
) -> Records[NDArray[np.uint8], NDArray[np.int64]]: ...
@overload
def read(
    path: AnyPath, *, output: Literal["arrow", "pandas", "polars"], **layout: Unpack[Layout]
) -> Records[Any, Any]: ...
def read(path: AnyPath, *, output: str = "list", **layout: Unpack[Layout]) -> Records[Any, Any]:
    """Read the puzzles of any file that the command reads. An unreadable record keeps its place, as a missing one.

    The keywords mean what the command's flags do.
    """
    container = named(output)
    puzzles, lines = _native.read(_file(path, layout), output == "numpy", False)
    return Records(puzzles[1][0] if output == "numpy" else made(container, puzzles), container.numbers(*present(lines)))


def read_table(path: AnyPath, *, output: str = "arrow", **layout: Unpack[Layout]) -> Any:
    """Read every column of any file that the command reads, as a table of the kind that `output` names.

    Grids stay as they were written, but for `"numpy"`, where they become cells. In a text file, another column that
    has only numbers becomes numbers. `"list"` and `"numpy"` give a dict of columns.
    """
    named(output)
    file, (puzzle, solution, is_text) = _native.read_table(_file(path, layout))
    table, grids = arrow().read_file(file), [places[0] for places in (puzzle, solution) if len(places) == 1]
    for index, name in enumerate(table.column_names):
        if is_text and index not in grids:
            table = table.set_column(index, name, arrow().numbers_if_all_are(table.column(index)))
    result = arrow().converted(table, output)
    for index in grids if output == "numpy" else ():
        rows = unpack(table.column(index), layout.get("offset", 0))[0]
        if isinstance(rows, tuple):
            rows = _native.read(Input(rows, stated=stated({}, Layout, **_shape_of(layout))), True, False)[0][1][0]
        result[table.column_names[index]] = rows
    return result


def _shape_of(layout: Layout) -> dict[str, Any]:
    return {name: value for name, value in layout.items() if name in ("box", "size", "regions", "symbols", "rules")}
