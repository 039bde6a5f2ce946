"""Works out the literal texts with which a pattern's matches begin, so that an automaton can look for them."""

import re
from collections.abc import Iterator

_BRACKETS = re.compile(r"\\.|\[[^\]]*\]|[()|]")
_ATOM = re.compile(r"((?:[^()\[\\?*+.~{$^|](?![?*+{]))+|[^()\[\\?*+.~{$^|])|\\(\W)|\[([^\]\\^-]+)\]|\\b|\(")


def branches(pattern: str) -> Iterator[str]:
    """The alternatives at the top level."""
    depth = start = 0
    for piece in _BRACKETS.finditer(pattern):
        depth += (piece[0] == "(") - (piece[0] == ")")
        if piece[0] == "|" and not depth:
            yield pattern[start : piece.start()]
            start = piece.end()
    yield pattern[start:]


def openings(branch: str, enough: int) -> list[str]:
    """Every match begins with exactly one of these, each followed until it is `enough` characters long.

    There are none if the branch does not open with literal text.
    """
    growing, ended = _extend([""], branch, enough)
    found: list[str] = []
    for opening in sorted({*growing, *ended}):
        if not found or not opening.startswith(found[-1]):
            found.append(opening)
    return [] if found == [""] else found


def _extend(growing: list[str], branch: str, enough: int) -> tuple[list[str], list[str]]:
    """The openings that are literal up to the end of the branch, and those that stop before it."""
    ended: list[str] = []
    position = 0
    while growing and position < len(branch):
        atom = _ATOM.match(branch, position)
        if not atom:
            return [], ended + growing
        position = _group_end(branch, position) if atom[0] == "(" else atom.end()
        inside, repeat = branch[atom.end() : position - 1], branch[position : position + 1]
        if atom[0] == r"\b" or inside.startswith("?"):
            continue  # A boundary or a look-around takes up no text.
        if repeat in ("*", "{"):
            return [], ended + growing
        longer = list(growing) if repeat == "?" else []
        position += repeat == "?"
        if atom[0] == "(":
            for choice in branches(inside):
                further, stopped = _extend(growing, choice, enough)
                longer += further
                ended += stopped
        else:
            longer += [opening + choice for opening in growing for choice in atom[3] or [atom[1] or atom[2]]]
        if repeat == "+":
            return [], ended + longer
        ended += [opening for opening in longer if len(opening) >= enough]
        growing = [opening for opening in longer if len(opening) < enough]
    return growing, ended


def _group_end(pattern: str, start: int) -> int:
    depth = 0
    for piece in _BRACKETS.finditer(pattern, start):
        depth += (piece[0] == "(") - (piece[0] == ")")
        if not depth:
            return piece.end()
    raise ValueError(f"the pattern {pattern!r} leaves a bracket open")
