import pytest


@pytest.fixture
def faults(lint):
    """The errors and warnings of every rule."""
    return lambda files: [finding for finding in lint(files) if finding.severity != "note"]
