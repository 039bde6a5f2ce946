"""The samples in each rule's docstring are true."""

import pytest

from storylint.engine.registry import load_registry
from tests.samples import RULES, sample


def test_every_rule_loads():
    assert load_registry().failures == []


@pytest.mark.parametrize("id", RULES)
def test_the_failing_sample_fails(lint, id):
    assert {finding.rule for finding in lint(sample(RULES[id], "Fails"), id)} == {id}


@pytest.mark.parametrize("id", RULES)
def test_the_passing_sample_passes(lint, id):
    assert lint(sample(RULES[id], "Passes"), id) == []
