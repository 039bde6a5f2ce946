"""A section of the report."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from storylint.analysis.base import Analysis
from storylint.model.finding import Finding

A = TypeVar("A", bound=Analysis)
Data = dict[str, Any]
"""A JSON object."""
Findings = Callable[[], Sequence[Finding]]
"""Runs the rules on the story, once, for a section that draws on what they found."""


@dataclass(frozen=True)
class Section(Generic[A]):
    """A module in `sections/` offers one under the name `SECTION`."""

    name: str
    """What `--only` takes. A scenario's section and a manuscript's may share one."""
    title: str
    order: int
    """Lower comes first."""
    target: type[A]
    data: Callable[[A, Findings], Data]
    """Keys to add to the story's JSON object."""
    text: Callable[[A, Findings], Iterable[str]]
    """Plain lines, with no heading. With none, the section is left out."""
    bare: bool = False
    """Asked for alone, it is printed with no heading or indentation, ready to be pasted elsewhere."""
    without_witnesses: Callable[[A, Findings], Data] | None = None
    """In place of `data`, where its playthroughs grow with the square of a story's length."""
