"""How chapters end."""

from __future__ import annotations

import json
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from storylint.model.manuscript import Chapter, Language
from storylint.prose.hooks.judge import Judge
from storylint.prose.hooks.kinds import Factors, HookType
from storylint.prose.hooks.names import hook_type
from storylint.source.text import Span
from storylint.source.tree import plain

if TYPE_CHECKING:
    from storylint.analysis.manuscript import ManuscriptAnalysis


@dataclass(frozen=True)
class Hook:
    chapter: Chapter
    present: bool | None
    """Whether the chapter ends on a hook. None where nothing is declared and the text leaves it unsure."""
    type: HookType | None
    """None when unsure, and for a declared hook that is of none of the five types."""
    strength: float | None
    """From 0 to 10, and 0 without a hook. None where it is neither declared nor shown by the text."""
    factors: Factors | None
    """Always an estimate. None unless the text shows a hook."""
    estimated: bool
    """False when the author declared the hook, or that there is none."""
    strength_estimated: bool
    at: Span
    """The declaration, or else `evidence`."""
    evidence: Span
    """The strongest cue of the ending, or else its last sentence."""
    written: str | None = None
    """The declared type in the author's words."""
    cues: tuple[str, ...] = ()


class Hooks:
    def __init__(self, story: ManuscriptAnalysis) -> None:
        self._story = story
        self._own_words = plain(story.settings.written.mapping("lexicon").mapping("hooks"))
        self._own_words_key = json.dumps(self._own_words, sort_keys=True)
        self._judges: dict[Language, Judge] = {}

    @cached_property
    def chapters(self) -> tuple[Hook, ...]:
        """One for each of the story's chapters, in reading order."""
        return tuple(self._read(chapter) for chapter in self._story.chapters)

    def of(self, chapter: Chapter) -> Hook:
        return self._by_chapter[chapter]

    @cached_property
    def _by_chapter(self) -> dict[Chapter, Hook]:
        return {hook.chapter: hook for hook in self.chapters}

    def _read(self, chapter: Chapter) -> Hook:
        key = f"{chapter.digest} {self._own_words_key}"
        name, scores, start, end, cues = self._story.memo.remember("hook", key, lambda: self._judge(chapter))
        kind, factors = HookType(name) if name else None, Factors(*scores) if scores else None
        evidence = chapter.source.span(start, end)
        present = kind is not HookType.NONE if kind else None
        plan = self._story.manuscript.plan.of(chapter)
        if plan.hook:
            kind = hook_type(plan.hook.value)
            present = kind is not HookType.NONE
        elif plan.hook_strength:
            present = plan.hook_strength.value > 0
            kind = HookType.NONE if not present else kind if factors else None
        strength: float | None = plan.hook_strength.value if plan.hook_strength else factors and factors.strength
        declared = plan.hook or plan.hook_strength
        return Hook(
            chapter,
            present,
            kind,
            strength=0 if present is False else strength,
            factors=factors if present else None,
            estimated=not declared,
            strength_estimated=not (plan.hook_strength or (declared and not present)),
            at=declared.at if declared else evidence,
            evidence=evidence,
            written=plan.hook.value if plan.hook else None,
            cues=tuple(cues),
        )

    def _judge(self, chapter: Chapter) -> list[Any]:
        self._story.checkpoint()
        if not chapter.paragraphs:
            return [None, None, chapter.at.start, chapter.at.end, []]
        if chapter.language not in self._judges:
            self._judges[chapter.language] = Judge(chapter.language, self._own_words)
        verdict = self._judges[chapter.language].judge([paragraph.text for paragraph in chapter.paragraphs])
        at = chapter.paragraphs[verdict.paragraph].span_of(verdict.start, verdict.end)
        kind, factors = verdict.type and verdict.type.value, verdict.factors and list(verdict.factors)
        return [kind, factors, at.start, at.end, verdict.cues]
