"""A branching story of any format, with its measures."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import Any

from storylint.analysis.base import Analysis
from storylint.formats.base import BranchingStory
from storylint.model.story import Story
from storylint.settings.model import Settings
from storylint.source.memo import Memo


class BranchingAnalysis(Analysis):
    """A rule that takes this type runs on every branching story that could be read."""

    kind = "scenario"
    format: str

    def __init__(
        self, story: Story, settings: Settings, memo: Memo, checkpoint: Callable[[], None], format: str
    ) -> None:
        super().__init__(story, settings, memo, checkpoint, format)
        self.story = story
        """As its format read it."""

    @cached_property
    def program(self) -> Any:
        assert isinstance(self.story, BranchingStory)
        return self.story.program
