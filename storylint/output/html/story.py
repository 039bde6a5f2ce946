"""One story's part of the page."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from storylint.analysis.base import Analysis, UnreadScenario
from storylint.analysis.branching import BranchingAnalysis
from storylint.analysis.manuscript import ManuscriptAnalysis
from storylint.engine.run import Run
from storylint.engine.symbols import overview_of, symbols_of
from storylint.model.severity import Severity
from storylint.model.wording import counted
from storylint.output.analysis import guarded, sections_for
from storylint.output.html.emotion import emotion_lanes
from storylint.output.html.findings import badge, finding_list
from storylint.output.html.grid import decision_grid
from storylint.output.html.markup import Content, Html, clipped, folded, join, preformatted, sentence, tag
from storylint.output.html.pacing import axis_meters, beat_lanes, hook_lanes
from storylint.output.html.story_map import story_map
from storylint.output.html.tension import tension_curve
from storylint.output.html.timelines import entity_lanes, thread_lanes
from storylint.output.phrases import findings_in_words
from storylint.output.section import Findings, Section
from storylint.source.files import shown_path
from storylint.translation.message import joined, term, tr, trn

_PICTURES: dict[str, tuple[str, Callable[[Any], Content]]] = {
    "grid": (tr("Decision grid"), decision_grid),
    "tension": (tr("Tension"), tension_curve),
    "beats": (tr("Beats"), beat_lanes),
    "hooks": (tr("Hooks"), hook_lanes),
    "axes": (tr("Pacing axes"), axis_meters),
    "emotion": (tr("Emotional architecture"), emotion_lanes),
    "entities": (tr("Characters and places"), entity_lanes),
    "threads": (tr("Threads"), thread_lanes),
}
"""The sections that are drawn. Every section is also given as text."""
_ON_THE_MAP = ("verdicts", "soft-locks", "routes")


class Panel(NamedTuple):
    title: str
    content: Html


def story_title(story: Analysis) -> str:
    return clipped(symbols_of(story).title, 200) or story.path.name


def _places(story: BranchingAnalysis) -> Iterator[Html]:
    yield tag("li", story.words.nodes(place.name for place in story.outline.places if place.kind == "node"))
    if endings := sum(spot.is_ending for spot in overview_of(story).spots.values()):
        yield tag("li", counted(endings, "ending"))


class StoryPage:
    def __init__(self, run: Run, story: Analysis, findings: Findings, only: Sequence[str]) -> None:
        self._run, self._story, self._findings, self._only = run, story, findings, only
        self._sections = sections_for(story, only)
        self._earlier_unchecked = len(run.report.unchecked)
        self._on_map: set[str] = set()

    def article(self, anchor: str, back: str | None) -> Html:
        """`back` is the anchor of the contents, on a page of several stories."""
        story = self._story
        panels = {
            f"{anchor}-{n}": panel for n, panel in enumerate((each for each in self._panels() if each.content), 1)
        }
        through = story.through if isinstance(story, ManuscriptAnalysis) else None
        where = joined(
            " · ",
            (
                story.format or term("story", story.kind),
                shown_path(story.path),
                *([] if through is None else [tr("through chapter {through}", through=through)]),
            ),
        )
        way_back = tag("a.back", tr("↑ All stories"), href=f"#{back}") if back else None
        links = (tag("a", panel.title, href=f"#{name}") for name, panel in panels.items())
        return tag(
            "article",
            tag("header", way_back, tag("p.quiet", where), tag("h1", story_title(story)), self.figures()),
            tag("nav", links, aria_label=tr("Parts of {story_title}", story_title=story_title(story)))
            if len(panels) > 1
            else None,
            (tag("section", tag("h2", panel.title), panel.content, id=name) for name, panel in panels.items()),
            None
            if panels
            else tag(
                "p",
                tr("Nothing to show.")
                if self._sections
                else tr("A {story} has no such section.", story=term("story", story.kind)),
            ),
            tag("p.foot", way_back) if way_back else None,
            id=anchor,
        )

    def figures(self) -> Html:
        return tag("ul.figures", self._size, self._counts())

    @cached_property
    def _size(self) -> Html:
        story = self._story
        if isinstance(story, ManuscriptAnalysis):
            return tag("li", trn("{count:,} chapter", "{count:,} chapters", len(story.chapters)))
        return self._guarded("size", lambda: _places(story)) if isinstance(story, BranchingAnalysis) else Html()

    def _counts(self) -> Iterator[Html]:
        if not self._only:
            for severity in reversed(Severity):
                if count := sum(finding.severity is severity for finding in self._findings()):
                    yield tag("li", badge(severity), findings_in_words(count, severity))

    def _panels(self) -> Iterator[Panel]:
        story = self._story
        if isinstance(story, UnreadScenario):
            yield Panel(tr("This file could not be read"), self._finding_list())
            return
        if isinstance(story, BranchingAnalysis) and any(section.name in _ON_THE_MAP for section in self._sections):
            yield Panel(tr("Story map"), self._guarded("map", lambda: self._map(story)))
        drawn = [self._picture(section) for section in self._sections if section.name in _PICTURES]
        texts = join(self._text(section) for section in self._sections)
        yield from drawn
        if not self._only:
            yield Panel(tr("Findings"), self._finding_list())
        yield Panel(tr("In detail"), texts)

    def _map(self, story: BranchingAnalysis) -> Html:
        drawn, self._on_map = story_map(overview_of(story), self._findings())
        return drawn

    def _picture(self, section: Section[Any]) -> Panel:
        title, paint = _PICTURES[section.name]
        return Panel(title, self._guarded(section.name, lambda: paint(self._story)))

    def _text(self, section: Section[Any]) -> Html:
        def text() -> Html | None:
            lines = list(section.text(self._story, self._findings))
            is_open = bool(self._only) and section.name not in _PICTURES
            return folded(section.title, preformatted(lines), is_open=is_open) if lines else None

        return self._guarded(section.name, text)

    def _finding_list(self) -> Html:
        findings = self._findings()
        unchecked = self._run.report.unchecked[self._earlier_unchecked :]
        return tag("div.findings", finding_list(findings, unchecked, self._on_map))

    def _guarded(self, name: str, make: Callable[[], Content]) -> Html:
        with guarded(self._run, self._story, name):
            return join(make())
        return tag("p.failure", sentence(tr("The section `{name}` could not be made.", name=name)))
