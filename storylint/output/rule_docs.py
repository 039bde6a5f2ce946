"""A rule's documentation, for `storylint explain` and the reference alike."""

import json

from storylint.analysis.base import Analysis
from storylint.engine.rule import Rule


def applies_to(rule: Rule) -> str:
    return "any story" if rule.target is Analysis else f"{rule.target.kind}s"


def explanation(rule: Rule) -> str:
    """Markdown."""
    options = ", ".join(f"`{name}: {json.dumps(default)}`" for name, (_, default) in rule.options.items())
    facts = f"Default severity: {rule.severity}. Applies to {applies_to(rule)}."
    return f"# {rule.id}\n\n{facts}{f' Options: {options}.' if options else ''}\n\n{rule.documentation}"
