"""Annotate a folder of puzzle files with Ray, and go on from where an earlier run stopped.

Each part of each file becomes a Parquet file with the records' fields and measures, as `lanedoku annotate` writes it.
Any flag that is not listed here goes to that command, such as --column, --rules or --max.
"""

import argparse
import json
import os
import shutil
import site
import subprocess
import sys
import tempfile
import uuid
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from . import __version__

_UNSHARDED = (".gz", ".xz", ".zst", ".xlsx")
_CLASS = "lanedoku class"
_MOST_BUCKETS = 256


@dataclass
class Part:
    """What one task reads. The size and the time tell whether its file has changed."""

    name: str
    size: int
    modified: int
    shard: int
    shards: int


@dataclass
class Job:
    """Everything that decides the result. Each step leaves one file, which appears only when it is whole."""

    input: str
    output: str
    add: str
    flags: list[str]
    dedup: bool
    parts: list[Part]
    version: str = __version__

    @property
    def buckets(self) -> int:
        return min(len(self.parts), _MOST_BUCKETS)

    def result(self, index: int) -> Path:
        return Path(self.output, f"{self.parts[index].name}.{self.parts[index].shard:06}.parquet")

    def scrap(self, name: str) -> Path:
        return Path(self.output, "_unfinished", name)

    @contextmanager
    def making(self, path: Path) -> Iterator[Path]:
        draft = self.scrap(f"{uuid.uuid4()}.parquet")
        yield draft
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        draft.replace(path)

    def annotate(self, index: int, path: Path) -> None:
        part, add = self.parts[index], f"{self.add},{_CLASS}=canon" if self.dedup else self.add
        shard = [f"--shard={part.shard}/{part.shards}"] if part.shards > 1 else []
        with self.making(path) as draft:
            command = [sys.executable, "-Pm", "lanedoku", "annotate", "-qj1", f"--add={add}", *shard, *self.flags]
            done = subprocess.run(
                [*command, "-o", draft, Path(self.input, part.name)], stdin=subprocess.DEVNULL, capture_output=True
            )
            messages = done.stderr.decode(errors="replace")
            if done.returncode < 0:
                raise ChildProcessError(f"{part.name}: signal {-done.returncode} ended its task")
            if done.returncode > 1 or not draft.exists():
                raise ValueError(messages.strip().removeprefix("error: "))
            with self.making(self.scrap(f"messages-{index}")) as note:
                note.write_text(json.dumps([done.returncode, messages]))

    def sort_classes(self, index: int, path: Path) -> None:
        """Gives each record that has a class the bucket which its whole class shares."""
        forms = pq.read_table(self.scrap(f"annotated-{index}"), columns=[_CLASS], partitioning=None)[_CLASS]
        keys = pa.table({"form": forms.cast(pa.large_binary()), "row": np.arange(len(forms))}).drop_null()
        hashes = np.fromiter(map(zlib.crc32, keys["form"].to_pylist()), np.int64)
        keys = keys.append_column("bucket", pa.array(hashes % self.buckets))
        self._write_by("bucket", keys.append_column("part", pa.repeat(index, len(keys))), path)

    def find_repeats(self, bucket: int, path: Path) -> None:
        keys = self._read_by("bucket", bucket, "classes", len(self.parts))
        keys = keys.sort_by([(name, "ascending") for name in ("form", "part", "row")])
        repeats = keys[1:].filter(pc.equal(keys["form"][1:], keys["form"][:-1]))
        self._write_by("part", repeats.select(["part", "row"]), path)

    def drop_repeats(self, index: int, path: Path) -> None:
        table = pq.read_table(self.scrap(f"annotated-{index}"), partitioning=None).drop_columns(_CLASS)
        is_kept = np.ones(len(table), bool)
        is_kept[self._read_by("part", index, "repeats", self.buckets)["row"].to_numpy()] = False
        with self.making(path) as draft:
            pq.write_table(table.filter(is_kept), draft)

    def _write_by(self, column: str, table: Any, path: Path) -> None:
        with self.making(path) as draft:
            pq.write_table(table.sort_by(column), draft, row_group_size=len(table) // self.buckets + 1024)

    def _read_by(self, column: str, value: int, step: str, count: int) -> Any:
        paths = [self.scrap(f"{step}-{index}") for index in range(count)]
        return pq.read_table(paths, filters=[(column, "=", value)], partitioning=None)

    def steps(self) -> list[tuple[Callable[["Job", int, Path], None], list[Path]]]:
        """Each step, with the file of each of its tasks."""
        results = [*map(self.result, range(len(self.parts)))]
        if not self.dedup:
            return [(Job.annotate, results)]
        earlier = [(Job.annotate, "annotated"), (Job.sort_classes, "classes"), (Job.find_repeats, "repeats")]
        counts = [len(results), len(results), self.buckets]
        return [
            *(
                (step, [self.scrap(f"{name}-{index}") for index in range(count)])
                for (step, name), count in zip(earlier, counts, strict=True)
            ),
            (Job.drop_repeats, results),
        ]


def plan(folder: Path, output: Path, part_bytes: int) -> list[Part]:
    def refuse(error: OSError) -> None:
        raise error

    parts = []
    walk = os.walk(folder, onerror=refuse, followlinks=True)
    for path in sorted(Path(parent, name) for parent, _, names in walk for name in names):
        name = path.relative_to(folder)
        # Writers of data sets leave such files as _SUCCESS and .part.crc.
        if any(part.startswith((".", "_")) for part in name.parts) or (output != folder and output in path.parents):
            continue
        stat = path.stat()
        shards = min(stat.st_size, 1) if path.suffix in _UNSHARDED else -(-stat.st_size // part_bytes)
        parts += [Part(name.as_posix(), stat.st_size, stat.st_mtime_ns, shard, shards) for shard in range(shards)]
    if not parts:
        raise ValueError(f"{folder}: there is nothing to read; give a folder of puzzle files")
    return parts


def claim_folder(job: Job) -> None:
    """Takes a new folder, or one that the same job has begun."""
    folder, description = Path(job.output), json.dumps(asdict(job) | {"output": None})
    note = folder / "_job.json"
    if note.exists():
        # A run that a mistyped flag ended has made nothing, and may be corrected.
        has_results = Path(folder, "_SUCCESS").exists() or any(job.scrap("").glob("messages-*"))
        if has_results and note.read_text() != description:
            raise ValueError(f"{folder}: it was begun with other files, flags or another version; give a new folder")
    elif folder.exists() and any(path != job.scrap("") for path in folder.iterdir()):
        raise ValueError(f"{folder}: the folder is not empty; give a new one")
    job.scrap("").mkdir(parents=True, exist_ok=True)
    with job.making(note) as draft:
        draft.write_text(description)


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


def run(job: Job, **cluster: Any) -> None:
    try:
        import ray
    except ModuleNotFoundError:
        raise ValueError("Ray is not installed; install lanedoku[ray]") from None
    try:
        ray.init(**cluster)
    except Exception as error:
        # Ray raises a bare Exception for a slow start. Left alone, it would give the exit status of an invalid record.
        raise ValueError(f"Ray did not start: {error}") from None
    try:
        shared = ray.put(job)
        for step, paths in job.steps():
            task = ray.remote(max_retries=10, retry_exceptions=[ChildProcessError])(step)
            ray.get([task.remote(shared, index, path) for index, path in enumerate(paths) if not path.exists()])
    except ray.exceptions.RayError as error:
        # Ray wraps a task's error in pages of its own.
        raise ValueError(getattr(error, "cause", error)) from None
    finally:
        ray.shutdown()


def finish(job: Job) -> int:
    """Passes on what every part reported, in this run or an earlier one, and returns the exit status."""
    success = Path(job.output, "_SUCCESS")
    if not success.exists():
        notes = [json.loads(job.scrap(f"messages-{index}").read_text()) for index in range(len(job.parts))]
        with job.making(success) as draft:
            draft.write_text(json.dumps([max(status for status, _ in notes), "".join(text for _, text in notes)]))
    shutil.rmtree(job.scrap(""), ignore_errors=True)
    status, messages = json.loads(success.read_text())
    sys.stderr.write(messages)
    return int(status)


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser("lanedoku-ray", description=__doc__, allow_abbrev=False)
    parser.add_argument("input", type=Path, help="a folder of puzzle files, in any layout or format")
    parser.add_argument("output", type=Path, help="a new folder for the result, or that of a run to go on with")
    parser.add_argument("--add", action="append", metavar="MEASURES", help="the measures (default: status,solution)")
    parser.add_argument("--dedup", action="store_true", help="keep only the first record of each class")
    parser.add_argument("--part-bytes", type=positive, default=32 << 20, help="input per task (default: 32 MiB)")
    cluster = parser.add_mutually_exclusive_group()
    cluster.add_argument("--address", help="a running cluster, or auto (default: start one on loopback)")
    cluster.add_argument("--workers", type=positive, help="the workers of a local cluster (default: one per CPU)")
    args, flags = parser.parse_known_args(arguments)
    try:
        folder, output, add = args.input.resolve(), args.output.resolve(), ",".join(args.add or ["status,solution"])
        job = Job(str(folder), str(output), add, flags, args.dedup, plan(folder, output, args.part_bytes))
        claim_folder(job)
        is_done = Path(output, "_SUCCESS").exists()
        if args.address and not is_done:
            run(job, address=args.address)
        elif not is_done:
            with local_settings():
                run(job, address="local", num_cpus=args.workers, include_dashboard=False)
        return finish(job)
    except (OSError, ValueError) as error:
        parser.exit(2, f"{parser.prog}: error: {error}\n")
