import pytest

from tests.ink.playing import played


@pytest.fixture
def found(lint):
    """The rule and line of each finding, for one file's text or for several files."""

    def found(files, *rules):
        findings = lint({"story.ink": files} if isinstance(files, str | bytes) else files, *rules)
        return [(finding.rule, finding.line) for finding in findings]

    return found


@pytest.fixture
def turns(write):
    return lambda text, *indexes: played(write({"story.ink": text}) / "story.ink", *indexes)
