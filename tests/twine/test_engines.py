"""What is proved holds in the real engines. See engines.py for where they come from."""

import pytest

from tests.html.browsing import CHROMIUM, chromium
from tests.twine.cases import CASES
from tests.twine.engines import FORMATS, Player, engine_for, published

pytestmark = pytest.mark.skipif(not (CHROMIUM and FORMATS), reason="needs chromium, and story formats in TWINE_FORMATS")


@pytest.fixture(scope="module")
def player():
    with chromium() as browser:
        yield Player(browser)


@pytest.mark.parametrize("name", CASES)
def test_the_witness_plays(read, player, name):
    story = read(*CASES[name])
    if not (engine := engine_for(story.story.parsed.format)):
        pytest.skip("its engine is not among the story formats")
    player.load(published(story.story.parsed, engine))
    goal = next(place for place in story.outline.places if place.name == "Yes")
    assert player.replay(story.story, story.verdicts.prover.witness(goal)) is None
    assert player.comes_to("Yes")
    assert "No" not in player.shown
