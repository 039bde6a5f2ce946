"""What every story offers to a rule."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar, Literal

from storylint.model.fault import Edit, Fault, Fix
from storylint.model.severity import Severity
from storylint.source.problem import Problem
from storylint.translation.message import tr

if TYPE_CHECKING:
    from storylint.model.story import Story
    from storylint.settings.model import Settings
    from storylint.source.directives import Directive
    from storylint.source.memo import Memo


class Analysis:
    """Any story. A rule that takes this type runs on scenarios and manuscripts alike, even unreadable ones."""

    kind: ClassVar[Literal["scenario", "manuscript"]]

    def __init__(
        self, story: Story, settings: Settings, memo: Memo, checkpoint: Callable[[], None], format: str | None = None
    ) -> None:
        self.path: Path = story.path
        self.format = format
        """The name of a branching story's format. None for a manuscript."""
        self.settings = settings
        self.directives: tuple[Directive, ...] = story.directives
        self.comment_problems: tuple[Problem, ...] = ()
        """Faults of the suppression comments, which the engine knows once the other rules have run."""
        self.memo = memo
        self.checkpoint = checkpoint
        """Long work calls this now and then. It raises when the result is no longer wanted."""
        self._problems = story.problems

    def problems(self, rule: str) -> Iterator[Fault]:
        """The faults that the readers met and left for this rule to report."""
        for problem in (*self._problems, *self.comment_problems):
            if problem.rule == rule:
                edits = tuple(Edit(*replacement) for replacement in problem.replacements)
                fix = Fix(tr("Write `{word}`", word=edits[0].text), edits) if edits else None
                told = problem.message, problem.at, problem.help, problem.related
                severity = Severity(problem.severity) if problem.severity else None
                yield Fault(*told, severity=severity, explains=problem.explains, fix=fix)


class UnreadScenario(Analysis):
    """A branching story of which nothing could be made."""

    kind = "scenario"

    def __init__(
        self, story: Story, settings: Settings, memo: Memo, checkpoint: Callable[[], None], format: str | None = None
    ) -> None:
        super().__init__(story, settings, memo, checkpoint, format)
        self.story = story
        """As far as its format read it."""
