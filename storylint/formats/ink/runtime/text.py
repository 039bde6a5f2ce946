"""Makes text of what a story says."""

import re
import struct
from collections.abc import Iterable
from enum import Enum, auto

from storylint.formats.ink.runtime.lists import Emptied
from storylint.program.values import Value

_SPACES = re.compile(r"[ \t]+")


class Sign(Enum):
    GLUE = auto()
    CALL = auto()
    RETURN = auto()
    """White space at either end of what a function says is dropped."""
    TAG = auto()
    END_TAG = auto()


def single(number: float) -> float:
    """Rounds to 32 bits. Raises OverflowError."""
    return float(struct.unpack("<f", struct.pack("<f", number))[0])


def shown(value: Value) -> str:
    match value:
        case None | Emptied():
            return ""
        case bool():
            return "true" if value else "false"
        case float():
            digits = (f"{value:.{precision}g}" for precision in range(1, 10))
            shortest = next((each for each in digits if single(float(each)) == value), value)
            return repr(float(shortest)).removesuffix(".0")
        case frozenset():
            return ", ".join(item.name for item in sorted(value))
    return str(value)


def joined(parts: Iterable[Value]) -> str:
    """Without tags, and with glue and the trimming of functions applied, as a string in an expression has it."""
    text = ""
    calls: list[int] = []
    """For each open function, how much had been said when it began."""
    is_glued = False
    tags = 0
    for part in parts:
        if part is Sign.TAG or part is Sign.END_TAG:
            tags += 1 if part is Sign.TAG else -1
        elif tags:
            continue
        elif part is Sign.GLUE:
            text, is_glued = _without_last_newlines(text), True
        elif part is Sign.CALL:
            calls.append(len(text))
        elif part is Sign.RETURN:
            start = calls.pop() if calls else len(text)
            text = text[:start] + text[start:].rstrip(" \t\n")
        else:
            for piece in filter(None, re.split("(\n)", shown(part))):
                if piece != "\n":
                    text, is_glued = text + piece, is_glued and not piece.strip(" \t")
                elif not is_glued and text[calls[-1] if calls else 0 :].rpartition("\n")[2].strip(" \t"):
                    text += piece
    return text


def _without_last_newlines(text: str) -> str:
    newline = text.find("\n", len(text.rstrip(" \t\n")))
    return text if newline < 0 else text[:newline]


def displayed(parts: Iterable[Value]) -> str:
    """As the player sees it."""
    lines = (_SPACES.sub(" ", line).strip(" ") for line in joined(parts).split("\n"))
    return "\n".join(filter(None, lines))
