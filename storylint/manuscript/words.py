"""The word lists by which files and folders are told apart."""

import re
import tomllib
from functools import cache
from importlib.resources import files

WORDS = tomllib.loads(files(__package__).joinpath("words.toml").read_text(encoding="utf-8"))
READABLE: tuple[str, ...] = tuple(WORDS["formats"]["readable"])


def any_of(*lists: str) -> str:
    """A regular expression for a word of any of these lists."""
    known = WORDS["names"] | WORDS["stages"]
    return f"(?:{'|'.join(entry for name in lists for entry in known[name])})"


def is_one_of(text: str, *lists: str) -> bool:
    return bool(_compiled(lists, "", "").fullmatch(text))


def has_one_of(text: str, *lists: str) -> bool:
    """As a word of its own among others."""
    return bool(_compiled(lists, "(?<![a-z])", "(?![a-z])").search(text))


def ends_in_one_of(text: str, *lists: str) -> bool:
    return bool(_compiled(lists, "(?<![a-z])", r"[)\]]?$").search(text))


@cache
def _compiled(lists: tuple[str, ...], before: str, after: str) -> re.Pattern[str]:
    return re.compile(before + any_of(*lists) + after, re.IGNORECASE)
