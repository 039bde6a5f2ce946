"""For the commands that take a single branching story and a condition."""

from pathlib import Path

from storylint.analysis.branching import BranchingAnalysis
from storylint.branching.inquiry.language import ConditionError
from storylint.engine.discovery import Found
from storylint.engine.run import Run
from storylint.model.errors import StorylintError
from storylint.model.severity import Severity
from storylint.model.wording import quoted
from storylint.output.excerpt import excerpt
from storylint.output.phrases import location
from storylint.source.files import shown_path
from storylint.source.text import Source


def one_story(run: Run) -> tuple[Found, BranchingAnalysis]:
    """Raises StorylintError."""
    paths = [shown_path(found.path) for found in run.discovery.stories if found.format]
    if len(paths) > 1:
        raise StorylintError(f"there are several branching stories here; name one of {quoted(paths)}")
    for found, story in run.stories():
        if isinstance(story, BranchingAnalysis):
            return found, story
        if found.format:
            findings = sorted(run.lint(found, story), key=lambda each: each.severity is not Severity.ERROR)
            causes = (f"{location(each)}: {each.message}" for each in findings[:1])
            raise StorylintError("\n".join([f"{paths[0]} cannot be played as it stands", *causes]))
    raise StorylintError(
        "\n".join(run.report.failures) or "this is a manuscript; only a branching story can be played or questioned"
    )


def pointed_at(error: ConditionError, condition: str) -> StorylintError:
    source = Source(Path(), " ".join(condition.split("\n")) + " ")
    lines = excerpt(source.span(error.start, max(error.end, error.start + 1)))
    return StorylintError("\n".join([error.message, *(f"  {line}" for line in lines), *filter(None, [error.help])]))
