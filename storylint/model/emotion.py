"""The emotional architecture that an author declared."""

from dataclasses import dataclass


@dataclass(frozen=True)
class EmotionPlan:
    pass
