"""How chapters end."""

from __future__ import annotations

import json
from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Any

from storylint.manuscript.book import Book
from storylint.manuscript.hooks.judge import Judge
from storylint.manuscript.hooks.kinds import Factors, HookType
from storylint.manuscript.hooks.names import hook_type
from storylint.model.manuscript import Chapter, Language
from storylint.model.pacing import Declared
from storylint.source.text import Span
from storylint.source.tree import plain

_MARGIN = 2
"""How much longer a run of one type must be when a type in it is only estimated."""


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
    """The sentence with the ending's strongest cue, or else the last one."""
    strength_at: Span
    """The declaration of its strength, or else `evidence`."""
    written: str | None
    """The declared type in the author's words."""
    cues: tuple[str, ...]

    @property
    def type_estimated(self) -> bool:
        return self.written is None


class Hooks:
    """The hook on which each chapter ends, declared or estimated."""

    def __init__(self, book: Book) -> None:
        self._book = book
        self._own_words = plain(book.settings.written.mapping("lexicon").mapping("hooks"))
        self._own_words_key = json.dumps(self._own_words, sort_keys=True)
        self._judges: dict[Language, Judge] = {}

    @cached_property
    def chapters(self) -> tuple[Hook, ...]:
        """One for each of the story's chapters, in reading order."""
        return tuple(self._read(chapter) for chapter in self._book.chapters)

    def of(self, chapter: Chapter) -> Hook:
        return self._by_chapter[chapter]

    @cached_property
    def endings(self) -> dict[int, Hook]:
        """How each numbered chapter ends: for one in parts, how its last part does."""
        return {number: self.of(parts[-1]) for number, parts in self._book.parts.items()}

    @property
    def finale(self) -> int | None:
        """The number of the book's last chapter, if the book is finished."""
        return self._book.finale

    def unresolved(self, last: int) -> tuple[Declared[str], ...]:
        """The hooks that the author lists as open when this chapter ends. A list holds until the next one."""
        listed = bisect_right(self._open_lists, last, key=lambda each: each[0])
        return self._open_lists[listed - 1][1] if listed else ()

    def repeats(self, least: int) -> list[list[Hook]]:
        """Each run of `least` or more chapters that end on one type of hook. One that rests on estimates is longer."""
        runs: list[list[Hook]] = []
        for number, hook in self.endings.items():
            before = self.endings.get(number - 1)
            if hook.present and hook.type:
                if runs and runs[-1][-1] is before and before.type is hook.type:
                    runs[-1].append(hook)
                else:
                    runs.append([hook])
        found = []
        for run in runs:
            if len(run) >= least + _MARGIN:
                found.append(run)
            else:
                parts = (list(part) for guessed, part in groupby(run, lambda hook: hook.type_estimated) if not guessed)
                found += [part for part in parts if len(part) >= least]
        return found

    @cached_property
    def _open_lists(self) -> list[tuple[int, tuple[Declared[str], ...]]]:
        plans = self._book.manuscript.plan.chapters
        return [(number, plan.unresolved_hooks.value) for number, plan in plans.items() if plan.unresolved_hooks]

    @cached_property
    def _by_chapter(self) -> dict[Chapter, Hook]:
        return {hook.chapter: hook for hook in self.chapters}

    def _read(self, chapter: Chapter) -> Hook:
        key = f"{chapter.digest} {self._own_words_key}"
        name, scores, start, end, cues = self._book.memo.remember("hook", key, lambda: self._judge(chapter))
        kind, factors = HookType(name) if name else None, Factors(*scores) if scores else None
        evidence = chapter.source.span(start, end)
        present = kind is not HookType.NONE if kind else None
        plan = self._book.manuscript.plan.of(chapter)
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
            strength_at=plan.hook_strength.at if plan.hook_strength else evidence,
            written=plan.hook.value if plan.hook else None,
            cues=tuple(cues),
        )

    def _judge(self, chapter: Chapter) -> list[Any]:
        self._book.checkpoint()
        if not chapter.paragraphs:
            return [None, None, chapter.at.start, chapter.at.end, []]
        if chapter.language not in self._judges:
            self._judges[chapter.language] = Judge(chapter.language, self._own_words)
        verdict = self._judges[chapter.language].judge([paragraph.text for paragraph in chapter.paragraphs])
        at = chapter.paragraphs[verdict.paragraph].span_of(verdict.start, verdict.end)
        # A stub may lack a hook only because its ending is not written yet.
        is_unfinished = verdict.type is HookType.NONE and self._book.is_short(chapter)
        kind = verdict.type.value if verdict.type and not is_unfinished else None
        return [kind, verdict.factors and list(verdict.factors), at.start, at.end, verdict.cues]
