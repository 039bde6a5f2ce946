"""What a branching format hands back."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from storylint.model.story import Story

if TYPE_CHECKING:
    from storylint.branching.inquiry.glossary import Glossary
    from storylint.branching.words import Words
    from storylint.program.blocks import Program
    from storylint.program.expressions import Variable
    from storylint.prover.budget import Budget


def _plain_words() -> Words:
    from storylint.branching.words import Words

    return Words()


@dataclass(frozen=True, eq=False)
class BranchingStory(Story):
    """A story as its format read it. A format may subclass this, to hand more to its own rules."""

    program: Program | None
    """None when nothing could be made of the files; `problems` then says why."""
    words: Words = field(default_factory=_plain_words, kw_only=True)
    glossary: Glossary | None = field(default=None, kw_only=True)
    """For `ask` and `play`. Without it, they go by the names in the program."""
    read_unseen: frozenset[Variable] = field(default=frozenset(), kw_only=True)
    """Variables that may be read where the program does not show it, as by a script or the host game."""
    unfollowed: str | None = field(default=None, kw_only=True)
    """Why the story's logic is not followed at all, where the program holds only its links."""
    budget: Budget | None = field(default=None, kw_only=True)
    """For the prover, where it is not the usual one."""
