"""Hides what the author asked to hide, by a comment or by path, and notices comments that hide nothing."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from pathlib import Path

from storylint.analysis.base import Analysis
from storylint.engine.hit import Hit
from storylint.settings.patterns import matches
from storylint.source.directives import Directive
from storylint.source.problem import Problem
from storylint.source.spelling import suggestion
from storylint.translation.message import tr

UNUSED = "unused-suppression"
INVALID = "invalid-suppression"


class Suppressions:
    def __init__(self, story: Analysis) -> None:
        self._directives = story.directives
        self._by_rule: dict[tuple[Path, str], list[Directive]] = defaultdict(list)
        for directive in story.directives:
            for rule in directive.rules:
                self._by_rule[directive.at.path, rule].append(directive)
        self._used: set[tuple[Directive, str]] = set()
        self._missed: dict[tuple[Path, str], list[int]] = defaultdict(list)
        """The lines of findings that a comment in their file names, but does not cover."""
        self._settings = story.settings

    @property
    def rules(self) -> set[str]:
        """The ids that comments name."""
        return {rule for _, rule in self._by_rule}

    def hide(self, hit: Hit) -> bool:
        at = hit.fault.at
        covering = [directive for directive in self._by_rule.get((at.path, hit.rule), ()) if directive.covers(at)]
        self._used.update((directive, hit.rule) for directive in covering)
        if covering or self._is_ignored(at.path, hit.rule):
            return True
        if (at.path, hit.rule) in self._by_rule:
            self._missed[at.path, hit.rule].append(at.line)
        return False

    def problems(self, known: Collection[str], ran: Collection[str]) -> Iterator[Problem]:
        """A comment is called unused only if its rule ran to the end."""
        for directive in self._directives:
            if not directive.rules:
                help = tr("write `storylint: ignore[rule-id]`, or `storylint: ignore-file[rule-id]`")
                yield Problem(INVALID, tr("this comment names no rule, so it hides nothing"), directive.at, help)
            for rule in directive.rules:
                if rule not in known and not rule.startswith("local-"):
                    message = tr("there is no rule `{rule}`, so this comment does not hide it", rule=rule)
                    yield Problem(INVALID, message, directive.at, suggestion(rule, known))
                elif rule in ran and (directive, rule) not in self._used:
                    message = (
                        tr("there is no `{rule}` to hide in this file", rule=rule)
                        if directive.line is None
                        else tr("there is no `{rule}` to hide here", rule=rule)
                    )
                    yield Problem(UNUSED, message, directive.at, self._advice(directive, rule))

    def _advice(self, unused: Directive, rule: str) -> str:
        remove = (
            tr("remove the comment") if len(unused.rules) == 1 else tr("take `{rule}` out of the comment", rule=rule)
        )
        here = unused.at.line
        nearest = min(self._missed[unused.at.path, rule], key=lambda line: abs(line - here), default=None)
        return (
            tr(
                "to hide the one on line {nearest}, move the comment to that line; or else {remove}",
                nearest=nearest,
                remove=remove,
            )
            if nearest
            else remove
        )

    def _is_ignored(self, path: Path, rule: str) -> bool:
        patterns = (each.pattern for each in self._settings.ignores if any(id.text == rule for id in each.rules))
        return any(matches(self._settings, (pattern,), path) for pattern in patterns)
