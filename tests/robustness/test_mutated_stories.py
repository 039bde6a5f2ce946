"""No damage to a story causes a crash, or a span outside its file."""

from pathlib import Path
from random import Random
from shutil import copy, copytree

import pytest

from tests.robustness.mutations import complaints, mutated_buffers
from tests.samples import RULES, sample

pytestmark = pytest.mark.usefixtures("few_random_games")
EXAMPLES = sorted((Path(__file__).parents[2] / "scenarios").glob("*/*"))


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example.name)
def test_the_examples(example, tmp_path):
    """On a copy, so that this whole repository is not searched for the rest of the story and its game."""
    story = (copy if example.is_file() else copytree)(example, tmp_path / example.name)
    for seed in range(10):
        assert complaints(story, mutated_buffers(story, Random(seed))) == [], f"seed {seed}"


@pytest.mark.parametrize("id", RULES)
def test_the_samples_of_the_rules_which_hold_every_format(write, id):
    story = write(sample(RULES[id], "Fails"))
    for seed in range(3):
        assert complaints(story, mutated_buffers(story, Random(f"{id} {seed}"))) == [], f"seed {seed}"
