"""How each chapter ends."""

from collections.abc import Iterator
from typing import Any

from storylint.analysis.manuscript import ManuscriptAnalysis
from storylint.manuscript.hooks.measure import Hook
from storylint.output.section import Findings, Section
from storylint.output.table import table
from storylint.source.files import shown_path
from storylint.translation.language import translated
from storylint.translation.message import term, tr
from storylint.translation.phrases import clauses, labelled

_LONGEST_QUOTE = 200
_LONGEST_SHOWN = 50
_LONGEST_NAME = 20


def _data(story: ManuscriptAnalysis, _: Findings) -> dict[str, Any]:
    return {
        "hooks": [
            _hook(hook) | {"unresolved_hooks": _open(story, hook.chapter.number)} for hook in story.hooks.chapters
        ]
    }


def _open(story: ManuscriptAnalysis, number: int | None) -> list[str]:
    return [] if number is None else [each.value for each in story.hooks.unresolved(number)]


def _hook(hook: Hook) -> dict[str, Any]:
    return {
        "number": hook.chapter.number,
        "path": shown_path(hook.chapter.path),
        "present": hook.present,
        "type": hook.type and hook.type.value,
        "declared_as": hook.written,
        "estimated": hook.estimated,
        "strength": hook.strength,
        "strength_estimated": hook.strength_estimated,
        "effectiveness_factors": hook.factors and hook.factors._asdict(),
        "line": hook.evidence.line,
        "text_preview": _ending(hook, _LONGEST_QUOTE),
        "keywords_matched": list(hook.cues),
    }


def _text(story: ManuscriptAnalysis, _: Findings) -> Iterator[str]:
    if hooks := story.hooks.chapters:
        yield from table([(tr("chapter"), tr("hook"), tr("strength"), tr("factors"), tr("ending")), *map(_row, hooks)])
        if any(hook.factors for hook in hooks):
            yield tr("The factors are estimates of surprise, emotional impact, curiosity and connection to the plot.")
        if any(hook.estimated for hook in hooks):
            yield tr("~ is an estimate from the last paragraphs; declare `hook` in a chapter to replace it.")
    last = max(story.hooks.endings, default=None)
    if names := _open(story, last):
        yield tr("Unresolved after chapter {last}: {hooks}.", last=last, hooks=clauses(names))


def _row(hook: Hook) -> tuple[str, ...]:
    chapter = hook.chapter
    if hook.type:
        kind = "~" * hook.type_estimated + translated(term("hook", hook.type.lower()))
    else:
        kind = " ".join(hook.written.split())[:_LONGEST_NAME] if hook.written else tr("unsure")
    return (
        str(chapter.title or chapter.path.stem if chapter.number is None else chapter.number),
        kind,
        f"{'~' * hook.strength_estimated}{hook.strength:g}" if hook.strength is not None else "-",
        " ".join(map(str, hook.factors or "-")),
        labelled(tr("line {line}", line=hook.evidence.line), _ending(hook, _LONGEST_SHOWN)),
    )


def _ending(hook: Hook, longest: int) -> str:
    text = " ".join(hook.evidence.text.split())
    return text if len(text) <= longest else f"...{text[3 - longest :]}"


SECTION = Section("hooks", tr("Chapter endings"), 40, ManuscriptAnalysis, _data, _text)
