#!/usr/bin/env python3
"""Solve and deduplicate a folder of text or Parquet files with Ray Data.

The result is Parquet with the first record of each class: file, line, puzzle, canon, status, solution. Its rows are in
no promised order; sort them by file and line for that of the input.
A record that has no class, being unreadable or not an ordinary 9x9, is always kept.
"""

import argparse
import os
import site
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

import lanedoku

INPUT_ORDER = ["file", "line"]
COLUMNS = [*INPUT_ORDER, "puzzle", "canon", "status", "solution"]
COMPRESSED = (".gz", ".xz", ".zst")


def plan(folder: Path, column: str | None, part_bytes: int) -> list[dict[str, Any]]:
    """Cuts the files into parts that one task reads: row groups of Parquet, and shards of text."""
    parts = []
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder)
        # Writers of data sets leave such files as _SUCCESS and .part.crc.
        if not path.is_file() or any(part.startswith((".", "_")) for part in name.parts):
            continue
        file = {"path": str(path), "file": name.as_posix()}
        if is_parquet(path):
            with pq.ParquetFile(path) as table:
                if (column or "puzzle") not in table.schema_arrow.names:
                    raise ValueError(f"{path}: there is no column {column or 'puzzle'!r}; name one with --column")
                first_row = 1
                for group in range(table.num_row_groups):
                    parts.append({**file, "part": group, "shards": 0, "first_row": first_row})
                    first_row += table.metadata.row_group(group).num_rows
        else:
            shards = 1 if path.suffix in COMPRESSED else path.stat().st_size // part_bytes + 1
            parts += [{**file, "part": shard, "shards": shards, "first_row": 0} for shard in range(shards)]
    if not parts:
        raise ValueError(f"{folder}: there is nothing to read; give a folder of text or Parquet files")
    return parts


def is_parquet(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(4) == b"PAR1"


def classify(parts: pa.Table, column: str | None, buckets: int) -> Iterator[pa.Table]:
    """Reads parts, and gives each record its minlex form and a bucket that its whole class shares."""
    for part in parts.to_pylist():
        if part["shards"]:
            shard = f"{part['part']}/{part['shards']}"
            puzzles, lines = lanedoku.read(part["path"], output="arrow", column=column, shard=shard)
        else:
            with pq.ParquetFile(part["path"]) as table:
                puzzles = table.read_row_group(part["part"], columns=[column or "puzzle"]).column(0)
            lines = part["first_row"] + np.arange(len(puzzles))
        forms = lanedoku.canon(puzzles, threads=1).form.cast(pa.string())
        hashes = (zlib.crc32(form) if form else row for row, form in enumerate(forms.cast(pa.binary()).to_pylist()))
        yield pa.table(
            {
                "file": pa.repeat(part["file"], len(puzzles)),
                "line": lines,
                "puzzle": puzzles.cast(pa.string()),
                "canon": forms,
                "bucket": np.fromiter(hashes, np.int64) % buckets,
            }
        )


def solve_first_of_each_class(bucket: pa.Table) -> pa.Table:
    ordered = bucket.sort_by([(key, "ascending") for key in ["canon", *INPUT_ORDER]])
    forms = ordered["canon"]
    differs = pc.not_equal(forms[1:], forms[:-1]).fill_null(True)
    kept = ordered.filter(np.concatenate([[True], differs.to_numpy()]))
    solutions, statuses = lanedoku.solve(kept["puzzle"], threads=1)
    return kept.append_column("status", statuses.cast(pa.string())).append_column("solution", solutions).select(COLUMNS)


@contextmanager
def local_settings() -> Iterator[None]:
    """Keeps a cluster that starts here to this machine. Ray reads some of these settings as it is imported."""
    with tempfile.TemporaryDirectory() as home:
        # Without this file, Ray asks the clouds' metadata addresses where it runs, even with usage statistics off.
        Path(home, "ray_bootstrap_config.yaml").write_text("provider: {type: local}\n")
        os.environ.update(PYTHONUSERBASE=site.getuserbase(), HOME=home, RAY_USAGE_STATS_ENABLED="0")
        # Despite its name, this is what binds Ray to loopback on Linux too.
        os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"
        yield


def run(parts: list[dict[str, Any]], args: argparse.Namespace) -> None:
    import ray

    if args.address:
        ray.init(address=args.address)
    else:
        ray.init(address="local", num_cpus=args.workers, include_dashboard=False)
    try:
        context = ray.data.DataContext.get_current()
        # This shuffle is made of plain tasks, which Ray runs again when their worker dies.
        context.shuffle_strategy = "sort_shuffle_pull_based"
        settings = {"column": args.column, "buckets": 4 * len(parts)}
        records = ray.data.from_items(parts, override_num_blocks=len(parts))
        records = records.map_batches(classify, batch_format="pyarrow", batch_size=None, fn_kwargs=settings)
        solved = records.groupby("bucket").map_groups(solve_first_of_each_class, batch_format="pyarrow")
        solved.write_parquet(str(args.output.resolve()))
    finally:
        ray.shutdown()


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("input", type=Path, help="a folder of puzzle files, in any layout or as Parquet")
    parser.add_argument("output", type=Path, help="a new or empty folder for the result")
    parser.add_argument("--column", help="the column that holds the puzzles (default in Parquet: puzzle)")
    parser.add_argument("--part-bytes", type=positive, default=32 << 20, help="text per task (default: 32 MiB)")
    cluster = parser.add_mutually_exclusive_group()
    cluster.add_argument("--address", help="a running cluster, or auto (default: start one on loopback)")
    cluster.add_argument("--workers", type=positive, help="the workers of a local cluster (default: one per CPU)")
    args = parser.parse_args()
    try:
        if args.output.exists() and any(args.output.iterdir()):
            raise ValueError(f"{args.output}: the folder is not empty; give a new one")
        parts = plan(args.input.resolve(), args.column, args.part_bytes)
        args.output.mkdir(parents=True, exist_ok=True)
    except (OSError, ValueError) as error:
        parser.error(str(error))
    try:
        with nullcontext() if args.address else local_settings():
            run(parts, args)
    except ValueError as error:
        # Ray wraps a task's error in pages of its own.
        parser.exit(2, f"{parser.prog}: error: {getattr(error, 'cause', error)}\n")


if __name__ == "__main__":
    main()
