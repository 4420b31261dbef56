"""Every command, with every extension of -o. Another library reads the result back, or the name is refused."""

import csv
import gzip
import io
import json
import lzma
import os
import re
import subprocess
from html.parser import HTMLParser
from xml.etree import ElementTree

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pypdf
import pytest
from PIL import Image
from samples import COMMAND, EASY, PUZZLES, ROOT, SEVERAL, SOLUTION, cells

import lanedoku

# The plain binary starts sooner than the wheel's, and this starts it over a thousand times.
PROGRAM = os.environ.get("LANEDOKU", COMMAND)
SOURCE = (ROOT / "crates/records/src/output/format.rs").read_text()
FORMAT_OF = {
    ending: name
    for name, endings in re.findall(r'\(Format::\w+, "(\w+)", &\[(.*)\]\)', SOURCE)
    for ending in re.findall(r"\w+", endings)
} | {"txt": "text", "unknown": "text"}
FOREIGN = re.findall(r"\w+", re.search(r'const FOREIGN: &str =\s*"([^"]*)"', SOURCE)[1])
PACKED = ["txt.gz", "csv.gz", "jsonl.zst", "tsv.xz", "json.gz", "svg.gz", "html.gz", "lp.gz"]
NEVER = [*FOREIGN, "parquet.gz", "npy.zst", "png.gz", "pdf.xz", "xlsx.gz"]

TABLES = {"text", "csv", "tsv", "jsonl", "json", "parquet", "arrow"}
GRIDS = TABLES | {"npy", "npz"}
BENCH = ["--repeats=1", "--puzzles=16", "--min-time=0.001", "-j1", "one.txt"]
# Each command's arguments, and what it can write. Those that take no -o have neither.
COMMANDS = {
    "solve": (["table.csv"], GRIDS),
    "count": (["table.csv", SEVERAL], TABLES),
    "enumerate": ([SEVERAL], GRIDS),
    "explain": (["one.txt"], {"text", "jsonl", "json", "html"}),
    "rate": (["table.csv"], TABLES),
    "generate": (["-n3", "--seed=1"], GRIDS),
    "render": (["one.txt"], {"text", "svg", "png", "pdf"}),
    "convert": (["table.csv"], GRIDS),
    "validate": (["table.csv"], TABLES | {"html"}),
    "annotate": (["--add=canon", "table.csv"], GRIDS),
    "select": (["--where=id>0", "table.csv"], GRIDS),
    "dedup": (["table.csv"], GRIDS),
    "augment": (["-n2", "--seed=1", "table.csv"], GRIDS),
    "split": (["--part=out=1", "table.csv"], GRIDS),
    "score": (["--prediction=solution", "--by=id", "table.csv"], TABLES),
    "stats": (["table.csv"], TABLES | {"html"}),
    "canon": (["table.csv"], GRIDS),
    "neighbours": (["--remove=1", "--add=1", "one.txt"], GRIDS),
    "minimize": (["table.csv"], GRIDS),
    "unavoidable": (["--max-size=6", "table.csv"], TABLES),
    "scan": (["--clues=4", "1234341221434321"], GRIDS),
    "export": (["one.txt"], {"text", "lp", "mps", "cnf"}),
    "bench": (BENCH, TABLES | {"markdown", "svg", "png", "pdf"}),
    "merge": (["summary.csv"], TABLES),
    "completions": None,
    "man": None,
}
TIMED = {"bench"}


def read_delimited(data, delimiter):
    return [*csv.DictReader(io.StringIO(data.decode(), newline=""), delimiter=delimiter, strict=True)]


def read_html(data):
    tags, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, _: tags.append(tag)
    parser.feed(data.decode())
    return data.lower().startswith(b"<!doctype html>") and "title" in tags and len(tags) > 10


def read_json(data):
    document = json.loads(data)
    return document if isinstance(document, list) else [document]


READERS = {
    "csv": lambda data: read_delimited(data, ","),
    "tsv": lambda data: read_delimited(data, "\t"),
    "jsonl": lambda data: [json.loads(line) for line in data.splitlines()],
    "json": read_json,
    "parquet": lambda data: pq.read_table(pa.BufferReader(data)).to_pylist(),
    "arrow": lambda data: pa.ipc.open_file(data).read_all().to_pylist(),
    "npy": lambda data: np.load(io.BytesIO(data)).tolist(),
    "npz": lambda data: {name: array.tolist() for name, array in np.load(io.BytesIO(data)).items()},
    "html": read_html,
    "svg": lambda data: ElementTree.fromstring(data).tag.endswith("}svg"),
    "png": lambda data: len(Image.open(io.BytesIO(data), formats=["PNG"]).convert("L").getcolors()) > 1,
    "pdf": lambda data: pypdf.PdfReader(io.BytesIO(data), strict=True).pages[0].extract_text(),
    "markdown": lambda data: re.search(rb"^\| *:?---", data, re.MULTILINE),
    # .ci/exports gives these three to real solvers.
    "lp": lambda data: re.search(rb"(?is)^subject to$.*^end$", data, re.MULTILINE),
    "mps": lambda data: re.search(rb"(?s)^ROWS$.*^ENDATA$", data, re.MULTILINE),
    "cnf": lambda data: re.search(rb"^p cnf 729 \d+$", data, re.MULTILINE),
    "text": bytes.decode,
}
UNPACKERS = {
    "gz": gzip.decompress,
    "xz": lzma.decompress,
    "zst": lambda it: pa.input_stream(pa.py_buffer(it), "zstd").read(),
}


