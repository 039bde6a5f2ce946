"""A fault on its way to becoming a finding."""

from __future__ import annotations

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from storylint.engine.report import NotChecked
from storylint.model.fault import Fault
from storylint.model.severity import Severity
from storylint.settings.model import Settings
from storylint.source.digest import digest
from storylint.source.problem import Related

if TYPE_CHECKING:
    from storylint.engine.rule import Rule

UNREADABLE = frozenset(("syntax-error", "input-too-large"))
"""The rules that say a file was not checked. To hide them would pass it off as clean."""


@dataclass(frozen=True, eq=False)
class Hit:
    rule: str
    severity: Severity
    fault: Fault
    chapter: int | None
    advice: bool = False
    held_back: bool = False
    gists: Mapping[Related, str] = field(default_factory=dict)
    """For the related places that came with folded faults."""

    @property
    def identity(self) -> str:
        """What the fault is, wherever in its file it stands. Baselines hold these, so the recipe must not change."""
        fault = self.fault
        about = fault.subject or f"{fault.message} {fault.at.first_line().text[:200]}"
        return digest(self.rule, " ".join(unicodedata.normalize("NFC", about).split()))

    @property
    def order(self) -> tuple[object, ...]:
        return self.fault.at.path.parts, self.fault.at.start, self.rule, self.fault.message


@dataclass
class Examination:
    hits: list[Hit] = field(default_factory=list)
    """Sorted, and not yet folded."""
    unchecked: list[NotChecked] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)
    suppressed: int = 0


def severity_of(fault: Fault, rule: Rule, settings: Settings) -> Severity:
    chosen = settings.rules[rule.id].severity if rule.id in settings.rules else None
    if not fault.estimated:
        return chosen or fault.severity or rule.severity
    wanted = chosen or max(fault.severity or Severity.NOTE, settings.estimates, key=lambda severity: severity.rank)
    return at_most_warning(wanted)


def at_most_warning(severity: Severity) -> Severity:
    return Severity.WARNING if severity is Severity.ERROR else severity
