"""Follows quotations through a chapter, and finds the marks that have no partner."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest

from storylint.manuscript.slips.proofing.certainty import with_certainty
from storylint.manuscript.slips.proofing.diagnosis import diagnosed, ends_clipped_word, is_chorus
from storylint.manuscript.slips.proofing.marks import CORNER, DOUBLE, SINGLE, WHITE_CORNER, Facing, MarkPair, QuoteMark
from storylint.manuscript.slips.proofing.prose import LETTERS_PER_WORD, Prose, Slip
from storylint.manuscript.slips.proofing.run_ons import lost_closing_mark
from storylint.source.regex import deferred

_LONGEST_UNMARKED_RUN = 40
"""In lines. A closing mark further on than this belongs to something else."""
_LONGEST_BLOCK = 200
_SPOKEN_SHARE = 0.2
_LONGEST_VERSE = 14
"""In words."""
_LEAD = deferred(r"(?:\d{1,3} )?[\s>*_\\\"“‘'「『(（\u2060]*")
_INTO_VERSE = deferred(r"[:,—]\n(?:>|(?:\d{1,3} )?‘)")
_APOSTROPHES = ("apostrophe", "elision")
_CLIPPED = deferred(r"‘(?:(?i:[stdm]|ll|re|ve|em|tis|twas|till?|bout|round|cause)\b|\d\d(?:['’]?s)?\b(?!['’]))")
_JOINED_RUN_ON = deferred(r"(?:“[^“”\n]+[.!?] ?){2,}“[^“”\n]+”$", re.MULTILINE)
"""Three or more paragraphs of one quotation, set in one line."""
_SCENE_BREAKS = ("'''", '"""')
_OTHER_CONVENTION = ("„", "``", "«", "»")


@dataclass
class _Opening:
    at: int
    is_sure: bool
    """False once it may be an apostrophe, or may have been closed by one."""
    runs_on: bool = False
    """It takes up a speech that the line before left open."""


def unbalanced_quotes(prose: Prose) -> list[Slip]:
    """At most one slip to a line, since a lost mark puts the rest of its line out of step."""
    text = prose.text
    if any(sign in text for sign in _OTHER_CONVENTION):
        return []
    pairs = [pair for pair in (DOUBLE, CORNER, WHITE_CORNER) if any(mark in text for mark in pair.characters)]
    if "‘" in text or "’" in text or (prose.language != "en" and "'" in text):
        pairs.append(SINGLE)
    by_line: dict[int, Slip] = {}
    for pair in pairs:
        for slip in _without_long_quotations(prose, pair, list(_Follower(prose, pair).slips())):
            line = prose.line_at(slip.start)[0]
            is_first = line not in by_line or (by_line[line].kind in _APOSTROPHES and slip.kind not in _APOSTROPHES)
            if is_first and not (ends_clipped_word(prose, slip) or is_chorus(prose, slip)):
                by_line[line] = diagnosed(prose, pair, slip)
    slips = [slip for _, slip in sorted(by_line.items()) if not _follows_from_neighbour(prose, slip, by_line)]
    return list(with_certainty(prose, slips))


def _follows_from_neighbour(prose: Prose, slip: Slip, by_line: dict[int, Slip]) -> bool:
    """The one fault is in the line before or after, such as a mark on the wrong side of the line break."""
    start, end = prose.line_at(slip.start)
    if slip.kind in ("unclosed", "unpaired") and (after := by_line.get(end + 1)):
        return after.start == end + 1 and prose.text[after.start] == DOUBLE.closing
    before = by_line.get(prose.line_at(start - 1)[0]) if start else None
    if slip.kind in ("unopened", "unpaired") and before:
        is_stray = before.kind in ("unopened", "unpaired") and before.start == start - 2
        return is_stray and prose.text[before.start] == DOUBLE.straight != prose.text[start]
    return slip.kind == "unmarked" and bool(before and before.kind in ("unopened", "unpaired", "mismatched"))


def _without_long_quotations(prose: Prose, pair: MarkPair, slips: list[Slip]) -> Iterator[Slip]:
    """A letter or a lecture may open with one mark and close pages later with another, and quote others in between."""
    text, taken = prose.text, -1
    for number, (slip, following) in enumerate(zip_longest(slips, slips[1:])):
        if number == taken:
            continue
        # A term in the same marks, within a sentence, does not end the speech around it.
        is_open = slip.kind == "unclosed" or (slip.kind == "reopened" and text[slip.start - 1].isalpha())
        if following and is_open and following.kind == "unopened":
            lines = text[slip.start : following.end].split("\n")
            spoken = sum(line.startswith((pair.opening, pair.straight or pair.opening)) for line in lines[1:])
            ends_line = not text[following.end : prose.line_at(following.start)[1]].strip("*_")
            if ends_line and spoken <= _SPOKEN_SHARE * (len(lines) - 1):
                taken, second = number + 1, slip.start + len(lines[0]) + 1
                yield from [Slip("unmarked", second, second + 1)] if prose.language == "en" else ()
                continue
        yield slip


