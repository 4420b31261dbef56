"""The build backend: maturin's, after it has written the notices of the third-party code in the wheel.

It refuses code that is only under copyleft.
"""

import json
import os
import re
import subprocess
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import maturin

NOTICES = Path("bindings/python/THIRD-PARTY-NOTICES.txt")
MANIFEST = "bindings/python/Cargo.toml"
PERMISSIVE = {"0BSD", "Apache-2.0", "BSD-2-Clause", "BSD-3-Clause", "BSL-1.0", "CC0-1.0", "MIT", "Unicode-3.0", "Zlib"}
NOTICE_NAME = re.compile(r"licen[cs]e|copying|copyright|notice", re.IGNORECASE)
# What a crate bundles under terms of its own. zstd is taken under BSD, and of xz only liblzma is built.
BUNDLED = {"dejavu": "assets/*/LICENSE", "liblzma-sys": "xz/COPYING.0BSD", "zstd-sys": "zstd/LICENSE"}
HEADING = """\
Third-party code in the lanedoku wheel.

Besides Rust's standard library (MIT OR Apache-2.0), the wheel holds code from the crates below, and the DejaVu fonts.
The Apache License 2.0 and the terms of the MIT licence are in LICENSE-APACHE and LICENSE-MIT, beside this file.
"""

Package = dict[str, Any]


def linked_packages() -> list[Package]:
    """The crates whose code can end up in the module, which leaves out macros and build scripts."""
    command = ["cargo", "metadata", "--format-version=1", f"--manifest-path={MANIFEST}"]
    target = os.environ.get("CARGO_BUILD_TARGET", "host-tuple")
    metadata = json.loads(subprocess.check_output([*command, f"--filter-platform={target}"]))
    packages = {package["id"]: package for package in metadata["packages"]}
    needs = {node["id"]: node["deps"] for node in metadata["resolve"]["nodes"]}
    found, waiting = set(), [metadata["resolve"]["root"]]
    while waiting:
        key = waiting.pop()
        if key not in found and not any("proc-macro" in target["kind"] for target in packages[key]["targets"]):
            found.add(key)
            waiting += [need["pkg"] for need in needs[key] if any(use["kind"] is None for use in need["dep_kinds"])]
    return sorted((packages[key] for key in found if packages[key]["source"]), key=lambda it: (it["name"], it["id"]))


def is_permissive(expression: str) -> bool:
    """Whether an SPDX expression can be met by permissive licences alone. Old crates write / for OR."""
    while inner := re.search(r"\(([^()]*)\)", expression):
        expression = expression.replace(inner[0], "MIT" if is_permissive(inner[1]) else "other")
    choices = (choice.split(" AND ") for choice in re.split(" OR |/", expression))
    return any(all(name.partition(" WITH ")[0].strip() in PERMISSIVE for name in names) for names in choices)


def notices_of(package: Package) -> Iterator[str]:
    folder = Path(package["manifest_path"]).parent
    paths = sorted(path for path in folder.iterdir() if path.is_file() and NOTICE_NAME.match(path.name))
    if package["name"] in BUNDLED:
        [bundled] = folder.glob(BUNDLED[package["name"]])
        paths.append(bundled)
    for path in paths:
        text = "\n".join(line.rstrip() for line in path.read_text(encoding="utf-8").splitlines()).strip("\n")
        is_only_apache = text.split()[:4] == ["Apache", "License", "Version", "2.0,"] and len(text) < 12_000
        if not is_only_apache:
            yield text
    if not paths:
        authors = ", ".join(re.sub(r" *<.*>", "", author) for author in package["authors"]) or "its authors"
        yield f"Copyright {authors}, under {package['license']}. The crate has no notice; see {package['repository']}."


def document(packages: list[Package]) -> str:
    holders: dict[str, set[str]] = defaultdict(set)
    for package in packages:
        for text in notices_of(package):
            holders[text].add(package["name"])
    listing = "".join(dict.fromkeys(f"{package['name']}: {package['license']}\n" for package in packages))
    sections = (f"{'=' * 80}\n{', '.join(sorted(names))}\n{'=' * 80}\n\n{text}\n" for text, names in holders.items())
    return "\n".join([HEADING, listing, *sections])


def __getattr__(hook: str) -> Any:
    """Each of maturin's hooks."""
    call = getattr(maturin, hook)
    if hook.startswith(("build_", "prepare_")):
        os.environ["MATURIN_NO_MISSING_BUILD_BACKEND_WARNING"] = "1"
        packages = linked_packages()
        if refused := [f"{it['name']} ({it['license']})" for it in packages if not is_permissive(it["license"] or "")]:
            raise ValueError(f"not under a known permissive licence: {', '.join(refused)}")
        NOTICES.write_text(document(packages), encoding="utf-8")
    return call
