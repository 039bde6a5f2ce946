"""A file's parts: nodes with their options and endings, or chapters with their scenes."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from lsprotocol.types import SymbolKind

from storylint.analysis.base import Analysis
from storylint.analysis.manuscript import ManuscriptAnalysis
from storylint.analysis.scenario import ScenarioAnalysis
from storylint.model.manuscript import Chapter
from storylint.model.scenario import Scenario
from storylint.output.safe import printable
from storylint.source.text import Span

_LONGEST_DETAIL = 60


class Part(NamedTuple):
    name: str
    detail: str
    kind: SymbolKind
    at: Span
    extent: Span
    """It holds `at`."""
    parts: tuple["Part", ...] = ()


def outline(story: Analysis, path: Path) -> list[Part]:
    if isinstance(story, ScenarioAnalysis) and story.path == path:
        return sorted(_places(story.scenario), key=lambda part: part.at.start)
    if isinstance(story, ManuscriptAnalysis):
        return [_chapter(chapter) for chapter in story.chapters if chapter.path == path]
    return []


def _places(scenario: Scenario) -> Iterator[Part]:
    for node in scenario.nodes.values():
        # What an alias repeats is written elsewhere.
        own = (each for each in node.options if not each.automatic and each.span.start > node.span.start)
        options = tuple(_part(each.id, each.text, SymbolKind.Method, each.span, each.span) for each in own)
        yield _part(node.id, node.title, SymbolKind.Class, node.span, node.extent, options)
    for ending in scenario.endings.values():
        detail = f"{ending.type} ending" if ending.type else "ending"
        yield _part(ending.id, detail, SymbolKind.Event, ending.span, ending.extent)


def _chapter(chapter: Chapter) -> Part:
    scenes = tuple(
        _part(f"Scene {number}", scene.paragraphs[0].text, SymbolKind.String, scene.at, scene.paragraphs[-1].span)
        for number, scene in enumerate(chapter.scenes, 1)
    )
    if chapter.number is None:
        name, detail = chapter.title or chapter.path.name, None
    else:
        name, detail = chapter.name.capitalize(), chapter.title
    return _part(name, detail, SymbolKind.Module, chapter.at, chapter.extent, scenes)


def _part(name: str, detail: str | None, kind: SymbolKind, at: Span, last: Span, parts: tuple[Part, ...] = ()) -> Part:
    # The parser ends a block where the next key begins.
    end = max(at.end, last.start + len(last.text.rstrip()))
    detail = printable(detail or "")
    detail = detail if len(detail) <= _LONGEST_DETAIL else f"{detail[: _LONGEST_DETAIL - 1]}…"
    return Part(printable(name).strip() or '""', detail, kind, at, at.source.span(at.start, end), parts)
