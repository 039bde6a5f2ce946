"""Which marks a chapter puts around speech."""

from collections import Counter
from collections.abc import Iterator

from storylint.manuscript.slips.proofing.prose import Prose
from storylint.source.regex import deferred

MARKS = {"curly": "“”", "straight": '""', "corner": "「」", "single": "‘’"}
_FEWEST_SPEECHES = 5
_OPENS_LINE = deferred(r"\n[*_]?(「|‘(?=[A-Z]))")
_INCHES = deferred(r'"(?<=\d")')
_DOUBLE = deferred('["“”]')
_IN_TURN = deferred(r'(?:[^"“”]*+(?<!\d)["“](?!\s)[^"“”]*+(?<!\s)["”])*+[^"“”]*+')


def style_counts(prose: Prose) -> dict[str, int]:
    """Quotations in each style. Corner and single marks have further uses, and count only where they open a line."""
    text = prose.text
    opening_marks = _OPENS_LINE.findall(f"\n{text}") if "「" in text or "‘" in text else []
    counts = Counter("corner" if mark == "「" else "single" for mark in opening_marks)
    counts["curly"] = (text.count("“") + text.count("”") + 1) // 2
    if '"' in text:
        counts["straight"] = (text.count('"') - len(_INCHES.findall(text)) + 1) // 2
    return dict(+counts)


def level_of(counts: dict[str, int]) -> str | None:
    """`double`, `corner` or `single`, if nearly all of a chapter's speech stands in that kind of mark."""
    levels = {level: counts.get(level, 0) for level in ("corner", "single")}
    levels["double"] = counts.get("curly", 0) + counts.get("straight", 0)
    level = max(levels, key=levels.__getitem__)
    return level if levels[level] >= max(_FEWEST_SPEECHES, 0.8 * sum(levels.values())) else None


def marks_of(prose: Prose, style: str, wanted: str) -> Iterator[tuple[int, str | None]]:
    """Where a style's marks are in the file. Curly and straight ones come with their replacement, if certain."""
    if {style, wanted} != {"curly", "straight"}:
        yield prose.offset_of(prose.text.index(next(mark for mark in MARKS[style] if mark in prose.text))), None
        return
    source, opening, closing = prose.chapter.source.text, MARKS[style][0], MARKS[style][1]
    for start, line in zip(prose.line_starts, prose.lines, strict=False):
        if opening in line or closing in line:
            number = prose.paragraph_at(start)
            offset_of, start = prose.paragraphs[number].offset_of, start - prose.starts[number]
            for at, replacement in _conversions(line, style, wanted):
                offset = offset_of(start + at)
                yield offset, replacement if source[offset] == line[at] else None


def _conversions(line: str, style: str, wanted: str) -> list[tuple[int, str | None]]:
    marks = [found.start() for found in _DOUBLE.finditer(line)]
    in_turn = _IN_TURN.fullmatch(line)
    return [
        (at, MARKS[wanted][index % 2] if in_turn or style == "curly" else None)
        for index, at in enumerate(marks)
        if line[at] in MARKS[style] and (in_turn or not line[at - 1 : at].isdigit())
    ]
