"""Reads the type of a declared hook from the author's own words."""

import re
import tomllib
import unicodedata
from functools import cache
from pathlib import Path

from storylint.manuscript.beats.catalogue import name_key
from storylint.manuscript.hooks.kinds import HookType


def hook_type(written: str) -> HookType | None:
    """None for a hook that is of none of the five types, which is still a hook."""
    none, types, words = _names()
    if name_key(written) in none:
        return HookType.NONE
    found = words.search(unicodedata.normalize("NFKC", written).casefold())
    return types[found[0]] if found else None


@cache
def _names() -> tuple[frozenset[str], dict[str, HookType], re.Pattern[str]]:
    data = tomllib.loads(Path(__file__).with_name("names.toml").read_text(encoding="utf-8"))
    types = {word: HookType(name) for name, words in data["types"].items() for word in words}
    words = re.compile("|".join(f"(?<![a-z]){word}" if word.isascii() else word for word in types))
    return frozenset(map(name_key, data["none"])), types, words
