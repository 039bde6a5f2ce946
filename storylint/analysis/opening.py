"""Gives a story that was read the facade through which rules see it."""

from collections.abc import Callable

from storylint.analysis.base import Analysis, UnreadScenario
from storylint.analysis.branching import BranchingAnalysis
from storylint.analysis.manuscript import ManuscriptAnalysis
from storylint.analysis.scenario import ScenarioAnalysis
from storylint.formats.story import BranchingStory
from storylint.model.story import Manuscript, ScenarioFile, Story
from storylint.settings.model import Settings
from storylint.source.memo import Memo


def analysis_of(
    story: Story,
    format: str | None,
    settings: Settings,
    memo: Memo,
    checkpoint: Callable[[], None],
    through: int | None,
) -> Analysis:
    if isinstance(story, Manuscript):
        return ManuscriptAnalysis(story, settings, memo, checkpoint, through)
    if isinstance(story, ScenarioFile) and story.scenario is not None:
        return ScenarioAnalysis(story, settings, memo, checkpoint)
    if format and isinstance(story, BranchingStory) and story.program is not None:
        return BranchingAnalysis(story, settings, memo, checkpoint, format)
    return UnreadScenario(story, settings, memo, checkpoint, format)
