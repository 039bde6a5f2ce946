import os

import pytest

import storylint
from storylint.engine.run import Request, Run


@pytest.fixture
def read(write):
    """Each story's chapters, as pairs of a number and a file name."""

    def read(files, *paths):
        folder = write(files)
        run = Run(Request(tuple(folder / path for path in paths or ["."])))
        return {
            os.path.relpath(found.path): [(each.number, each.path.name) for each in found.read().chapters]
            for found in run.discovery.stories
        }

    return read


@pytest.fixture
def left_out(write):
    """The reason for each path in `unchecked` that no rule has seen."""
    return lambda files: {
        each.path: each.reason for each in storylint.check(write(files)).unchecked if each.rule == "*"
    }


@pytest.fixture
def alarms(lint):
    return lambda files: [(each.rule, each.path) for each in lint(files) if each.severity != "note"]
