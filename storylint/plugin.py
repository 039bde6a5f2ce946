"""The API for rules and formats. Everything that they need is imported from here."""

import importlib
from typing import TYPE_CHECKING

from storylint.analysis.base import Analysis
from storylint.analysis.branching import BranchingAnalysis
from storylint.analysis.manuscript import ManuscriptAnalysis
from storylint.analysis.scenario import ScenarioAnalysis
from storylint.engine.rule import rule
from storylint.formats.base import Candidates, Format, ReadContext, StoryFiles
from storylint.formats.story import BranchingStory
from storylint.formats.symbols import Completion, Description, Part, RenameError, Symbol, SymbolTable
from storylint.model import causes
from storylint.model.fault import Edit, Fault, Fix, Step, Unchecked
from storylint.model.manuscript import Chapter, Paragraph, Scene
from storylint.model.severity import Severity
from storylint.model.skipped import Skipped
from storylint.model.wording import chapter_list, counted, listed, quoted, runs
from storylint.source.directives import comment_directives
from storylint.source.problem import Problem, Related, UnreadableError
from storylint.source.spelling import near_twin, suggestion
from storylint.source.text import Span
from storylint.translation.message import term, tr, trn
from storylint.translation.phrases import clauses

if TYPE_CHECKING:
    from storylint.branching.results import Proof, VariableUses
    from storylint.branching.words import Words
    from storylint.model.logic import (
        Add,
        Assign,
        Cancel,
        Combine,
        Compare,
        Condition,
        Effect,
        Kind,
        Move,
        Schedule,
        Trigger,
        UnknownCondition,
        UnknownEffect,
        Variable,
        leaves,
    )
    from storylint.model.scenario import Ending, Link, Node, Option, Scenario
    from storylint.program.blocks import Program
    from storylint.prover.results import Verdict
else:

    def __getattr__(name: str) -> object:
        """Imports the types of branching stories on first use, since a manuscript's rules need none of them."""
        modules = {
            "branching.results": "Proof VariableUses",
            "branching.words": "Words",
            "model.logic": "Add Assign Cancel Combine Compare Condition Effect Kind Move Schedule Trigger "
            "UnknownCondition UnknownEffect Variable leaves",
            "model.scenario": "Ending Link Node Option Scenario",
            "program.blocks": "Program",
            "prover.results": "Verdict",
        }
        for module, names in modules.items():
            if name in names.split():
                return getattr(importlib.import_module(f"storylint.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


__all__ = [
    "Add",
    "Analysis",
    "Assign",
    "BranchingAnalysis",
    "BranchingStory",
    "Cancel",
    "Candidates",
    "Chapter",
    "Combine",
    "Compare",
    "Completion",
    "Condition",
    "Description",
    "Edit",
    "Effect",
    "Ending",
    "Fault",
    "Fix",
    "Format",
    "Kind",
    "Link",
    "ManuscriptAnalysis",
    "Move",
    "Node",
    "Option",
    "Paragraph",
    "Part",
    "Problem",
    "Program",
    "Proof",
    "ReadContext",
    "Related",
    "RenameError",
    "Scenario",
    "ScenarioAnalysis",
    "Scene",
    "Schedule",
    "Severity",
    "Skipped",
    "Span",
    "Step",
    "StoryFiles",
    "Symbol",
    "SymbolTable",
    "Trigger",
    "Unchecked",
    "UnknownCondition",
    "UnknownEffect",
    "UnreadableError",
    "Variable",
    "VariableUses",
    "Verdict",
    "Words",
    "causes",
    "chapter_list",
    "clauses",
    "comment_directives",
    "counted",
    "leaves",
    "listed",
    "near_twin",
    "quoted",
    "rule",
    "runs",
    "suggestion",
    "term",
    "tr",
    "trn",
]
