"""The ways from YAML text to parser events. The C parser is fast, but may be missing and rejects some valid YAML."""

import re
from collections.abc import Callable, Iterator
from importlib.util import find_spec
from typing import Any

from storylint.source import limits

Parser = Callable[[str], Iterator[Any]]

_STAND_INS = {"?": "\ufdd0", ":": "\ufdd1"}
"""Characters that Unicode sets aside for a program's own use."""
_RESTORED = str.maketrans({stand_in: mark for mark, stand_in in _STAND_INS.items()})
_MARK_IN_TEXT = re.compile(r"\?(?:(?<=[^\s\[{,\\]\?)|(?<=\w \?))|:(?<=\w:)(?=[\w/])")
_FORBIDDEN = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufffe\uffff]")
_HAS_C_PARSER = find_spec("_ruamel_yaml") is not None


def parsers_for(text: str) -> Iterator[Parser]:
    """To be tried in turn. If all fail, the last one's complaint stands."""
    is_short = len(text) <= limits.MAX_SLOW_YAML_CHARACTERS
    if _HAS_C_PARSER:
        yield _fast
        if _MARK_IN_TEXT.search(text) and not any(stand_in in text for stand_in in _STAND_INS.values()):
            yield _fast_with_stand_ins
    # The pure parser finds a forbidden character before it parses anything, and places it rightly.
    if is_short or not _HAS_C_PARSER or _FORBIDDEN.search(text):
        yield _pure


def _fast(text: str) -> Iterator[Any]:
    from _ruamel_yaml import CParser

    return iter(CParser(text).get_event, None)


def _fast_with_stand_ins(text: str) -> Iterator[Any]:
    """For `{prompt: Well?}` and `[http://x]`, whose marks the C parser takes for syntax."""
    for event in _fast(_MARK_IN_TEXT.sub(lambda mark: _STAND_INS[mark[0]], text)):
        if not getattr(event, "value", "").isascii():
            event.value = event.value.translate(_RESTORED)
        yield event


def _pure(text: str) -> Iterator[Any]:
    from ruamel.yaml import YAML

    events: Iterator[Any] = YAML(typ="safe", pure=True).parse(text)
    return events
