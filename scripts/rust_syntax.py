"""Spells the types, bounds and signatures of rustdoc's JSON as Rust, so that two versions can be compared as text."""

from collections.abc import Callable, Iterable
from typing import Any, TypeAlias

Json: TypeAlias = Any


def variant(value: Json) -> tuple[str, Json]:
    """The tag and the content of a Rust enum's value."""
    return (value, None) if isinstance(value, str) else next(iter(value.items()))


def angled(parts: Iterable[str]) -> str:
    joined = ", ".join(parts)
    return f"<{joined}>" if joined else ""


class Speller:
    """Spells one item. Its generic parameters are numbered, since renaming them breaks nobody."""

    def __init__(self, name_of: Callable[[int], str], alias_of: Callable[[int], Json], own_type: Json = None) -> None:
        self._name_of, self._alias_of, self._own_type = name_of, alias_of, own_type
        self._parameters: dict[str, str] = {}

    def _parameter(self, name: str) -> str:
        if name in ("'static", "'_", "Self"):
            return name
        letter = "'l" if name.startswith("'") else "T"
        return self._parameters.setdefault(name, f"{letter}{len(self._parameters)}")

    def type(self, value: Json) -> str:
        match variant(value):
            case "resolved_path", path:
                aliased = self._alias_of(path["id"])
                return self.path(path) if aliased is None else self.type(aliased)
            case "generic", "Self" if self._own_type is not None:
                return self.type(self._own_type)
            case "generic", name:
                return self._parameter(name)
            case "primitive", name:
                return str(name)
            case "tuple", members:
                return f"({''.join(self.type(member) + ',' for member in members)})"
            case "slice", member:
                return f"[{self.type(member)}]"
            case "array", array:
                return f"[{self.type(array['type'])}; {array['len']}]"
            case "borrowed_ref", borrow:
                lifetime = f"{self._parameter(borrow['lifetime'])} " if borrow["lifetime"] else ""
                return f"&{lifetime}{'mut ' * borrow['is_mutable']}{self.type(borrow['type'])}"
            case "raw_pointer", pointer:
                return f"*{'mut' if pointer['is_mutable'] else 'const'} {self.type(pointer['type'])}"
            case "impl_trait", bounds:
                return f"impl {self.bounds(bounds)}"
            case "dyn_trait", dynamic:
                traits = sorted(self.path(bound["trait"]) for bound in dynamic["traits"])
                lifetimes = [self._parameter(dynamic["lifetime"])] if dynamic["lifetime"] else []
                return f"dyn {' + '.join(traits + lifetimes)}"
            case "qualified_path", path:
                trait = f" as {self.path(path['trait'])}" if path["trait"] else ""
                return f"<{self.type(path['self_type'])}{trait}>::{path['name']}{self._arguments(path['args'])}"
            case "function_pointer", pointer:
                return f"{'unsafe ' * pointer['header']['is_unsafe']}fn{self.signature(pointer['sig'])}"
        raise ValueError(f"unknown kind of type: {value}")

    def path(self, path: Json) -> str:
        return self._name_of(path["id"]) + self._arguments(path["args"])

    def _arguments(self, arguments: Json) -> str:
        if arguments is None:
            return ""
        kind, given = variant(arguments)
        if kind == "parenthesized":
            return self._call(given["inputs"], given["output"])
        return angled([*map(self._term, given["args"]), *map(self._constraint, given["constraints"])])

    def _term(self, term: Json) -> str:
        kind, content = variant(term)
        if kind == "type":
            return self.type(content)
        return self._parameter(content) if kind == "lifetime" else str(content["expr"])

    def _constraint(self, constraint: Json) -> str:
        kind, content = variant(constraint["binding"])
        demand = f" = {self._term(content)}" if kind == "equality" else f": {self.bounds(content)}"
        return f"{constraint['name']}{demand}"

    def bounds(self, bounds: Json) -> str:
        return " + ".join(sorted(map(self._bound, bounds)))

    def _bound(self, bound: Json) -> str:
        kind, content = variant(bound)
        if kind == "trait_bound":
            return f"{'?' * (content['modifier'] == 'maybe')}{self.path(content['trait'])}"
        if kind == "outlives":
            return self._parameter(content)
        return f"use{angled(self._parameter(variant(captured)[1]) for captured in content)}"

    def generics(self, generics: Json) -> tuple[str, str]:
        """The parameters, and a `where` clause with every bound, wherever it was written."""
        parameters, demands = [], []
        for parameter in generics["params"]:
            kind, content = variant(parameter["kind"])
            if content.get("is_synthetic"):
                continue
            name = self._parameter(parameter["name"])
            if kind == "const":
                parameters.append(f"const {name}: {self.type(content['type'])}")
                continue
            parameters.append(f"{name} = {self.type(content['default'])}" if content.get("default") else name)
            demands += [(parameter["name"], bound) for bound in content.get("bounds", [])]
            demands += [(parameter["name"], {"outlives": other}) for other in content.get("outlives", [])]
        clauses = {f"{self._parameter(name)}: {self._bound(bound)}" for name, bound in demands}
        for kind, content in map(variant, generics["where_predicates"]):
            if kind == "bound_predicate":
                clauses |= {f"{self.type(content['type'])}: {self._bound(bound)}" for bound in content["bounds"]}
            else:
                shorter = self._parameter(content["lifetime"])
                clauses |= {f"{shorter}: {self._parameter(other)}" for other in content["outlives"]}
        return angled(parameters), f" where {', '.join(sorted(clauses))}" if clauses else ""

    def signature(self, signature: Json) -> str:
        return self._call([kind for _, kind in signature["inputs"]], signature["output"])

    def _call(self, inputs: list[Json], output: Json) -> str:
        return f"({', '.join(map(self.type, inputs))})" + (f" -> {self.type(output)}" if output else "")
