"""Where chapters depart from the rest of their book: in quotation marks, script or paragraphing."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache, partial
from itertools import islice
from statistics import median
from typing import NamedTuple

from storylint.manuscript.slips.proofing.prose import LETTERS_PER_WORD, Prose, Slip
from storylint.manuscript.slips.proofing.quote_styles import level_of, marks_of
from storylint.manuscript.slips.proofing.scanned import ScannedBook, Spot, key_of
from storylint.manuscript.slips.proofing.scripts import KANA
from storylint.model.fault import Edit
from storylint.model.manuscript import Chapter
from storylint.source.regex import deferred
from storylint.source.text import Span

_MOST_KEPT = 100
"""No book keeps more characters of the other script on purpose."""
_MOST_PLACES = 10
_LONG_BOOK = 20_000
"""In characters. Such a book has an everyday word elsewhere too, in its usual form."""
_LONGEST_LABEL = 14
_LABEL = deferred(r"[“‘「『《]\w+[”’」』》]")
"""A name, a title or an inscription, which is copied as it stands."""
_FEWEST_CHAPTERS = 3
_SHRUNK = 1 / 3
_ONE_SENTENCE = 20
"""In words."""


class OtherStyle(NamedTuple):
    chapter: Chapter
    used: str
    usual: str
    at: Span
    edits: tuple[Edit, ...]


class OtherScript(NamedTuple):
    chapter: Chapter
    used: str
    usual: str
    spots: list[Spot]
    """Empty where the whole chapter departs."""


class Shrinkage(NamedTuple):
    chapters: list[Chapter]
    share: float
    """The length of their paragraphs, against that of the first chapters'."""


def quote_styles(book: ScannedBook) -> Iterator[OtherStyle]:
    counts = {chapter: book.scan(chapter)["quote_styles"] for chapter in book.chapters}
    totals: Counter[str] = sum(map(Counter, counts.values()), Counter())
    levels = Counter(filter(None, map(level_of, counts.values())))
    usual_level = levels.most_common(1)[0][0] if levels else None
    shape, other_shape = ("straight", "curly") if totals["straight"] > totals["curly"] else ("curly", "straight")
    for chapter, styles in counts.items():
        level = level_of(styles)
        if level and usual_level and level != usual_level:
            used = max(styles, key=styles.__getitem__)
            usual = shape if usual_level == "double" else usual_level
        elif other_shape in styles:
            used, usual = other_shape, shape
        else:
            continue
        find = partial(_marks, book, chapter, used, usual)
        if marks := book.memo.remember("quote style", chapter.digest + used + usual, find):
            span = chapter.source.span
            edits = tuple([Edit(span(at, at + 1), replacement) for at, replacement in marks if replacement])
            yield OtherStyle(chapter, used, usual, span(marks[0][0], marks[0][0] + 1), edits)


def _marks(book: ScannedBook, chapter: Chapter, used: str, usual: str) -> list[tuple[int, str | None]]:
    return list(marks_of(book.prose(chapter), used, usual))


def scripts(book: ScannedBook) -> Iterator[OtherScript]:
    scans = {chapter: book.scan(chapter) for chapter in book.chapters if chapter.language == "zh"}
    written = Counter(script for scan in scans.values() if (script := scan["script"]))
    if not written:
        return
    usual = written.most_common(1)[0][0]
    other = "traditional" if usual == "simplified" else "simplified"
    whole = "\n".join({chapter.source.text: None for chapter in scans})
    is_stray = cache(partial(_is_stray, whole))
    is_plainly_mixed = len({one for scan in scans.values() for one in scan["foreign"]}) > _MOST_KEPT
    for chapter, scan in scans.items():
        if scan["script"] == other:
            yield OtherScript(chapter, other, usual, [])
        elif forms := {one: form for one, form in scan["foreign"].items() if is_plainly_mixed or is_stray(one, form)}:
            # One simplified character may stand for several traditional ones, so only the other way is certain.
            find = partial(_characters, forms, usual == "simplified")
            if spots := book.search(chapter, "script", key_of(sorted(forms.items())), find):
                yield OtherScript(chapter, other, usual, spots)


def _is_stray(text: str, character: str, form: str) -> bool:
    """A name may keep an old form on purpose. Then the book lacks the other, or has the old one in that name alone."""
    places = [found.start() for found in islice(re.finditer(character, text), _MOST_PLACES)]
    sides = {text[at : at + 2] for at in places}, {text[at - 1 : at + 1] for at in places}
    for word, *others in sides if len(places) > 1 else ():
        if not others and word.isalpha() and text.count(word.replace(character, form)) < len(places):
            return False
    words = (word.replace(character, form) for words in sides for word in words if word.isalpha())
    return any(word in text for word in words) if len(text) > _LONG_BOOK else form in text


def _characters(forms: dict[str, str], is_certain: bool, prose: Prose) -> Iterator[Slip]:
    for found in re.finditer(f"[{''.join(forms)}]", prose.text):
        around = max(0, found.start() - _LONGEST_LABEL), found.end() + _LONGEST_LABEL
        is_label = any(each.start() < found.start() < each.end() for each in _LABEL.finditer(prose.text, *around))
        if not (is_label or KANA.search(prose.text, *around)):
            yield Slip(forms[found[0]], *found.span(), forms[found[0]] if is_certain else None)


def shrinkage(book: ScannedBook) -> Shrinkage | None:
    """The latest chapters, if all their paragraphs of narration are a fraction of what the book began with."""
    lengths = [(each, length) for each in book.chapters if (length := book.scan(each)["paragraph_length"])]
    opening = lengths[: max(_FEWEST_CHAPTERS, len(lengths) // 4)]
    if len(lengths) < 2 * _FEWEST_CHAPTERS:
        return None
    usual = median(length for _, length in opening)
    short = min(_SHRUNK * usual, _ONE_SENTENCE * LETTERS_PER_WORD[book.chapters[-1].language])
    first = len(lengths)
    while first > len(opening) and lengths[first - 1][1] < short:
        first -= 1
    latest = lengths[first:]
    if len(latest) < _FEWEST_CHAPTERS:
        return None
    return Shrinkage([chapter for chapter, _ in latest], median(length for _, length in latest) / usual)
