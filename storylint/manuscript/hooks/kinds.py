"""The types of hook, and the four factors of a hook's strength."""

from enum import StrEnum
from typing import NamedTuple


class HookType(StrEnum):
    REVELATION = "REVELATION"
    CLIFFHANGER = "CLIFFHANGER"
    QUESTION = "QUESTION"
    EMOTIONAL = "EMOTIONAL"
    TWIST = "TWIST"
    NONE = "NONE"


class Factors(NamedTuple):
    """Each from 0 to 10."""

    surprise: int
    emotional_impact: int
    curiosity_generation: int
    connection_to_plot: int

    @property
    def strength(self) -> int:
        """Their mean, a half rounded up."""
        return (sum(self) + 2) // 4
