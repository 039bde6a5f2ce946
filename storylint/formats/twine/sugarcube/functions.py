"""The functions and methods of JavaScript and SugarCube that are modelled."""

import re
from collections.abc import Callable
from functools import reduce

from storylint.formats.twine.building import assign
from storylint.formats.twine.sugarcube.library import LIBRARY
from storylint.formats.twine.tree import MAX_NESTING, Assignment, Constant, Expression, Operation, Variable, unknown
from storylint.source.text import Span

_Values = tuple[Expression, ...]
_ONE_ARGUMENT = {"Number": "number", "String": "text", "parseInt": "parse-int", "Story.has": "has-passage"}
_ONE_ARGUMENT |= {f"Math.{name}": name for name in ("floor", "ceil", "round", "abs", "trunc")}
_ONE_ARGUMENT |= {"isNaN": "isNaN", "parseFloat": "parseFloat", "Number.parseInt": "parse-int"}
_LIBRARY = {name for group in LIBRARY.values() for name in group}
_FUNCTIONS = (
    *_ONE_ARGUMENT, "either", "random", "visited", "hasVisited", "passage", "previous", "turns", "tags", "prompt",
    "confirm", "clone", "Math.min", "Math.max", "Math.clamp", "Math.random", "State.random", "State.hasPlayed",
    "randomFloat", "lastVisited", "visitedTags", "time", "Boolean", "Array",
    *(name for name in _LIBRARY if "." in name),
)  # fmt: skip
_ASKS_FOR_SAVES = re.compile(r"Save\.(?:\w+\.)*(?:has|ok|isEmpty|isEnabled)")
_READERS = {"includes": "contains", "contains": "contains", "indexOf": "index", "count": "count", "get": "item"}
_READERS |= {"toLowerCase": "lowercase", "toUpperCase": "uppercase", "trim": "trim", "toString": "text"}
_READERS |= {"toLocaleLowerCase": "lowercase", "toLocaleUpperCase": "uppercase"}
_CHANGERS = {"push": "append", "pushUnique": "append-new", "add": "append-new", "unshift": "prepend"}
_CHANGERS |= {"delete": "remove", "deleteAll": "remove", "deleteAt": "without-positions", "clear": "emptied"}
_CHANGERS |= {"deleteWith": "without-passing"}
"""What they give is not modelled."""
_REWRITINGS = {"sort": "toSorted", "reverse": "toReversed", "shuffle": "shuffle", "fill": "filled"}
_HARMLESS = ("match", "randomMany", "search", "test", "toLocaleString", "toPrecision")
"""They change nothing, though their result is not modelled."""


def function_call(name: str, read: Callable[[], _Values], at: Span) -> Expression | None:
    if _ASKS_FOR_SAVES.fullmatch(name):
        # An earlier sitting may have saved a game, or not.
        return Operation("either", (Constant(False, at), Constant(True, at)), at)
    if name not in _FUNCTIONS:
        return None
    values = read()
    here = (Operation("passage", (), at),)
    match name, values:
        case _, (_,) if name in _ONE_ARGUMENT:
            return Operation(_ONE_ARGUMENT[name], values, at)
        case _ if name in _LIBRARY:
            return Operation(name, values, at)
        case "parseInt", (value, Constant(10.0)):
            return Operation("parse-int", (value,), at)
        case "Boolean", (_,):
            return Operation("not", (Operation("not", values, at),), at)
        case "randomFloat", (_,) | (_, _):
            low, high = (Constant(0.0, at), *values)[-2:]
            share = Operation("*", (Operation("fraction", (), at), Operation("-", (high, low), at)), at)
            return Operation("+", (low, share), at)
        case "lastVisited", (_,):
            return Operation("turns-since", values, at)
        case "visitedTags", _:
            return Operation("visits-tagged", _listed(values), at)
        case "either", _:
            return Operation("either", tuple(Operation("flat", (each,), each.at) for each in values), at)
        case "random", (_,) | (_, _):
            return Operation("random", (Constant(0.0, at), *values)[-2:], at)
        case "Math.random" | "State.random", ():
            return Operation("fraction", (), at)
        case "passage" | "previous" | "turns" | "time" | "prompt" | "confirm", _:
            return Operation(name, values, at)
        case "tags", () | (_,):
            return Operation(name, values or here, at)
        case "clone", (_,):
            return Operation("copy", values, at)
        case "Math.clamp", (value, low, high):
            return Operation("min", (Operation("max", (value, low), at), high), at)
        case "Math.min" | "Math.max", (Operation("spread"),):
            return Operation(name.removeprefix("Math."), values, at)
        case "Math.min" | "Math.max", (_, *_) if len(values) < MAX_NESTING:
            return _joined(name.removeprefix("Math."), values, at)
        case "visited" | "hasVisited" | "State.hasPlayed", _ if len(values) < MAX_NESTING:
            count = _joined("min", tuple(Operation("visits", (each,), at) for each in _listed(values) or here), at)
            return count if name == "visited" else Operation(">", (count, Constant(0.0, at)), at)
    return unknown(at, *values)


