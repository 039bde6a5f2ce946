import pytest

from tests.twine.cases import CASES


@pytest.mark.parametrize("name", CASES)
def test_the_rules_of_play(verdicts, name):
    found = verdicts(*CASES[name])
    assert (found["Yes"], found["No"]) == ("reachable", "impossible")
