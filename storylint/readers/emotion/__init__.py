"""Reads the emotional architecture that an author declared."""

from storylint.model.emotion import EmotionPlan
from storylint.readers.project import Project


def read_emotion(project: Project) -> EmotionPlan | None:
    return None
