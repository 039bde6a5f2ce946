"""Writes docs/rules.md from the rules' docstrings: `python tools/rule_reference.py`."""

from collections import defaultdict
from pathlib import Path

from storylint.engine.registry import load_registry
from storylint.engine.rule import BUILT_IN, Rule
from storylint.output.rule_docs import stories_of

PAGE = Path(__file__).parent.parent / "docs" / "rules.md"
INTRODUCTION = """\
# Rules

`storylint explain RULE` says why a fault matters, and shows the rule's options, a story that fails and one that passes.
These severities are defaults; a rule may rate a single case lower or higher, and what rests on an estimate is a note.
The notes of a rule marked [advice](commands.md#advice) show on request, or if the story has the target in brackets.
Each heading is a group, which `--select`, `--ignore` and the [settings](settings.md) take in place of a rule.

<!-- Made by tools/rule_reference.py from the rules' docstrings. -->
"""


def _severity(rule: Rule) -> str:
    target = f" ({rule.advice_for})" if rule.advice_for else ""
    return f"{rule.severity}, advice{target}" if rule.advice else rule.severity


def reference() -> str:
    rows = defaultdict(list)
    for rule in load_registry().rules.values():
        package, _, module = rule.check.__module__.partition(".")
        if package == BUILT_IN:
            link = f"[`{rule.id}`](../rules/{module.replace('.', '/')}.py)"
            rows[rule.group].append(f"| {link} | {_severity(rule)} | {stories_of(rule)} | {rule.summary} |\n")
    header = "| Rule | Severity | For | Finds |\n|---|---|---|---|\n"
    return INTRODUCTION + "".join(f"\n## {group}\n\n{header}{''.join(rows[group])}" for group in sorted(rows))


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
