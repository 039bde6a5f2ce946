"""A branching story of any format. Each measure is worked out, and its module imported, when it is first asked for."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from storylint.analysis.base import Analysis
from storylint.formats.story import BranchingStory
from storylint.model.story import Story
from storylint.settings.model import Settings
from storylint.source.memo import Memo
from storylint.source.text import Span, whole_file

if TYPE_CHECKING:
    from storylint.branching.inquiry.changes import Changes
    from storylint.branching.inquiry.expectations import Expectations
    from storylint.branching.inquiry.facade import Answers
    from storylint.branching.inquiry.glossary import Glossary
    from storylint.branching.outline import Outline
    from storylint.branching.results import Proof, VariableUses, Witness
    from storylint.branching.uses import Uses
    from storylint.branching.verdicts import Verdicts
    from storylint.branching.words import Words
    from storylint.formats.overview import Overview
    from storylint.formats.symbols import SymbolTable
    from storylint.program.blocks import Choice, Place, Program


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
        self.earlier: BranchingAnalysis | None = None
        """The story at the revision given to `--since`, if it has changed."""

    def verdict(self, node: str, option: str | None = None) -> Proof | None:
        """Whether a player can come to the node or ending, or choose its option. None if there is no such thing."""
        goal = self._named_goals.get((node, option))
        return self.verdicts.of(goal) if goal else None

    def uses_of(self, name: str) -> VariableUses:
        """Where the variables of this name are read, and where they are changed."""
        from storylint.branching.results import VariableUses

        named = [variable for variable in self.uses.variables if variable.name == name]
        return VariableUses(
            tuple(at for variable in named for at in self.uses.read_at(variable)),
            tuple(at for variable in named for at in self.uses.written_at(variable)),
        )

    def shortened(self, node: str, witness: Witness) -> tuple[Witness, bool]:
        """The shortest playthrough to the node that can be found, and whether it is sure that none is shorter."""
        return witness, False

    def overview(self, symbols: SymbolTable) -> Overview:
        from storylint.formats.outlined import OutlinedOverview

        return OutlinedOverview(symbols.title or self.path.name, self.verdicts, self.outline, symbols)

    @property
    def is_host_declared(self) -> bool:
        """Whether the author has said what a host game does."""
        return self.settings.external.is_declared

    @property
    def unfollowed(self) -> str | None:
        """Why only the story's links are known, and not when they are offered."""
        return self.story.unfollowed if isinstance(self.story, BranchingStory) else None

    @cached_property
    def program(self) -> Program:
        assert isinstance(self.story, BranchingStory)
        assert self.story.program
        return self.story.program

    @cached_property
    def words(self) -> Words:
        assert isinstance(self.story, BranchingStory)
        return self.story.words

    @cached_property
    def glossary(self) -> Glossary:
        from storylint.branching.inquiry.glossary import Glossary

        assert isinstance(self.story, BranchingStory)
        return self.story.glossary or Glossary(self.program, self.words)

    @property
    def is_unfinished(self) -> bool:
        """It is a draft with links to what is still to be written."""
        return any(self.problems("unwritten-target"))

    @cached_property
    def outline(self) -> Outline:
        from storylint.branching.outline import Outline

        return Outline(self.program)

    @cached_property
    def uses(self) -> Uses:
        from storylint.branching.uses import Uses

        return Uses(self.program, self.story.read_unseen if isinstance(self.story, BranchingStory) else ())

    @cached_property
    def verdicts(self) -> Verdicts:
        from storylint.branching.verdicts import Verdicts
        from storylint.prover.proofs import Proofs

        budget = self.story.budget if isinstance(self.story, BranchingStory) else None
        proofs = Proofs(self.program, budget, self.checkpoint)
        return Verdicts(proofs, self.outline, self.uses, self.words, whole_file(self.path))

    @cached_property
    def answers(self) -> Answers:
        from storylint.branching.inquiry.facade import Answers

        return Answers(self)

    @cached_property
    def expectations(self) -> Expectations:
        from storylint.branching.inquiry.expectations import judge

        return judge(self, self.settings.expectations)

    @cached_property
    def changes(self) -> Changes | None:
        from storylint.branching.inquiry.changes import Changes

        return Changes(self.earlier, self) if self.earlier else None

    def reminders(self) -> Iterator[Span]:
        """Each `TODO` and the like in the text for players."""
        from storylint.branching.inquiry.reminders import reminders_in

        return reminders_in(self.glossary.prose())

    @cached_property
    def _named_goals(self) -> dict[tuple[str, str | None], Place | Choice]:
        """Of two options with one name, the first."""
        named: dict[tuple[str, str | None], Place | Choice] = {(each.name, None): each for each in self.outline.places}
        for choice in self.verdicts.choices:
            named.setdefault((choice.node, choice.name), choice)
        return named
