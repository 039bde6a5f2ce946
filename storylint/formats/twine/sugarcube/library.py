"""The methods and functions of JavaScript and SugarCube that work on texts, numbers and arrays.

A method's owner is its first operand. A `Set` is held as an array, and a `Map` as an object.
"""

import re
from decimal import ROUND_HALF_UP, Decimal
from functools import cmp_to_key

from storylint.formats.twine.library import (
    MATHEMATICS,
    Closure,
    Function,
    Library,
    UndefinedError,
    folded,
    known,
    of_numbers,
    only,
)
from storylint.formats.twine.values import Array, Map, Odd, array, as_text, is_number, members, same, text
from storylint.program.values import Value

_LONGEST_PADDING = 2000


def _listed(value: Value) -> tuple[Value, ...]:
    if (found := members(value)) is None:
        raise UndefinedError
    return found


def _units(value: Value) -> str:
    """JavaScript counts a character beyond the first plane twice."""
    if max(only(str, value), default="") > "\uffff":
        raise UndefinedError
    return str(value)


def _sequence(value: Value) -> str | tuple[Value, ...]:
    return _units(value) if isinstance(value, str) else only(Array, value).members


def _at(whole: Value, index: Value) -> Value:
    listed = _sequence(whole)
    return listed[index] if -len(listed) <= only(int, index) < len(listed) else None


def _slice(whole: Value, start: Value = 0, stop: Value = None) -> Value:
    taken = _sequence(whole)[start:stop]
    return taken if isinstance(taken, str) else Array(taken)


def _substring(whole: Value, start: Value, stop: Value = None) -> Value:
    low, high = sorted(max(only(int, each), 0) for each in (start, len(whole) if stop is None else stop))
    return _units(whole)[low:high]


def _joined(whole: Value, separator: Value = ",") -> Value:
    pieces = ("" if each is None or each is Odd.NULL else known(as_text(each)) for each in _listed(whole))
    return text(only(str, separator).join(pieces))


def _concatenated(whole: Value, *others: Value) -> Value:
    if isinstance(whole, str):
        return _joined(Array((whole, *others)), "")
    added = (member for each in others for member in (each.members if isinstance(each, Array) else (each,)))
    return array((*only(Array, whole).members, *added))


def _replaced(count: int) -> Function:
    def replace(whole: Value, old: Value, new: Value) -> Value:
        if "$" in only(str, new):
            raise UndefinedError
        return text(only(str, whole).replace(only(str, old), new, count))

    return replace


def _padding(whole: Value, length: Value, filler: Value) -> str:
    missing = max(min(only(int, length), _LONGEST_PADDING + 1) - len(_units(whole)), 0)
    return (_units(filler) * missing)[:missing]


def _fixed(value: Value, places: Value = 0) -> str:
    if not is_number(value) or not 0 <= only(int, places) <= 10:
        raise UndefinedError
    return f"{Decimal(value).quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP):f}"


def _spliced(is_rest: bool) -> Function:
    """Gives what is left, or else what is taken out."""

    def splice(whole: Value, start: Value, count: Value = None, *added: Value) -> Value:
        listed = only(Array, whole).members
        before, rest = listed[: only(int, start)], listed[start:]
        size = len(rest) if count is None else max(only(int, count), 0)
        return array((*before, *added, *rest[size:]) if is_rest else rest[:size])

    return splice


def _without_positions(whole: Value, *positions: Value) -> Value:
    listed = only(Array, whole).members
    gone = {each + len(listed) * (only(int, each) < 0) for each in positions}
    return array(each for index, each in enumerate(listed) if index not in gone)


def _sorted(whole: Value, compare: Value = None) -> Value:
    if compare is None:
        return array(sorted(only(Array, whole).members, key=lambda each: _units(as_text(each))))
    return array(sorted(only(Array, whole).members, key=cmp_to_key(compare)))


def _passing(whole: Value, test: Closure) -> list[tuple[int, Value]]:
    return [(index, each) for index, each in enumerate(only(Array, whole).members) if test(each, index)]


def _has(whole: Value, key: Value) -> bool:
    if isinstance(whole, Map):
        return known(as_text(key)) in dict(whole.entries)
    return any(same(each, key) for each in _listed(whole))


def _last_index(whole: Value, part: Value) -> int:
    if isinstance(whole, str):
        return _units(whole).rfind(only(str, part))
    return max((index for index, each in enumerate(only(Array, whole).members) if same(each, part)), default=-1)


def _new_array(*given: Value) -> Value:
    if len(given) != 1 or not is_number(given[0]):
        return array(given)
    if not 0 <= only(int, given[0]) <= _LONGEST_PADDING:
        raise UndefinedError
    return array([None] * given[0])


