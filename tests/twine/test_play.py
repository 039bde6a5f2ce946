import pytest

from tests.twine.cases import CASES


def test_a_page_that_redraws_itself_stays_small(read):
    moves = "".join(f'(link: "{n}")[(set: $at to {n})(replace: ?map)[(display: "Map")]]' for n in range(9))
    story = read(
        "Harlowe", {"Start": '|map>[(display: "Map")]', "Map": moves + "(if: $at is 8)[[[Out]]]", "Out": "Air."}
    )
    assert len(story.program.blocks) < 500
    assert story.verdict("Out").verdict == "reachable"


@pytest.mark.parametrize("name", CASES)
def test_the_rules_of_play(verdicts, name):
    found = verdicts(*CASES[name])
    assert (found["Yes"], found["No"]) == ("reachable", "impossible")
