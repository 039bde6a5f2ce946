"""A Kleene scenario with its measures. Each is worked out, and its module imported, when it is first asked for."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from storylint.analysis.branching import BranchingAnalysis
from storylint.formats.kleene.format import FORMAT
from storylint.model.story import ScenarioFile
from storylint.prover.budget import Budget
from storylint.settings.model import Settings
from storylint.source.memo import Memo

if TYPE_CHECKING:
    from storylint.branching.inquiry.glossary import Glossary
    from storylint.branching.results import VariableUses, Witness
    from storylint.branching.words import Words
    from storylint.formats.kleene.design.measure import Design
    from storylint.formats.kleene.proofs import ScenarioProofs
    from storylint.formats.kleene.structure.measure import Structure
    from storylint.formats.kleene.verdicts.counterfactuals import Counterfactuals
    from storylint.formats.kleene.verdicts.probes import Probes
    from storylint.formats.kleene.verdicts.verdicts import ScenarioVerdicts
    from storylint.formats.overview import Overview
    from storylint.formats.symbols import SymbolTable
    from storylint.program.blocks import Program

_READING_RULES = ("schema-violation", "duplicate-key", "ignored-key")


class ScenarioAnalysis(BranchingAnalysis):
    """A Kleene scenario."""

    is_host_declared = True
    """A scenario says so itself, under `external`."""
    budget = Budget()

    def __init__(self, story: ScenarioFile, settings: Settings, memo: Memo, checkpoint: Callable[[], None]) -> None:
        super().__init__(story, settings, memo, checkpoint, FORMAT.name)
        assert story.scenario is not None
        self.scenario = story.scenario

    def uses_of(self, name: str) -> VariableUses:
        from storylint.branching.results import VariableUses

        usage = self.structure.usage
        reads = (read for variable, each in usage.reads.items() if variable.name == name for read in each)
        writes = (write for variable, each in usage.writes.items() if variable.name == name for write in each)
        return VariableUses(tuple(read.test.span for read in reads), tuple(write.effect.span for write in writes))

    def shortened(self, node: str, witness: Witness) -> tuple[Witness, bool]:
        return self.design.shortest_routes({node: witness})[node]

    def overview(self, symbols: SymbolTable) -> Overview:
        from storylint.formats.kleene.overview import ScenarioOverview

        return ScenarioOverview(self.scenario, self.verdicts, self.design)

    @cached_property
    def structure(self) -> Structure:
        from storylint.formats.kleene.structure.measure import Structure

        explained = {cause for rule in _READING_RULES for problem in self.problems(rule) for cause in problem.explains}
        return Structure(self.scenario, self.settings.draft, explained)

    @cached_property
    def program(self) -> Program:
        return self._counterfactuals.actual.program

    @cached_property
    def words(self) -> Words:
        from storylint.formats.kleene.verdicts.words import ScenarioWords

        return ScenarioWords(self._counterfactuals.symbols)

    @cached_property
    def glossary(self) -> Glossary:
        from storylint.formats.kleene.glossary import ScenarioGlossary

        return ScenarioGlossary(self._counterfactuals.symbols, self.program)

    @property
    def is_unfinished(self) -> bool:
        return bool(self.structure.unwritten)

    @cached_property
    def verdicts(self) -> ScenarioVerdicts:
        from storylint.formats.kleene.verdicts.verdicts import ScenarioVerdicts
        from storylint.prover.proofs import Proofs

        proofs = Proofs(self.program, self.budget, checkpoint=self.checkpoint)
        return ScenarioVerdicts(proofs, self.outline, self.words, self._counterfactuals, self.structure)

    @cached_property
    def proofs(self) -> ScenarioProofs:
        from storylint.formats.kleene.proofs import ScenarioProofs

        return ScenarioProofs(self.verdicts)

    @cached_property
    def probes(self) -> Probes:
        from storylint.formats.kleene.verdicts.probes import Probes

        return Probes(self.verdicts.prover, self._counterfactuals, self.structure.usage)

    @cached_property
    def design(self) -> Design:
        from storylint.formats.kleene.design.measure import Design

        return Design(self.scenario, self.structure, lambda: self.proofs)

    @cached_property
    def _counterfactuals(self) -> Counterfactuals:
        from storylint.formats.kleene.verdicts.counterfactuals import Counterfactuals

        return Counterfactuals(self.scenario, self.budget, self.checkpoint)
