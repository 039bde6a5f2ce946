import pytest

from storylint.program.invariants import violations
from tests.twine.stories import twee


@pytest.fixture
def read(analyse):
    def read(format, passages, version=None, files=None):
        story = analyse({"story.twee": twee(format, passages, version), **(files or {})})
        assert list(violations(story.program)) == []
        return story

    return read


@pytest.fixture
def verdicts(read):
    """Of each passage."""

    def verdicts(*arguments, **options):
        story = read(*arguments, **options)
        return {place.name: story.verdicts.of(place).verdict.value for place in story.outline.places}

    return verdicts


@pytest.fixture
def found(lint):
    """The rule and marked words of each error and warning."""

    def found(format, passages, version=None, files=None):
        findings = lint({"story.twee": twee(format, passages, version), **(files or {})})
        return [(each.rule, each.span.readable) for each in findings if each.severity != "note"]

    return found
