"""Checks that a crate keeps the public API of an earlier version, from rustdoc's JSON of both.

Each version becomes a set of promises, such as "`Shape` is `Send`" or "`Content` has exactly these variants", and every
old promise must still be there. A type is known by the public paths that lead to it, so it may move between private
modules, or be renamed and re-exported. The check errs on the strict side: it refuses any change to a signature or a
bound, even one that callers would not notice.
"""

import argparse
import json
import sys
from collections.abc import Iterator
from pathlib import Path

from rust_syntax import Json, Speller, variant

TYPES = ("struct", "enum", "union", "trait", "type_alias")
# Stable Rust cannot name these.
UNSTABLE_TRAITS = ("::Freeze", "::UnsafeUnpin", "::StructuralPartialEq", "::TrivialClone")


class Api:
    """One version of the crate."""

    def __init__(self, file: Path) -> None:
        self._document = json.loads(file.read_text())
        self._items: dict[int, Json] = {int(key): item for key, item in self._document["index"].items()}
        # A function or a module may share its name with a type, so the key holds the kind too.
        self.public: dict[tuple[str, str], int] = dict(self._exports(self._document["root"], "", ()))
        self.names: dict[int, str] = {}
        for (path, kind), number in sorted(self.public.items(), reverse=True):
            if kind in TYPES:
                self.names[number] = path
        self._mentioned: set[int] = set()

    def adopt_names(self, old: "Api") -> None:
        """Calls each type what the old version calls the type at the same public path."""
        for place, number in old.public.items():
            if number in old.names and place in self.public:
                self.names[self.public[place]] = old.names[number]

    def _exports(self, module: int, prefix: str, within: tuple[int, ...]) -> Iterator[tuple[tuple[str, str], int]]:
        """What can be named through a module. Globs come first, since the other names shadow theirs."""
        if module in within:
            return
        content = variant(self._items[module]["inner"])[1]
        members = [self._items[number] for number in content.get("items", content.get("variants"))]
        for member in sorted(members, key=lambda member: not member["inner"].get("use", {}).get("is_glob")):
            use = member["inner"].get("use")
            name, number = (use["name"], use["id"]) if use else (member["name"], member["id"])
            if use and use["is_glob"]:
                yield from self._exports(number, prefix, (*within, module))
                continue
            kind = variant(self._items[number]["inner"])[0] if number in self._items else "foreign"
            yield (prefix + name, kind), number
            if kind == "module":
                yield from self._exports(number, f"{prefix}{name}::", (*within, module))

    def _name_of(self, number: int) -> str:
        if number in self.names:
            return self.names[number]
        summary = self._document["paths"].get(str(number))
        if summary and summary["crate_id"] != 0:
            return "::".join(summary["path"])
        # No path leads to it, but a caller can hold one and use its members.
        self._mentioned.add(number)
        return f"(unnameable) {summary['path'][-1] if summary else self._items[number]['name']}"

    def _alias_of(self, number: int) -> Json:
        alias = self._items.get(number, {}).get("inner", {}).get("type_alias")
        return alias["type"] if alias and not alias["generics"]["params"] else None

    def _speller(self, own_type: Json = None) -> Speller:
        return Speller(self._name_of, self._alias_of, own_type)

    def promises(self) -> set[str]:
        found = set()
        for (path, kind), number in self.public.items():
            found.add(f"{path} is the {kind} {self._name_of(number) if kind in (*TYPES, 'foreign') else path}")
            if kind != "foreign":
                found |= set(self._item(self.names.get(number, path), self._items[number], self._speller()))
        described: set[int] = set()
        while waiting := (self._mentioned - described) & self._items.keys():
            for number in waiting:
                found |= set(self._item(self._name_of(number), self._items[number], self._speller()))
            described |= waiting
        return found

    def _item(self, name: str, item: Json, speller: Speller) -> Iterator[str]:
        kind, content = variant(item["inner"])
        generics = content.get("generics") if isinstance(content, dict) else None
        parameters, bounds = speller.generics(generics) if generics else ("", "")
        is_exhaustive = "non_exhaustive" not in item["attrs"]
        match kind:
            case "function":
                header, inputs = content["header"], content["sig"]["inputs"]
                method = "method" if inputs and inputs[0][0] == "self" else "function"
                signature = f"{'async ' * header['is_async']}fn{parameters}{speller.signature(content['sig'])}{bounds}"
                yield f"{name} is a {method}: {signature}"
                yield from [f"{name} is const"] * header["is_const"] + [f"{name} is safe"] * (not header["is_unsafe"])
                yield from [f"{name} has a body"] * content["has_body"]
            case "constant" | "assoc_const" | "static":
                yield f"{name}: {'mut ' * content.get('is_mutable', False)}{speller.type(content['type'])}"
            case "type_alias" | "assoc_type":
                demands = speller.bounds(content.get("bounds", []))
                yield f"{name}{parameters}: {demands} = {content['type'] and speller.type(content['type'])}{bounds}"
            case "struct" | "variant":
                yield f"{name} is declared as {kind}{parameters}{bounds}"
                yield from self._fields(name, content["kind"], is_exhaustive, speller)
            case "enum":
                yield f"{name} is declared as enum{parameters}{bounds}"
                yield from self._variants(name, content, is_exhaustive, speller)
            case "trait":
                yield f"{name} is declared as trait{parameters}: {speller.bounds(content['bounds'])}{bounds}"
                yield from self._trait(name, content, speller)
            case "module" | "macro":
                pass
            case _:
                raise ValueError(f"{name} is an item of an unknown kind, {kind}")
        if kind in ("struct", "enum"):
            for number in content["impls"]:
                yield from self._implementation(self._items[number]["inner"]["impl"])
        yield from (f"{name} has {mark}" for mark in item["attrs"] if isinstance(mark, dict) and "repr" in mark)

    def _fields(self, name: str, layout: Json, is_exhaustive: bool, speller: Speller) -> Iterator[str]:
        form, content = variant(layout)
        numbers = content["fields"] if isinstance(content, dict) else content or []
        hides_some = content["has_stripped_fields"] if isinstance(content, dict) else None in numbers
        fields = [self._items[number] for number in numbers if number is not None]
        for field in fields:
            yield f"{name}.{field['name']}: {speller.type(field['inner']['struct_field'])}"
        if is_exhaustive and not hides_some:
            yield f"{name} can be built ({form}) from exactly {sorted(field['name'] for field in fields)}"

    def _variants(self, name: str, content: Json, is_exhaustive: bool, speller: Speller) -> Iterator[str]:
        variants = [self._items[number] for number in content["variants"]]
        if is_exhaustive and not content["has_stripped_variants"]:
            yield f"{name} has exactly the variants {sorted(each['name'] for each in variants)}"
        can_be_cast = all(each["inner"]["variant"]["kind"] == "plain" for each in variants)
        value = -1
        for each in variants:
            yield from self._item(f"{name}::{each['name']}", each, speller)
            stated = each["inner"]["variant"]["discriminant"]
            value = int(stated["value"]) if stated else value + 1
            if can_be_cast:
                yield f"{name}::{each['name']} casts to {value}"

    def _trait(self, name: str, content: Json, speller: Speller) -> Iterator[str]:
        required = []
        for member in (self._items[number] for number in content["items"]):
            yield from self._item(f"{name}::{member['name']}", member, speller)
            kind, details = variant(member["inner"])
            if not details[{"function": "has_body", "assoc_const": "value", "assoc_type": "type"}[kind]]:
                required.append(member["name"])
        yield f"{name} is {'unsafe' if content['is_unsafe'] else 'safe'} to implement, with exactly {sorted(required)}"
        yield from [f"{name} can be dyn"] * content["is_dyn_compatible"]

    def _implementation(self, block: Json) -> Iterator[str]:
        # A blanket implementation follows from the others.
        if block["blanket_impl"] or block["is_negative"]:
            return

        def heading() -> tuple[str, Speller]:
            speller = self._speller(block["for"])
            bounds = speller.generics(block["generics"])[1]
            trait = f"{speller.path(block['trait'])} for " if block["trait"] else ""
            return f"impl {trait}{speller.type(block['for'])}{bounds}", speller

        if block["trait"]:
            if self._name_of(block["trait"]["id"]).endswith(UNSTABLE_TRAITS):
                return
            yield heading()[0]
        for member in (self._items[number] for number in block["items"]):
            # The trait fixes the signatures of its functions.
            if not block["trait"] or "assoc_type" in member["inner"]:
                name, speller = heading()
                yield from self._item(f"{name} {{ {member['name']} }}", member, speller)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("old", type=Path)
    parser.add_argument("new", type=Path)
    arguments = parser.parse_args()
    old, new = Api(arguments.old), Api(arguments.new)
    new.adopt_names(old)
    promised, kept = old.promises(), new.promises()
    if not promised:
        sys.exit(f"{arguments.old} describes no public item")
    for promise in sorted(promised - kept):
        print(f"no longer true: {promise}")
    print(f"{len(promised & kept)} of {len(promised)} promises are kept, and {len(kept - promised)} are new")
    return 0 if promised <= kept else 1


if __name__ == "__main__":
    sys.exit(main())
