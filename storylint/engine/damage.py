"""Names the files of a manuscript that could not be read in full, for output that has no finding to say so."""

from collections.abc import Set

from storylint.analysis.base import Analysis
from storylint.engine.hit import UNREADABLE
from storylint.engine.report import NotChecked
from storylint.source.files import shown_path
from storylint.translation.message import tr


def damaged_files(story: Analysis, shown: Set[str] = frozenset()) -> list[NotChecked]:
    """`shown` are the rules whose findings are printed anyway."""
    rules = sorted(UNREADABLE - shown) if story.kind == "manuscript" else ()
    reasons = (
        tr("`{path}` could not be read in full; `{rule}` would say why", path=shown_path(fault.at.path), rule=rule)
        for rule in rules
        for fault in story.problems(rule)
    )
    return [NotChecked(shown_path(story.path), "*", reason) for reason in dict.fromkeys(reasons)]
