"""What the scoring of every axis gives."""

from dataclasses import dataclass
from typing import NamedTuple

from storylint.source.text import Span

THRESHOLD = 0.70
"""An axis that scores less than this gets a line of guidance."""


class Assessment(NamedTuple):
    chapter: int
    text: str
    at: Span
    is_weak: bool = False
    """It pulls the score down."""


@dataclass(frozen=True)
class Axis:
    name: str
    score: float | None
    """From 0 to 1, to two decimals. None when the axis cannot be judged."""
    recommendation: str = ""
    assessments: tuple[Assessment, ...] = ()
    """In reading order."""
    estimated: bool = False
    reason: str | None = None
    """Why all or part of the axis was not judged."""
    at_best: float | None = None
    """The score if all that is unsure went the author's way; None where nothing unsure is counted."""

    @property
    def weaknesses(self) -> list[Assessment]:
        return [assessment for assessment in self.assessments if assessment.is_weak]


def scored(share: float) -> float:
    return round(min(max(share, 0.0), 1.0), 2)


def label(first: int, last: int | None = None) -> str:
    return f"Ch{first}" if last in (None, first) else f"Ch{first}-{last}"
