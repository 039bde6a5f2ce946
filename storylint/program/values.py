"""What a variable can hold."""

from enum import Enum
from typing import Any

Value = Any
"""Anything immutable and hashable: a bool, number, text, frozenset, tuple, None or a frozen class of the format's own.

A condition holds if Python takes its value for true. Only an `int` is reasoned about as a number, so a format whose
numbers are floats gives whole ones as `int`. A divert target or a passage is a value that a `Switch` looks up.
"""


class _Unknown(Enum):
    UNKNOWN = "unknown"

    def __repr__(self) -> str:
        return "unknown"


UNKNOWN = _Unknown.UNKNOWN
"""Stands for any value at all. Whatever is computed from it is unknown too."""


def tagged(value: Value) -> Value:
    """A key that tells `1`, `1.0` and `True` apart, as Python's equality does not."""
    return value if type(value) is int else (type(value), value)
