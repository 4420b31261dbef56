"""Making puzzles."""

from collections.abc import Sequence
from typing import Any, Literal, Unpack, overload

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._buffers import split_lines
from ._input import Input, Shape, at_least, clue_range, listed, named, seed_or_fresh, stated
from ._results import Grid
from ._series import arrow


class Recipe(Shape, total=False):
    """The keywords that say which puzzles to make, as the command's flags do."""

    seed: int | None
    symmetry: str | None
    clues: int | tuple[int, int] | None
    rating: str | float | tuple[float | None, float | None] | None
    grade: str | Sequence[str] | None
    minimal: bool | None
    pattern: str | None
    max_attempts: int | None


def _wishes(n: int | None, recipe: Recipe) -> dict[str, Any]:
    at_least(0, n=n)
    at_least(1, max_attempts=recipe.get("max_attempts"))
    keywords, rating = stated(recipe, Recipe), recipe.get("rating")
    if isinstance(rating, tuple | list):
        rating = "..".join("" if bound is None else str(bound) for bound in rating)
    return {name: keywords.get(name) for name in Recipe.__annotations__} | {
        # Only a recipe takes the rules killer and jigsaw.
        "stated": keywords | {"rules": ""},
        "grades": [name.strip() for names in listed(recipe.get("grade") or ()) for name in names.split(",")],
        "rating": None if rating is None else str(rating),
        "clues": clue_range(recipe.get("clues")),
        "seed": seed_or_fresh(recipe.get("seed")),
    }


@overload
def generate(n: None = None, **recipe: Unpack[Recipe]) -> Grid: ...
@overload
def generate(n: int, *, output: Literal["list"] = "list", **recipe: Unpack[Recipe]) -> list[Grid]: ...
@overload
def generate(n: int, *, output: Literal["numpy"], **recipe: Unpack[Recipe]) -> NDArray[np.uint8]: ...
@overload
def generate(n: int, *, output: Literal["arrow", "pandas", "polars"], **recipe: Unpack[Recipe]) -> Any: ...
def generate(n: int | None = None, *, output: str = "list", **recipe: Unpack[Recipe]) -> Any:
    """Make `n` puzzles with one solution each, or `n` of each `grade`; without `n`, one string.

    The keywords mean what the command's flags do. Without a `seed` it draws one, which `last_seed` tells.
    """
    container, wishes = named(output), _wishes(n, recipe)
    texts = split_lines(_native.generate(1 if n is None else n, wishes, False))
    if output == "numpy":
        return _native.read(Input(texts, stated=wishes["stated"]), True, True)[0][1][0]
    puzzles = container.grids(texts)
    return puzzles[0] if n is None and output == "list" and len(puzzles) == 1 else puzzles


def generate_table(n: int, *, output: str = "arrow", **recipe: Unpack[Recipe]) -> Any:
    """As `generate`, in a table of `puzzle`, `solution` and `grade`, and `regions` and `rules` if there are any.

    `"list"` and `"numpy"` give a dict of columns.
    """
    named(output)
    wishes = _wishes(n, recipe)
    table = arrow().read_file(_native.generate(n, wishes, True))
    result = arrow().converted(table, output)
    for name in ("puzzle", "solution") if output == "numpy" else ():
        texts = arrow().unpack_arrow(table[name], 0)[0]
        result[name] = _native.read(Input(texts, stated=wishes["stated"]), True, True)[0][1][0]
    return result
