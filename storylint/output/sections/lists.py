"""Lists in the text of a section. Long ones are cut short; the JSON has them whole."""

from collections.abc import Iterable, Iterator, Sequence

from storylint.model.wording import listed

_MOST_NAMES = 12
_MOST_LINES = 40


def names(words: Iterable[str], most: int = _MOST_NAMES) -> str:
    return listed(dict.fromkeys(words), most=most) or "none"


def chain(places: Sequence[str]) -> str:
    if len(places) > 2 * _MOST_NAMES:
        places = [*places[:_MOST_NAMES], f"({len(places) - _MOST_NAMES - 4:,} more)", *places[-4:]]
    return " > ".join(places)


def indented(lines: Iterable[str], most: int = _MOST_LINES) -> Iterator[str]:
    every = list(lines)
    yield from (f"  {line}" for line in every[:most])
    if len(every) > most:
        yield f"  ... and {len(every) - most:,} more"


def group(heading: str, lines: Iterable[str]) -> Iterator[str]:
    body = list(indented(lines))
    yield f"{heading}:" if body else f"{heading}: none"
    yield from body


def loop_line(members: Sequence[str], example: Sequence[str], noun: str) -> str:
    """`example` goes once round, and may pass only some of the members. `noun` is their plural."""
    among = "" if len(example) > len(members) else f"{len(members):,} {noun} lead to each other, as in "
    return among + chain(example)
