"""Advice is for those who ask: which of a story's opinions on craft nobody asked for."""

from collections.abc import Mapping
from dataclasses import replace

from storylint.analysis.base import Analysis
from storylint.analysis.manuscript import ManuscriptAnalysis
from storylint.engine.hit import Hit
from storylint.engine.rule import Rule, Target
from storylint.model.severity import Severity


def with_advice_marked(hits: list[Hit], story: Analysis, rules: Mapping[str, Rule], is_selected: bool) -> list[Hit]:
    """`is_selected` says that the rules were named for this run, which is to ask for all that they find."""
    marked = []
    for hit in hits:
        rule = rules[hit.rule]
        if _is_advice(hit, rule):
            is_raised = hit.severity is not Severity.NOTE
            is_asked_for = is_selected or is_raised or rule.id in story.settings.rules or _has(story, rule.advice_for)
            hit = replace(hit, advice=True, held_back=not is_asked_for)
        marked.append(hit)
    return marked


def _is_advice(hit: Hit, rule: Rule) -> bool:
    """Judged by the severity that the rule gave it, whatever the settings made of that."""
    own = hit.fault.severity or (Severity.NOTE if hit.fault.estimated else rule.severity)
    return rule.advice and own is Severity.NOTE


def _has(story: Analysis, target: Target | None) -> bool:
    if target is None or not isinstance(story, ManuscriptAnalysis):
        return False
    match target:
        case "genre":
            return story.beats.has_genre
        case "acts":
            return bool(story.manuscript.plan.acts)
        case "emotion":
            # A tool may have written the emotional state, but a plan or a marker is the author's own.
            plan = story.manuscript.emotion
            return "emotion" in story.settings.written.entries or bool(plan and plan.beats)
