"""A phrase that comes many times in a row."""

from collections.abc import Iterator
from itertools import cycle

from storylint.manuscript.slips.proofing.prose import LETTERS_PER_WORD, Prose, Slip
from storylint.source.regex import deferred

_PROBE = 12
_LONGEST_PERIOD = 600
_FEWEST_TURNS = 5
_NEAR_PROBES = 5
_FEWEST_WORDS = 25
_CHANT = 4
"""What is said, sung or shouted must go on this many times as long."""
_LETTERS = deferred(r"[^\W\d_]")
_LEFT_OPEN = deferred(r"[^\"”’'」』\n]{0,2}\n")
_BOUNDARY = deferred(r"(?<![\w’'])\w")


def loops(prose: Prose) -> Iterator[Slip]:
    """Each slip covers the first turn of a loop.

    Short probes are looked for just ahead of where they stand, which takes linear time whatever the period.
    """
    text, per_word = prose.text, LETTERS_PER_WORD[prose.language]
    least = int(_FEWEST_WORDS * per_word)
    # The shortest loop still has a probe that comes again within it.
    step = least - least // _FEWEST_TURNS - _PROBE
    done = 0
    for at in _recurring_probes(text, step):
        probe, again = text[at : at + _PROBE], at
        # A phrase may hold the probe more than once.
        for _ in range(3 if at >= done else 0):
            if (again := text.find(probe, again + 1, at + _LONGEST_PERIOD)) < 0:
                break
            period = again - at
            start, end = _extent(text, at, period, done)
            if (turns := (end - start + 1) // period) >= _FEWEST_TURNS and end - start >= least:
                word = _BOUNDARY.search(text, start, start + period)
                start = word.start() if word else start
                if not _is_meant(prose, start, end, period, least):
                    yield Slip("loop", start, start + len(text[start : start + period].rstrip()), times=turns)
                done = end
                break


def _recurring_probes(text: str, step: int) -> list[int]:
    """A loop with a long period is long itself, so only some of the probes need to look far ahead."""
    places = range(0, len(text) - _PROBE, step)
    near = 2 * step + _PROBE
    return [
        at
        for at, reach in zip(places, cycle([_LONGEST_PERIOD, *[near] * _NEAR_PROBES]))
        if text[at : at + _PROBE] in text[at + 1 : at + reach]
    ]


def _extent(text: str, at: int, period: int, floor: int) -> tuple[int, int]:
    start, end = at, at + period
    while start > floor and text[start - 1] == text[start - 1 + period]:
        start -= 1
    while end < len(text) and text[end] == text[end - period]:
        end += 1
    return start, end


def _is_meant(prose: Prose, start: int, end: int, period: int, least: int) -> bool:
    """It is a chant or a refrain. One that goes on beyond reason and never comes to an end is not."""
    phrase = prose.text[start : start + period]
    if len(set(_LETTERS.findall(phrase.lower()))) < 2:
        return True
    inside = start + period
    is_shouted = any(mark in phrase for mark in "!！") or phrase.isupper() or phrase.istitle()
    is_spoken = all(prose.is_quoted(inside + letter.start()) for letter in _LETTERS.finditer(phrase))
    if not (is_shouted or is_spoken or prose.is_set_apart(inside) or _is_stanza(prose, inside, period)):
        return False
    is_endless = end + period > len(prose.text) or (prose.is_quoted(end - 2) and _LEFT_OPEN.match(prose.text, end - 1))
    return not is_endless or end - start < _CHANT * max(least, _FEWEST_TURNS * period)


def _is_stanza(prose: Prose, start: int, period: int) -> bool:
    """The phrase is laid out in the lines of one paragraph."""
    is_lined = "\n" in prose.text[start : start + period]
    return is_lined and prose.paragraph_at(start) == prose.paragraph_at(start + period)
