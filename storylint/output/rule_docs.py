"""A rule's documentation, for `storylint explain` and the reference alike."""

import json

from storylint.engine.rule import ANY_FORMAT, Rule

_SHOWN = {
    None: "Its notes are advice, shown with --notes or --select, or if the settings name the rule.",
    "genre": "Its notes are advice, shown if the story has a known genre, or on request.",
    "acts": "Its notes are advice, shown if the story declares its acts, or on request.",
    "emotion": "Its notes are advice, shown if the story has an `emotion:` block or beat markers, or on request.",
}


def applies_to(rule: Rule) -> str:
    kinds = {getattr(target, "kind", None) for target in rule.targets}
    return f"{kinds.pop()}s" if len(kinds) == 1 and None not in kinds else "any story"


def stories_of(rule: Rule) -> str:
    """As `applies_to`, with the formats of a rule that is only for some."""
    kinds = applies_to(rule)
    if ANY_FORMAT in rule.formats or kinds == "manuscripts":
        return kinds
    return ", ".join([*rule.formats, *["manuscripts"] * (kinds == "any story")])


def explanation(rule: Rule) -> str:
    """Markdown."""
    options = ", ".join(f"`{name}: {json.dumps(default)}`" for name, (_, default) in rule.options.items())
    facts = f"Default severity: {rule.severity}. Group: {rule.group}. Applies to {stories_of(rule)}."
    advice = f"\n{_SHOWN[rule.advice_for]}" if rule.advice else ""
    return f"# {rule.id}\n\n{facts}{f' Options: {options}.' if options else ''}{advice}\n\n{rule.documentation}"
