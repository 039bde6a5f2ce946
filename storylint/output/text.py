"""Findings for a person to read: in full with excerpts, or one line each."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from storylint.engine.report import Report, unchecked_lines
from storylint.model.finding import Finding, Place
from storylint.model.severity import Severity
from storylint.model.wording import listed
from storylint.output.advice import held_back_lines
from storylint.output.excerpt import excerpt
from storylint.output.phrases import headline, labelled_rule, location, playthrough, summary, with_where
from storylint.output.safe import printable
from storylint.translation.language import translated
from storylint.translation.message import tr, trn
from storylint.translation.phrases import labelled

_COLOURS = {Severity.ERROR: "1;31", Severity.WARNING: "1;33", Severity.NOTE: "1;36"}
_BOLD, _DIM = "1", "2"
_FEW_RELATED, _MOST_RELATED = 2, 6
_MOST_LINES = 12


class TextRenderer:
    def __init__(self, colour: bool = False, notes: bool = False) -> None:
        """Without `notes`, the notes of each rule fold to one line, and so do related places with one gist."""
        self._colour = colour
        self._notes = notes

    def full(self, report: Report) -> Iterator[str]:
        for finding in self._listed(report):
            yield self._head(finding)
            yield from self._body(finding)
            yield ""
        closing = [*self._folded_notes(report), *map(printable, unchecked_lines(report))]
        yield from [*closing, ""] if closing else ()
        yield self._paint(summary(report), _BOLD)
        yield from held_back_lines(report)
        if fixable := sum(finding.fix is not None for finding in report):
            yield trn(
                "{count:,} finding can be mended with --fix.", "{count:,} findings can be mended with --fix.", fixable
            )
        if not self._notes and report.count(Severity.NOTE):
            yield tr("--notes shows every note in full; `storylint explain RULE` says more about a rule.")

    def concise(self, report: Report) -> Iterator[str]:
        """One line for each finding, notes too, and nothing else on that scale: it is meant for grep."""
        yield from map(self._head, report)
        yield from map(printable, unchecked_lines(report))
        yield self._paint(summary(report), _BOLD)

    def _listed(self, report: Report) -> list[Finding]:
        return [finding for finding in report if self._notes or finding.severity is not Severity.NOTE]

    def _folded_notes(self, report: Report) -> Iterator[str]:
        by_rule = defaultdict(list)
        for finding in () if self._notes else report:
            if finding.severity is Severity.NOTE:
                by_rule[finding.rule].append(finding)
        for first, *others in by_rule.values():
            yield self._head(first) + (
                self._paint(" " + translated(tr("(and {count:,} more)", count=len(others))), _DIM) if others else ""
            )

    def _head(self, finding: Finding) -> str:
        label = self._paint(labelled_rule(finding), _COLOURS[finding.severity])
        return f"{self._paint(printable(location(finding)) + ':', _BOLD)} {label} {printable(headline(finding))}"

    def _body(self, finding: Finding) -> Iterator[str]:
        number = str(finding.line)
        margin = " " * len(number)
        line, carets = excerpt(finding.span)
        if line.strip():
            yield self._paint(f"{margin} |", _DIM)
            yield f"{self._paint(f'{number} |', _DIM)} {line}"
            yield f"{self._paint(f'{margin} |', _DIM)} {self._paint(carets, _COLOURS[finding.severity])}"
        for label, text in _remarks(finding, is_brief=not self._notes):
            yield f"{self._paint(f'{margin} =', _DIM)} {self._paint(f'{translated(label)}:', _BOLD)} {printable(text)}"

    def _paint(self, text: str, code: str) -> str:
        return f"\x1b[{code}m{translated(text)}\x1b[0m" if self._colour else translated(text)


def _remarks(finding: Finding, is_brief: bool) -> Iterator[tuple[str, str]]:
    related, gists = list(finding.related), defaultdict(list)
    if is_brief and len(related) > _FEW_RELATED:
        shares = Counter(place.gist for place in related)
        for place in related:
            if place.gist and shares[place.gist] > 1:
                gists[place.gist].append(place)
        related = [place for place in related if place.gist not in gists]
    shown = related if len(related) <= _MOST_RELATED + 1 else related[:_MOST_RELATED]
    for place in shown:
        if place.where or not place.span.source.text:  # A database has no lines.
            where = place.path
        else:
            where = (
                tr("line {line}", line=place.line)
                if place.span.path == finding.span.path
                else f"{place.path}:{place.line}"
            )
        yield tr("see"), with_where(labelled(where, place.message), place)
    if len(shown) < len(related):
        yield tr("see"), tr("{count:,} more places, which --format json lists", count=len(related) - len(shown))
    for gist, places in gists.items():
        yield tr("see"), labelled(_lines(places, finding), gist)
    if finding.witness is not None:
        yield tr("how"), playthrough(finding.witness)
    if finding.help:
        yield tr("help"), finding.help


def _lines(places: list[Place], finding: Finding) -> str:
    """Such as "lines 4 and 9; hall.ink:12 and 30"."""
    by_file = defaultdict(set)
    for place in places:
        by_file[place.path].add(place.line)
    parts = []
    for path, lines in by_file.items():
        numbers = listed(map(str, sorted(lines)), most=_MOST_LINES)
        parts.append(f"line{'s' * (len(lines) > 1)} {numbers}" if path == finding.path else f"{path}:{numbers}")
    return "; ".join(parts[:_MOST_RELATED]) + "; and other files" * (len(parts) > _MOST_RELATED)
