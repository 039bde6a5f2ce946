"""Writes docs/rules.md from the rules' docstrings: `python tools/rule_reference.py`."""

from collections import defaultdict
from pathlib import Path

from storylint.engine.registry import BUILT_IN, load_registry

PAGE = Path(__file__).parent.parent / "docs" / "rules.md"
FAMILIES = {
    "reading": "Any file",
    "kleene": "Scenarios",
    "manuscript": "Chapters",
    "pacing": "Pacing",
    "emotion": "Emotional architecture",
    "continuity": "Continuity",
}
INTRODUCTION = """\
# Rules

`storylint explain RULE` says why a fault matters, and shows the rule's options, a story that fails and one that passes.
These severities are defaults; a rule may rate a single case lower or higher, and what rests on an estimate is a note.

<!-- Made by tools/rule_reference.py from the rules' docstrings. -->
"""


def reference() -> str:
    rows = defaultdict(list)
    for rule in load_registry().rules.values():
        package, _, module = rule.check.__module__.partition(".")
        if package == BUILT_IN:
            family = module.partition(".")[0]
            link = f"[`{rule.id}`](../rules/{module.replace('.', '/')}.py)"
            rows[family].append(f"| {link} | {rule.severity} | {rule.summary} |\n")
    header = "| Rule | Severity | Finds |\n|---|---|---|\n"
    return INTRODUCTION + "".join(f"\n## {title}\n\n{header}{''.join(rows[name])}" for name, title in FAMILIES.items())


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
