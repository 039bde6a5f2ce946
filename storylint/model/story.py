"""A story as it was read from disk."""

from dataclasses import dataclass
from pathlib import Path

from storylint.model.scenario import Scenario
from storylint.source.directives import Directive
from storylint.source.problem import Problem


@dataclass(frozen=True, eq=False)
class Story:
    path: Path
    """A scenario's file, or a manuscript's folder."""
    problems: tuple[Problem, ...]
    directives: tuple[Directive, ...]


@dataclass(frozen=True, eq=False)
class ScenarioFile(Story):
    scenario: Scenario | None
    """None when the file could not be read."""
