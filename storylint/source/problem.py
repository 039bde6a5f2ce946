"""What goes wrong while a file is read."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from storylint.source.text import Span


class Related(NamedTuple):
    """Another place that bears on a fault."""

    at: Span
    message: str


@dataclass(frozen=True)
class Problem:
    """A fault met while reading. The rule with the id `rule` reports it."""

    rule: str
    message: str
    at: Span
    help: str | None = None
    related: tuple[Related, ...] = ()
    replacements: tuple[tuple[Span, str], ...] = ()
    """Edits that mend it beyond doubt."""
    explains: tuple[str, ...] = ()
    """Causes under which the faults that follow from it are folded."""
    severity: Literal["error", "warning", "note"] | None = None
    """For a case that is graver or milder than the rule's default."""


class UnreadableError(Exception):
    """Nothing can be made of a file."""

    def __init__(self, message: str, at: Span, help: str | None = None, rule: str = "syntax-error") -> None:
        super().__init__(message)
        self.problem = Problem(rule, message, at, help)
