"""What a parser must know of the whole story to read one passage."""

from collections.abc import Collection
from dataclasses import dataclass, field

from storylint.formats.twine.limits import MarkupBudget


@dataclass(frozen=True, eq=False)
class Context:
    passages: Collection[str]
    version: tuple[int, ...]
    """Of the story format."""
    redefined: Collection[str] = ()
    """Macros that the story's scripts define, perhaps in place of the format's own."""
    budget: MarkupBudget = field(default_factory=MarkupBudget)
