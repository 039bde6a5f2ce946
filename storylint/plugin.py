"""The API for rules. Everything that a rule needs is imported from here."""

from storylint.analysis.base import Analysis
from storylint.analysis.manuscript import ManuscriptAnalysis
from storylint.analysis.scenario import ScenarioAnalysis
from storylint.engine.rule import rule
from storylint.model import causes
from storylint.model.fault import Edit, Fault, Fix, Severity, Step, Unchecked
from storylint.model.logic import Kind, Variable
from storylint.model.manuscript import Chapter, Paragraph, Scene
from storylint.model.scenario import Ending, Link, Node, Option, Scenario
from storylint.model.wording import chapter_list, counted, listed, quoted, runs
from storylint.source.problem import Related
from storylint.source.spelling import near_twin, suggestion
from storylint.source.text import Span

__all__ = [
    "Analysis",
    "Chapter",
    "Edit",
    "Ending",
    "Fault",
    "Fix",
    "Kind",
    "Link",
    "ManuscriptAnalysis",
    "Node",
    "Option",
    "Paragraph",
    "Related",
    "Scenario",
    "ScenarioAnalysis",
    "Scene",
    "Severity",
    "Span",
    "Step",
    "Unchecked",
    "Variable",
    "causes",
    "chapter_list",
    "counted",
    "listed",
    "near_twin",
    "quoted",
    "rule",
    "runs",
    "suggestion",
]
