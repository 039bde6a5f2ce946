"""A story format's operators as operations of the program, with what they mean to the prover."""

from collections.abc import Callable, Mapping
from functools import cache
from math import factorial

from storylint.formats.twine.harlowe.operators import FUNCTIONS as HARLOWE_FUNCTIONS
from storylint.formats.twine.library import total
from storylint.formats.twine.sugarcube.operators import FUNCTIONS as SUGARCUBE_FUNCTIONS
from storylint.formats.twine.values import Array, Odd, members, same
from storylint.formats.twine.values import array as bounded_array
from storylint.program.expressions import PLAIN, Apply, Const, Expression, Meaning, Operation
from storylint.program.values import UNKNOWN, Value

_MEANINGS: dict[str, Meaning] = {
    "%": "%",
    "~=": "==",
    "!~": "!=",
    "==": "==",
    "!=": "!=",
    "<": "<",
    "<=": "<=",
    ">": ">",
    ">=": ">=",
}
_MEANINGS |= {"+": "+", "-": "-", "*": "*", "min": "min", "max": "max", "union": "union", "difference": "difference"}
_SMALL = 2**26

IS = Operation("is", same, "==")
"""Never an error, whatever it is given."""
IS_BOOLEAN = Operation("is boolean", lambda value: isinstance(value, bool))
CONCATENATE = Operation(
    "concatenate",
    lambda *arrays: (
        Array(sum((each.members for each in arrays), ()))
        if all(isinstance(each, Array) for each in arrays)
        else UNKNOWN
    ),
)
MEMBER = Operation(
    "member",
    lambda array, index: (
        array.members[index]
        if isinstance(array, Array) and type(index) is int and 0 <= index < len(array.members)
        else UNKNOWN
    ),
)
LAST_POSITION = Operation(
    "last position", lambda array: len(array.members) - 1 if isinstance(array, Array) else UNKNOWN
)


AS_ARRAY = Operation("as array", lambda value: UNKNOWN if (found := members(value)) is None else Array(found))
WITHOUT_MEMBER = Operation("without", lambda array, index: Array(array.members[:index] + array.members[index + 1 :]))
WITH_ROW = Operation("with", lambda rows, *row: bounded_array((*rows.members, Array(row))))
WITH_NEW_ROW = Operation("with new", lambda rows, *row: bounded_array(dict.fromkeys((*rows.members, Array(row)))))
ORDERS = Operation(
    "last order", lambda array: min(factorial(len(array.members)), 2**53) - 1 if isinstance(array, Array) else UNKNOWN
)


def _permuted(array: Value, rank: int) -> Value:
    left, taken = list(array.members), []
    while left:
        rank, position = divmod(rank, len(left))
        # Ranks are sampled at even steps, which would else all begin alike.
        taken.append(left.pop((position + rank) % len(left)))
    return Array(tuple(taken))


PERMUTE = Operation("permute", lambda array, rank: _permuted(array, rank) if isinstance(array, Array) else UNKNOWN)


def functions(is_harlowe: bool) -> Mapping[str, Callable[..., Value]]:
    return HARLOWE_FUNCTIONS if is_harlowe else SUGARCUBE_FUNCTIONS


@cache
def operation(name: str, is_harlowe: bool, arity: int, of_sets: bool = False) -> Operation:
    meaning = {"+": "union", "-": "difference"}.get(name, name) if of_sets else name
    function, meant = functions(is_harlowe)[name], _MEANINGS.get(meaning) if arity == 2 else None
    if not meant or meant not in PLAIN:
        return Operation(name, function, meant)
    plain = PLAIN[meant].function

    def quickly(left: Value, right: Value) -> Value:
        """Most operands are small whole numbers, on which every format agrees with Python."""
        is_plain = type(left) is type(right) is int and -_SMALL < left < _SMALL and -_SMALL < right < _SMALL
        return plain(left, right) if is_plain else function(left, right)

    return Operation(name, function if meant in ("union", "difference") else quickly, meant, is_total=is_harlowe)


@cache
def one_by_one(name: str) -> Operation:
    """A comparison with Harlowe's `any of` or `all of`, which is not the opposite of any other."""
    return Operation(name, HARLOWE_FUNCTIONS[name])


@cache
def spreading(name: str, is_harlowe: bool) -> Operation:
    """It takes its operands as one array."""
    function = total(functions(is_harlowe)[name])
    return Operation(f"{name}...", lambda array: function(*array.members) if isinstance(array, Array) else UNKNOWN)


@cache
def superset(is_harlowe: bool) -> Operation:
    otherwise = Odd.ERROR if is_harlowe else UNKNOWN
    return Operation(
        "superset",
        lambda whole, part: (
            whole >= part if isinstance(whole, frozenset) and isinstance(part, frozenset) else otherwise
        ),
        "superset",
    )


def applied(operation: Operation, *arguments: Expression) -> Expression:
    """Worked out at once where all is constant."""
    values = [each.value for each in arguments if isinstance(each, Const) and each.value is not UNKNOWN]
    return Const(operation.function(*values)) if len(values) == len(arguments) else Apply(operation, arguments)