def spelt(value):
    """A value in one spelling, whichever format it came from."""
    text = "" if value is None else json.dumps(value) if isinstance(value, bool) else str(value)
    return float(text) if re.fullmatch(r"[0-9]{1,15}(\.[0-9]+)?(e-[0-9]+)?", text) else text


@pytest.fixture
def attempt(tmp_path):
    solutions = lanedoku.solve(PUZZLES[:3]).solution
    rows = [["id", "puzzle", "solution", "note"], *zip("012", PUZZLES, solutions, ['a, "b"', "", "é\tc"], strict=False)]
    with (tmp_path / "table.csv").open("w", newline="") as file:
        csv.writer(file).writerows(rows)
    (tmp_path / "one.txt").write_text(EASY)
    subprocess.run([PROGRAM, "solve", "-q", SOLUTION, "--summary=summary.csv"], cwd=tmp_path, check=True)
    inputs = set(tmp_path.iterdir())

    def attempt(command, ending):
        """The finished command, and the contents of each file that it left."""
        name = f"{{}}.{ending}" if command == "split" else f"out.{ending}"
        arguments = [PROGRAM, command, *COMMANDS[command][0], "-q", "-o", name]
        done = subprocess.run(arguments, cwd=tmp_path, capture_output=True, text=True, timeout=60)
        files = {path.name: path.read_bytes() for path in set(tmp_path.iterdir()) - inputs}
        for name in files:
            (tmp_path / name).unlink()
        return done, files

    return attempt


def test_no_command_and_no_format_is_left_out():
    listing = subprocess.check_output([PROGRAM, "--help"], text=True).partition("Options:")[0]
    assert set(re.findall(r"^  ([a-z]+)  ", listing, re.MULTILINE)) - {"help"} == COMMANDS.keys()
    for command in (name for name, known in COMMANDS.items() if known is None):
        assert "--output" not in subprocess.check_output([PROGRAM, command, "--help"], text=True)
    assert set(FORMAT_OF.values()) == READERS.keys()
    assert "xlsx" in FOREIGN


@pytest.mark.parametrize("command", [name for name, known in COMMANDS.items() if known])
def test_a_name_gets_its_format_or_is_refused(command, attempt):
    results, writable = {}, COMMANDS[command][1]
    for ending in [*FORMAT_OF, *PACKED, *NEVER]:
        (done, files), (own, _, packing) = attempt(command, ending), ending.partition(".")
        if ending in NEVER or FORMAT_OF[own] not in writable:
            assert (done.returncode, files, done.stdout) == (2, {}, ""), ending
            if FORMAT_OF.get(own) not in writable:
                offered = re.findall(r"\.(\w+)", done.stderr.partition("it can be")[2])
                assert {FORMAT_OF[name] for name in offered} | {"text"} == writable, done.stderr
            continue
        assert (done.returncode, [*files]) == (0, [f"out.{ending}"]), done.stderr
        results[ending] = READERS[FORMAT_OF[own]](UNPACKERS.get(packing, bytes)(files[f"out.{ending}"]))
        assert results[ending], ending
    if "csv" in writable:
        tables = {
            ending: rows for ending, rows in results.items() if FORMAT_OF[ending.split(".")[0]] in TABLES - {"text"}
        }
        check_tables_agree(command, tables)
    if "npy" in writable:
        columns = [[row[name] for row in results["csv"]] for name in results["csv"][0]]
        grids = [cells(texts).tolist() for texts in columns if all(re.fullmatch(r"[.\d]{16,}", it) for it in texts)]
        assert results["npy"] in grids
        assert any(array in grids for array in results["npz"].values())


def check_tables_agree(command, tables):
    def facts(rows):
        return [[*row, *([] if command in TIMED else map(spelt, row.values()))] for row in rows]

    for ending, rows in tables.items():
        # The JSON of stats is one document, and text has numbers to as few as one decimal.
        if command != "stats" or not ending.startswith("json"):
            assert facts(rows) == [pytest.approx(row, abs=0.06) for row in facts(tables["csv"])], ending