def method_call(name: str, owner: Expression, values: _Values, at: Span) -> Expression | None:
    match name, values:
        case _, () | (_,) if name in _READERS and (values or name != "get"):
            return Operation(_READERS[name], (owner, *values), at)
        case "includesAll" | "includesAny" | "containsAll" | "containsAny", _ if 0 < len(_listed(values)) < MAX_NESTING:
            tests = tuple(Operation("contains", (owner, each), at) for each in _listed(values))
            return _joined("&&" if name.endswith("All") else "||", tests, at)
        case "random", ():
            return Operation("either", (Operation("flat", (owner,), at),), at)
        case "clamp", (low, high):
            return Operation("min", (Operation("max", (owner, low), at), high), at)
        case "map", (_,):
            return Operation("mapped", (owner, *values), at)
        case "toShuffled", ():
            return Operation("shuffle", (owner,), at)
        case "set", (key, value):
            changed = assign(Operation("item", (owner, key), at), value, at, in_place=True)
            return changed and unknown(at, changed)
        case _ if name in _CHANGERS and (values or name == "clear"):
            changed = _change(owner, _CHANGERS[name], values, at)
            return changed and unknown(at, changed)
        case _ if name in _REWRITINGS:
            reordered = Operation(_REWRITINGS[name], (owner, *values), at)
            is_new = isinstance(owner, Operation) and owner.operator != "item"
            return reordered if is_new else assign(owner, reordered, at, in_place=True, is_whole=True)
        case ("pop" | "shift" | "pluck", ()) | ("splice", (_, *_)):
            return _taken_out(name, owner, values, at)
    if name in _LIBRARY:
        return Operation(name, (owner, *values), at)
    return unknown(at, owner, *values) if name in _HARMLESS else None


def _change(owner: Expression, operator: str, values: _Values, at: Span) -> Assignment | None:
    return assign(owner, Operation(operator, (owner, *values), at), at, in_place=True, is_whole=True)


def _taken_out(name: str, owner: Expression, values: _Values, at: Span) -> Expression | None:
    """It takes members out of an array, and gives them."""
    result, position = Variable(f"_#taken{at.end}", at), Variable(f"_#position{at.end}", at)
    where = values[0] if values else Constant(-1.0 if name == "pop" else 0.0, at)
    if name == "pluck":
        last = Operation("-", (Operation("item", (owner, Constant("length", at)), at), Constant(1.0, at)), at)
        where = Operation("random", (Constant(0.0, at), Operation("max", (last, Constant(0.0, at)), at)), at)
    given = (position, *values[1:])
    taken = Operation("spliced-out" if values else "at", (owner, *given), at)
    steps = (Assignment(position, (), where, at), Assignment(result, (), taken, at))
    is_new = isinstance(owner, Operation) and owner.operator != "item"
    changed = taken if is_new else _change(owner, "toSpliced" if values else "without-positions", given, at)
    return changed and Operation("sequence", (*steps, changed, result), at)


def _listed(values: _Values) -> _Values:
    """An array that is written out stands for its members."""
    is_list = len(values) == 1 and isinstance(values[0], Operation) and values[0].operator == "list"
    return values[0].operands if is_list and isinstance(values[0], Operation) else values


def _joined(operator: str, values: _Values, at: Span) -> Expression:
    return reduce(lambda left, right: Operation(operator, (left, right), at), values)
