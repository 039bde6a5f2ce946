"""The functions and methods of JavaScript and SugarCube that are modelled."""

from collections.abc import Callable
from functools import reduce

from storylint.formats.twine.tree import MAX_NESTING, Constant, Expression, Operation, assign, unknown
from storylint.source.text import Span

_Values = tuple[Expression, ...]
_ONE_ARGUMENT = {"Number": "number", "String": "text", "parseInt": "parse-int", "Story.has": "has-passage"}
_ONE_ARGUMENT |= {f"Math.{name}": name for name in ("floor", "ceil", "round", "abs", "trunc")}
_FUNCTIONS = (
    *_ONE_ARGUMENT, "either", "random", "visited", "hasVisited", "passage", "previous", "turns", "tags", "prompt",
    "confirm", "clone", "Math.min", "Math.max", "Math.clamp", "Math.random", "State.random", "State.hasPlayed",
)  # fmt: skip
_READERS = {"includes": "contains", "contains": "contains", "indexOf": "index", "count": "count"}
_READERS |= {"toLowerCase": "lowercase", "toUpperCase": "uppercase", "trim": "trim", "toString": "text"}
_ADDERS = {
    "push": "append",
    "pushUnique": "append-new",
    "unshift": "prepend",
    "delete": "remove",
    "deleteAll": "remove",
}
_HARMLESS = frozenset(
    ["at", "charAt", "concat", "endsWith", "first", "get", "has", "hasOwnProperty", "join", "last", "lastIndexOf",
     "match", "padEnd", "padStart", "randomMany", "repeat", "replace", "replaceAll", "search", "slice", "split",
     "startsWith", "substr", "substring", "toFixed", "toLocaleString", "toUpperFirst"]
)  # fmt: skip
"""They change nothing, though their result is not modelled."""


def function_call(name: str, read: Callable[[], _Values], at: Span) -> Expression | None:
    if name not in _FUNCTIONS:
        return None
    values = read()
    here = (Operation("passage", (), at),)
    match name, values:
        case _, (_,) if name in _ONE_ARGUMENT:
            return Operation(_ONE_ARGUMENT[name], values, at)
        case "either", _:
            return Operation("either", tuple(Operation("flat", (each,), each.at) for each in values), at)
        case "random", (_,) | (_, _):
            return Operation("random", (Constant(0.0, at), *values)[-2:], at)
        case "Math.random" | "State.random", ():
            return Operation("fraction", (), at)
        case "passage" | "previous" | "turns" | "prompt" | "confirm", _:
            return Operation(name, values, at)
        case "tags", () | (_,):
            return Operation(name, values or here, at)
        case "clone", (_,):
            return Operation("copy", values, at)
        case "Math.clamp", (value, low, high):
            return Operation("min", (Operation("max", (value, low), at), high), at)
        case "Math.min" | "Math.max", (_, *_) if len(values) < MAX_NESTING:
            return _joined(name.removeprefix("Math."), values, at)
        case "visited" | "hasVisited" | "State.hasPlayed", _ if len(values) < MAX_NESTING:
            count = _joined("min", tuple(Operation("visits", (each,), at) for each in _listed(values) or here), at)
            return count if name == "visited" else Operation(">", (count, Constant(0.0, at)), at)
    return unknown(at, *values)


def method_call(name: str, owner: Expression, values: _Values, at: Span) -> Expression | None:
    match name, values:
        case _, () | (_,) if name in _READERS:
            return Operation(_READERS[name], (owner, *values), at)
        case "includesAll" | "includesAny" | "containsAll" | "containsAny", _ if 0 < len(_listed(values)) < MAX_NESTING:
            tests = tuple(Operation("contains", (owner, each), at) for each in _listed(values))
            return _joined("&&" if name.endswith("All") else "||", tests, at)
        case "random", ():
            return Operation("either", (Operation("flat", (owner,), at),), at)
        case "clamp", (low, high):
            return Operation("min", (Operation("max", (owner, low), at), high), at)
        case _, (_, *_) if name in _ADDERS:
            changed = assign(owner, Operation(_ADDERS[name], (owner, *values), at), at, in_place=True, is_whole=True)
            return changed and unknown(at, changed)
    if name in _HARMLESS:
        return unknown(at, owner, *values)
    return None


def _listed(values: _Values) -> _Values:
    """An array that is written out stands for its members."""
    is_list = len(values) == 1 and isinstance(values[0], Operation) and values[0].operator == "list"
    return values[0].operands if is_list and isinstance(values[0], Operation) else values


def _joined(operator: str, values: _Values, at: Span) -> Expression:
    return reduce(lambda left, right: Operation(operator, (left, right), at), values)