def _mapped(whole: Value, change: Closure) -> Value:
    return array(change(each, index) for index, each in enumerate(_listed(whole)))


def _entries(whole: Value) -> Value:
    return array(Array(entry) for entry in only(Map, whole).entries)


def _parse_float(value: Value) -> Value:
    found = re.match(r"\s*[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?", known(as_text(value)))
    return of_numbers(float)(float(found[0])) if found else Odd.NAN


_TESTS: dict[str, Function] = {
    "startsWith": lambda whole, part: only(str, whole).startswith(only(str, part)),
    "endsWith": lambda whole, part: only(str, whole).endswith(only(str, part)),
    "has": _has,
    "hasOwnProperty": lambda whole, key: _has(only(Map, whole), key),
    "some": lambda whole, test: bool(_passing(whole, test)),
    "every": lambda whole, test: len(_passing(whole, test)) == len(whole.members),
    "Array.isArray": lambda value: isinstance(value, Array),
    "Number.isInteger": lambda value: type(value) is int,
    "Number.isNaN": lambda value: value is Odd.NAN,
    "Number.isFinite": is_number,
}
_NUMBERS: dict[str, Function] = {
    **{f"Math.{name}": of_numbers(function) for name, function in MATHEMATICS.items()},
    "parseFloat": _parse_float,
    "lastIndexOf": _last_index,
    "findIndex": lambda whole, test: next((index for index, _ in _passing(whole, test)), -1),
    "countWith": lambda whole, test: len(_passing(whole, test)),
}
_TEXTS: dict[str, Function] = {
    "join": _joined,
    "charAt": lambda whole, index=0: _units(whole)[index : index + 1] if only(int, index) >= 0 else "",
    "substring": _substring,
    "substr": lambda whole, start, length=None: _units(whole)[start:][: length and max(length, 0)],
    "replace": _replaced(1),
    "replaceAll": _replaced(-1),
    "repeat": lambda whole, count: text(only(str, whole) * min(only(int, count), _LONGEST_PADDING + 1)),
    "padStart": lambda whole, length, filler=" ": text(_padding(whole, length, filler) + whole),
    "padEnd": lambda whole, length, filler=" ": text(whole + _padding(whole, length, filler)),
    "toFixed": _fixed,
    "toUpperFirst": lambda whole: only(str, whole)[:1].upper() + whole[1:],
    "trimStart": lambda whole: only(str, whole).lstrip(),
    "trimEnd": lambda whole: only(str, whole).rstrip(),
}
_SPLITTERS: dict[str, Function] = {
    "split": lambda whole, mark: array(only(str, whole).split(mark) if only(str, mark) else _units(whole)),
    "Object.keys": lambda whole: array(key for key, _ in only(Map, whole).entries),
}
_ARRAYS: dict[str, Function] = {
    "mapped": _mapped,
    "Array": _new_array,
    "Object.entries": _entries,
}
_PARTS: dict[str, Function] = {
    "slice": _slice,
    "concat": _concatenated,
    "filter": lambda whole, test: array(each for _, each in _passing(whole, test)),
    "Object.values": lambda whole: array(each for _, each in only(Map, whole).entries),
    "Array.from": lambda whole: array(_listed(whole)),
    "toReversed": lambda whole: array(only(Array, whole).members[::-1]),
    "toSorted": _sorted,
    "filled": lambda whole, value: array([value] * len(only(Array, whole).members)),
    "toSpliced": _spliced(is_rest=True),
    "toUnique": lambda whole: array(dict.fromkeys(_listed(whole))),
    "spliced-out": _spliced(is_rest=False),
    "without-positions": _without_positions,
    "without-passing": lambda whole, test: _without_positions(whole, *(at for at, _ in _passing(whole, test))),
    "without-key": lambda whole, key: Map(
        tuple(entry for entry in only(Map, whole).entries if entry[0] != known(as_text(key)))
    ),
    "emptied": lambda whole: Map(()) if isinstance(whole, Map) else Array(()),
}
_MEMBERS: dict[str, Function] = {
    "at": _at,
    "first": lambda whole: _at(whole, 0),
    "last": lambda whole: _at(whole, -1),
    "find": lambda whole, test: next((each for _, each in _passing(whole, test)), None),
    "reduce": lambda whole, step, *start: folded(step, (*start, *only(Array, whole).members), int(not start)),
}
LIBRARY: Library = {
    "boolean": _TESTS,
    "number": _NUMBERS,
    "text": _TEXTS,
    "texts": _SPLITTERS,
    "array": _ARRAYS,
    "alike": _PARTS,
    "member": _MEMBERS,
}
