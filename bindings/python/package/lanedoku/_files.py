"""Reading and writing files."""

import os
from pathlib import Path
from typing import Any, Literal, TypeAlias, TypedDict, Unpack, overload

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._buffers import Rows, encode
from ._containers import Arrays, present
from ._input import Input, Reading, at_least, named, prepare, unpack
from ._results import Grid, Records
from ._series import arrow

AnyPath: TypeAlias = str | os.PathLike[str]


class Layout(TypedDict, total=False):
    """The keywords that say how a file is written, as the command's flags do."""

    layout: str | None
    box: tuple[int, int] | None
    regions: str | None
    regions_column: str | int | None
    symbols: str | None
    mixed: bool
    no_comments: bool
    offset: int


def _file(path: AnyPath, column: str | int | None, shard: str | None, layout: Layout) -> dict[str, object]:
    if unknown := layout.keys() - Layout.__annotations__.keys():
        raise TypeError(f"unexpected keyword {min(unknown)!r}")
    # Raises the OSError that Python's callers expect of a missing file.
    os.stat(path)
    columns = {"column": column, "regions_column": layout.get("regions_column")}
    return {
        **{"layout": None, "regions": None, "symbols": None, "mixed": False, "no_comments": False, "offset": 0},
        **layout,
        **{name: None if value is None else str(value) for name, value in columns.items()},
        **{"path": os.fspath(path), "shard": shard, "boxes": layout.get("box")},
    }


@overload
def read(
    path: AnyPath,
    *,
    output: Literal["list"] = "list",
    column: str | int | None = None,
    shard: str | None = None,
    **layout: Unpack[Layout],
) -> Records[list[Grid | None], list[int]]: ...
@overload
def read(
    path: AnyPath,
    *,
    output: Literal["numpy"],
    column: str | int | None = None,
    shard: str | None = None,
    **layout: Unpack[Layout],
) -> Records[NDArray[np.uint8], NDArray[np.int64]]: ...
@overload
def read(
    path: AnyPath,
    *,
    output: Literal["arrow", "pandas", "polars"],
    column: str | int | None = None,
    shard: str | None = None,
    **layout: Unpack[Layout],
) -> Records[Any, Any]: ...
def read(
    path: AnyPath,
    *,
    output: str = "list",
    column: str | int | None = None,
    shard: str | None = None,
    layout: str | None = None,
    box: tuple[int, int] | None = None,
    regions: str | None = None,
    regions_column: str | int | None = None,
    symbols: str | None = None,
    mixed: bool = False,
    no_comments: bool = False,
    offset: int = 0,
) -> Records[Any, Any]:
    """Read the puzzles of any file that the command reads. An unreadable record keeps its place, as a missing one.

    The keywords mean what the command's flags do.
    """
    container = named(output)
    stated = Layout(layout=layout, box=box, regions=regions, regions_column=regions_column, symbols=symbols)
    stated |= Layout(mixed=mixed, no_comments=no_comments, offset=offset)
    puzzles, lines = _native.read(_file(path, column, shard, stated))
    if isinstance(container, Arrays):
        return Records(_as_cells(puzzles, stated), lines)
    return Records(container.grids(puzzles), container.numbers(*present(lines)))


def read_table(
    path: AnyPath,
    *,
    output: str = "arrow",
    column: str | int | None = None,
    shard: str | None = None,
    **layout: Unpack[Layout],
) -> Any:
    """Read every column of any file that the command reads, as a table of the kind that `output` names.

    Grids stay as they were written, but for `"numpy"`, where they become cells. In a text file, another column that
    has only numbers becomes numbers. `"list"` and `"numpy"` give a dict of columns.
    """
    container = named(output)
    file, grids, is_text = _native.read_table(_file(path, column, shard, layout))
    table = arrow().read_file(file, [*grids[0], *grids[1]] if is_text else None)
    if output == "pandas":
        return table.to_pandas()
    if output == "polars":
        import polars as pl

        return pl.DataFrame(table)
    if output == "list":
        return table.to_pydict()
    if isinstance(container, Arrays):
        columns = {name: np.asarray(values) for name, values in zip(table.column_names, table.columns, strict=True)}
        for index in (place[0] for place in grids if len(place) == 1):
            columns[table.column_names[index]] = _as_cells(
                unpack(table.column(index), layout.get("offset", 0))[0], layout
            )
        return columns
    return table


def _as_cells(rows: Rows, layout: Layout) -> Any:
    if not isinstance(rows, tuple):
        return rows
    regions = layout.get("regions")
    maps = None if regions is None else encode([regions])
    return _native.cells(Input(rows, boxes=layout.get("box"), regions=maps, symbols=layout.get("symbols")))


def book(
    puzzles: Any,
    path: AnyPath,
    *,
    title: str | None = None,
    per_page: int | None = None,
    solutions: bool = False,
    paper: str = "a4",
    **reading: Unpack[Reading],
) -> None:
    """Write a PDF book of the puzzles, numbered and graded, as the command's `render` does."""
    at_least(1, per_page=per_page)
    Path(path).write_bytes(_native.book(prepare(puzzles, reading)[0], title, per_page, solutions, paper))
