"""Pictures and books."""

from pathlib import Path
from typing import Any, Unpack

from . import _native
from ._files import AnyPath
from ._input import Reading, at_least, prepare


def render(
    puzzles: Any,
    format: str = "svg",
    *,
    solved: bool = False,
    black: bool = False,
    draw_symbols: str | None = None,
    max_guesses: int | None = None,
    **reading: Unpack[Reading],
) -> Any:
    """Draw one puzzle, or each of many into a list: as `svg` or a boxed `grid` in a string, or as `png` in bytes.

    The keywords mean what the command's flags do. An invalid row gets None.
    """
    if format not in ("svg", "png", "grid"):
        raise ValueError(f"format must be 'svg', 'png' or 'grid', not {format!r}; book writes a PDF")
    at_least(0, max_guesses=max_guesses)
    rows = prepare(puzzles, reading)[0]
    drawn = _native.render(rows, format, solved, (black, draw_symbols), max_guesses)
    pictures = [picture if picture is None or format == "png" else picture.decode() for picture in drawn]
    return pictures[0] if rows.is_single else pictures


def book(
    puzzles: Any,
    path: AnyPath,
    *,
    title: str | None = None,
    title_page: bool = False,
    subtitle: str | None = None,
    sections: bool = False,
    per_page: int | None = None,
    solutions: bool = False,
    paper: str = "a4",
    black: bool = False,
    draw_symbols: str | None = None,
    max_guesses: int | None = None,
    **reading: Unpack[Reading],
) -> None:
    """Write a PDF book of the puzzles, numbered and graded. The keywords mean what the flags of `render` do."""
    at_least(1, per_page=per_page)
    at_least(0, max_guesses=max_guesses)
    wishes = {
        "title": title,
        "title_page": subtitle or ("" if title_page else None),
        "sections": sections,
        "ink": (black, draw_symbols),
        "per_page": per_page,
        "solutions": solutions,
        "paper": paper,
        "max_guesses": max_guesses,
    }
    Path(path).write_bytes(_native.book(prepare(puzzles, reading)[0], wishes))