class _Follower:
    """The open quotations of one level, from line to line."""

    def __init__(self, prose: Prose, pair: MarkPair) -> None:
        self._prose, self._text, self._pair = prose, prose.text, pair
        self._is_english = prose.language == "en"
        self._open: list[_Opening] = []
        self._unmarked: list[int] = []
        """The starts of the lines that an open quotation has run into with no new opening mark."""

    def slips(self) -> Iterator[Slip]:
        is_plain = self._pair.is_plain
        for start, line in zip(self._prose.line_starts, self._prose.lines, strict=False):
            if self._open or not is_plain(line):
                yield from self._line(start, start + len(line))
        is_long_speech = bool(self._open) and self._open[-1].runs_on and not self._unmarked
        yield from self._abandon("open-at-end" if is_long_speech else "unclosed")

    def _line(self, start: int, end: int) -> Iterator[Slip]:
        line = self._text[start:end]
        is_code = self._pair is SINGLE and not self._is_english and line.isascii()
        found = () if is_code or line.strip() in _SCENE_BREAKS else self._pair.marks_in(line, self._is_english)
        marks = [mark._replace(at=start + mark.at) for mark in found]
        runs_on = False
        if self._open:
            lead = _LEAD.match(self._text, start, end)
            opens = bool(marks) and marks[0].facing in (Facing.OPENS, Facing.MAY_OPEN)
            if opens and lead and marks[0].at < lead.end() and self._may_run_on(start):
                runs_on = True
                yield from self._abandon(self._run_on_fault(start))
            elif self._is_beyond_reach(start, marks):
                yield from self._abandon("unclosed")
            else:
                self._unmarked.append(start)
        yield from self._pair_up(marks, runs_on)

    def _may_run_on(self, start: int) -> bool:
        """Only verse or a letter, or the rest of its own paragraph, has come since the quotation was left open."""
        return all(map(self._needs_no_mark, self._unmarked))

    def _needs_no_mark(self, start: int) -> bool:
        prose = self._prose
        is_wrapped = self._text[start - 2].isalpha() or self._text[start - 2] in ",，"
        is_by_verse = prose.is_set_apart(start) or self._text[prose.line_at(start - 1)[0]] == ">"
        line = self._text[start : prose.line_at(start)[1]]
        is_cited = self._pair is DOUBLE and (line[:1] == "‘" or line.endswith((";’", ".’", ",", ";")))
        return prose.starts[prose.paragraph_at(start)] != start or is_by_verse or is_wrapped or is_cited

    def _run_on_fault(self, start: int) -> str | None:
        opening, prose = self._open[-1], self._prose
        if self._unmarked or len(self._open) > 1 or prose.is_set_apart(start) or prose.is_set_apart(opening.at):
            return None
        return lost_closing_mark(prose, opening.at, start)

    def _is_beyond_reach(self, start: int, marks: list[QuoteMark]) -> bool:
        """The open quotation cannot be closed in this line or after it."""
        is_in_block = self._text[start : start + 1] == ">" and len(self._unmarked) < _LONGEST_BLOCK
        if len(self._unmarked) >= _LONGEST_UNMARKED_RUN and not is_in_block:
            return True
        if self._needs_no_mark(start) and self._may_run_on(start):
            return False
        if not marks:
            return False
        if marks[0].facing is Facing.EITHER:
            return len(marks) % 2 == 0
        if marks[0].facing is Facing.MAY_CLOSE and marks[0].at + 1 == self._prose.line_at(start)[1]:
            return False
        return marks[0].facing is Facing.OPENS or (marks[0].facing is not Facing.CLOSES and self._pair is not SINGLE)

    def _abandon(self, kind: str | None) -> Iterator[Slip]:
        sure = [opening for opening in self._open if opening.is_sure]
        if kind and sure and not self._leads_into_verse(sure[-1]):
            yield Slip(kind, sure[-1].at, sure[-1].at + 1)
        self._open, self._unmarked = [], []

    def _leads_into_verse(self, opening: _Opening) -> bool:
        """A speech that goes on in a block quotation, or in an inner one set out in lines, is often left open."""
        _, end = self._prose.line_at(opening.at)
        ends = [end, *(self._prose.line_at(start)[1] for start in self._unmarked[:1])]
        return any(_INTO_VERSE.match(self._text, each - 1) for each in ends)

    def _pair_up(self, marks: list[QuoteMark], runs_on: bool) -> Iterator[Slip]:
        nestings: list[tuple[int, int]] = []
        for number, (at, facing, fault) in enumerate(marks):
            if fault == "doubled" and self._open and self._text[at] == self._pair.closing:
                facing, fault = Facing.CLOSES, None
            if fault == "spaced" and self._open:
                facing, fault = Facing.CLOSES, None
                yield Slip("misplaced", at, at + 1)
            if fault in ("doubled", "apostrophe"):
                if _CLIPPED.match(self._text, at):
                    yield Slip("elision", at, at + 1, "’")
                elif fault == "doubled" or not self._resumes_tale(at):
                    yield Slip(fault, at, at + 1)
                continue
            if fault:
                yield self._misshapen(marks, number)
            elif self._is_misspaced(marks, number):
                yield Slip("misspaced", at, at + 1)
                facing = Facing.EITHER
            if facing is Facing.EITHER:
                facing = Facing.CLOSES if self._open else Facing.OPENS
            if facing is Facing.MAY_CLOSE and self._open and self._pair is SINGLE:
                self._open[-1].is_sure = False
            elif facing is Facing.CLOSES or (facing is Facing.MAY_CLOSE and self._open):
                # In `‘It is the ‘Heron’ again.’` the inner quotation was closed by what may be an apostrophe.
                if len(self._open) > 1 and not self._open[-1].is_sure and number + 1 == len(marks):
                    self._open.pop()
                yield from self._close(at)
            elif facing is not Facing.MAY_CLOSE:
                if self._open and (not self._open[-1].is_sure or self._takes_up(at)):
                    self._open.pop()
                if self._open and not self._is_third_level(at):
                    if facing is Facing.MAY_OPEN:
                        continue
                    nestings.append((self._open[-1].at, at))
                self._open.append(_Opening(at, facing is Facing.OPENS, runs_on and not number))
        if nestings:
            yield from self._nested(*nestings[0])

    def _resumes_tale(self, at: int) -> bool:
        """The mark follows a speech tag and its comma, and the next paragraph carries its quotation on."""
        lead = _LEAD.match(self._text, self._prose.line_at(at)[1] + 1)
        return self._text.endswith(", ", 0, at) and bool(lead and SINGLE.opening in lead[0])

    def _takes_up(self, at: int) -> bool:
        """The mark opens a line of the file after a sentence: a run-on, in text whose paragraphs were joined."""
        return self._text[at - 2 : at - 1] in tuple(".!?") and self._prose.starts_written_line(at)

    def _nested(self, outer: int, inner: int) -> Iterator[Slip]:
        """A quotation opened inside another. If that one stays open, it has lost its closing mark."""
        around = next((opening for opening in self._open if opening.at == outer), None)
        if not around:
            if self._is_english:
                yield Slip("nested", inner, inner + 1)
            return
        self._open, self._unmarked = [], []
        if outer < self._prose.line_at(inner)[0]:
            yield Slip("unclosed", outer, outer + 1)
        elif not (self._prose.is_set_apart(inner) or (self._is_english and _JOINED_RUN_ON.match(self._text, outer))):
            yield Slip("nested" if self._is_cited_in_run_on(around, inner) else "reopened", inner, inner + 1)

    def _is_cited_in_run_on(self, outer: _Opening, inner: int) -> bool:
        """The speech around this quotation leads into it or has run on already, and may go on in the next paragraph."""
        is_cited = self._is_english and (outer.runs_on or self._text.endswith(("—", ": "), 0, inner))
        return is_cited and self._text.startswith(self._text[inner], self._prose.line_at(inner)[1] + 1)

    def _is_misspaced(self, marks: list[QuoteMark], number: int) -> bool:
        """As in `"Go, "he said`: the marks pair up, and only the space makes this one face the wrong way."""
        wrong = Facing.OPENS if self._open else Facing.CLOSES
        at, facing, _ = marks[number]
        if facing is not wrong or self._text[at] != '"' or len(marks) % 2 or self._unmarked or self._takes_up(at):
            return False
        if self._open and self._is_third_level(at):
            return False
        following = marks[number + 1].facing if number + 1 < len(marks) else None
        return following is not Facing.CLOSES if self._open else following is Facing.CLOSES

    def _is_third_level(self, at: int) -> bool:
        """A quotation of the other level stands between the open one and this."""
        other = DOUBLE if self._pair is SINGLE else SINGLE
        between = self._text[max(self._open[-1].at, at - 5000) : at]
        return other.opening in between or bool(re.search(rf"(?:^.| ){other.straight}\w", between))

    def _close(self, at: int) -> Iterator[Slip]:
        if not self._open:
            yield Slip("unopened", at, at + 1)
            return
        opening = self._open.pop()
        if not self._open:
            bare = [start for start in self._unmarked if not self._needs_no_mark(start)]
            is_verse = (at - opening.at) <= (len(self._unmarked) + 1) * _LONGEST_VERSE * LETTERS_PER_WORD["en"]
            is_cited = bool(bare) and self._text.endswith(":\n", 0, bare[0])
            is_meant = is_cited or (is_verse and (bare[1:] or self._pair is SINGLE))
            if bare and self._is_english and opening.is_sure and not is_meant:
                yield Slip("unmarked", bare[0], bare[0] + 1)
            self._unmarked = []

    def _misshapen(self, marks: list[QuoteMark], number: int) -> Slip:
        at, facing, fault = marks[number]
        if fault == "spaced":
            return Slip(fault, at, at + 2, self._pair.opening if len(marks) % 2 == 0 else None)
        turns = (Facing.OPENS, Facing.CLOSES)
        if len(marks) % 2 == 0 and all(mark.facing is turns[index % 2] for index, mark in enumerate(marks)):
            return Slip("reversed", at, at + 1, self._pair.opening if facing is Facing.OPENS else self._pair.closing)
        return Slip("misplaced", at, at + 1)
