"""The samples in each rule's docstring are true."""

import pytest

from storylint.engine.registry import load_registry
from tests.samples import RULES, sample


def test_every_rule_loads():
    assert load_registry().failures == []


@pytest.fixture
def broken_rules(lint, since):
    """A file named `NAME (before)` is what the last commit holds."""

    def broken_rules(files, id):
        if before := {name.removesuffix(" (before)"): text for name, text in files.items() if "(before)" in name}:
            return {finding["rule"] for finding in since(before, files, "--select", id)}
        return {finding.rule for finding in lint(files, id)}

    return broken_rules


@pytest.mark.parametrize("id", RULES)
def test_the_failing_sample_fails(broken_rules, id):
    assert broken_rules(sample(RULES[id], "Fails"), id) == {id}


@pytest.mark.parametrize("id", RULES)
def test_the_passing_sample_passes(broken_rules, id):
    assert broken_rules(sample(RULES[id], "Passes"), id) == set()
