"""The patterns that sort free text. They are compiled and compared but never run, as one could take for ever."""

import re
import warnings
from collections.abc import Iterator
from typing import NamedTuple

from storylint.model.scenario import Improvisation, Named

# Valid in JavaScript and most other flavours, though not in Python.
_NAMED_GROUP = re.compile(r"\(\?<(?=[A-Za-z])")
_FOREIGN_ESCAPE = re.compile(r"\\\\|\\(?:[pPu]\{[^}]*\}|k<\w+>|[hzR])")
_FOREIGN_COMPLAINTS = ("look-behind requires", "global flags not at the start")
_PLAIN_WORDS = re.compile(r"[^\\.^$*+?{}\[\]()]*")


class Clash(NamedTuple):
    permit: Named
    block: Named
    permitted: str
    blocked: str
    """Every reply that has these words has the permitted ones too."""


def flaw_in(pattern: str) -> str | None:
    """Why it is no regular expression, if it is not."""
    common = _FOREIGN_ESCAPE.sub("x", _NAMED_GROUP.sub("(?P<", pattern))
    try:
        with warnings.catch_warnings(action="ignore"):
            re.compile(common)
    except re.error as error:
        return None if error.msg.startswith(_FOREIGN_COMPLAINTS) else error.msg
    except (OverflowError, RecursionError, ValueError):
        return "it is too large"
    return None


def clashes(improvisation: Improvisation) -> Iterator[Clash]:
    """Each blocking pattern with words that can never block, as `permits` is tried first."""
    permits = [(permit, words) for permit in improvisation.permits for words in _alternatives(permit.text)]
    for block in improvisation.blocks:
        found = (
            Clash(permit, block, permitted, blocked)
            for blocked in _alternatives(block.text)
            for permit, permitted in permits
            if _covers(permitted.casefold(), blocked.casefold())
        )
        if clash := next(found, None):
            yield clash


def _alternatives(pattern: str) -> list[str]:
    is_flat = not any(mark in pattern for mark in ("(", "[", "\\|"))
    return [words for words in (pattern.split("|") if is_flat else [pattern]) if words]


def _covers(permitted: str, blocked: str) -> bool:
    return permitted == blocked or (bool(_PLAIN_WORDS.fullmatch(permitted + blocked)) and permitted in blocked)
