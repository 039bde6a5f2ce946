"""The API for rules and formats. Everything that they need is imported from here."""

from storylint.analysis.base import Analysis
from storylint.analysis.branching import BranchingAnalysis
from storylint.analysis.manuscript import ManuscriptAnalysis
from storylint.analysis.scenario import ScenarioAnalysis
from storylint.engine.rule import rule
from storylint.formats.base import BranchingStory, Candidates, Format, ReadContext, StoryFiles
from storylint.model import causes
from storylint.model.fault import Edit, Fault, Fix, Severity, Step, Unchecked
from storylint.model.logic import Kind, Variable
from storylint.model.manuscript import Chapter, Paragraph, Scene, Skipped
from storylint.model.scenario import Ending, Link, Node, Option, Scenario
from storylint.model.wording import chapter_list, counted, listed, quoted, runs
from storylint.source.directives import comment_directives
from storylint.source.problem import Problem, Related, UnreadableError
from storylint.source.spelling import near_twin, suggestion
from storylint.source.text import Span

__all__ = [
    "Analysis",
    "BranchingAnalysis",
    "BranchingStory",
    "Candidates",
    "Chapter",
    "Edit",
    "Ending",
    "Fault",
    "Fix",
    "Format",
    "Kind",
    "Link",
    "ManuscriptAnalysis",
    "Node",
    "Option",
    "Paragraph",
    "Problem",
    "ReadContext",
    "Related",
    "Scenario",
    "ScenarioAnalysis",
    "Scene",
    "Severity",
    "Skipped",
    "Span",
    "Step",
    "StoryFiles",
    "Unchecked",
    "UnreadableError",
    "Variable",
    "causes",
    "chapter_list",
    "comment_directives",
    "counted",
    "listed",
    "near_twin",
    "quoted",
    "rule",
    "runs",
    "suggestion",
]
