"""A scenario with its measures. Each is worked out, and its module imported, when it is first asked for."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from storylint.analysis.branching import BranchingAnalysis
from storylint.formats.kleene.format import FORMAT
from storylint.model.story import ScenarioFile
from storylint.settings.model import Settings
from storylint.source.memo import Memo

if TYPE_CHECKING:
    from storylint.formats.kleene.design.measure import Design
    from storylint.formats.kleene.proofs import Proofs
    from storylint.formats.kleene.structure.measure import Structure


class ScenarioAnalysis(BranchingAnalysis):
    """A Kleene scenario."""

    def __init__(self, story: ScenarioFile, settings: Settings, memo: Memo, checkpoint: Callable[[], None]) -> None:
        super().__init__(story, settings, memo, checkpoint, FORMAT.name)
        assert story.scenario is not None
        self.scenario = story.scenario

    @cached_property
    def structure(self) -> Structure:
        from storylint.formats.kleene.structure.measure import Structure

        return Structure(self)

    @cached_property
    def proofs(self) -> Proofs:
        from storylint.formats.kleene.proofs import Proofs

        return Proofs(self)

    @cached_property
    def design(self) -> Design:
        from storylint.formats.kleene.design.measure import Design

        return Design(self)
