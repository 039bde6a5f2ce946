"""Whatever is typed into a passage, reading it gives a well-formed program."""

import random
import re

import pytest

from tests.twine.cases import CASES


@pytest.mark.parametrize("format", ["Harlowe", "SugarCube"])
@pytest.mark.parametrize("seed", range(2))
def test_spliced_markup_is_read(read, format, seed):
    chance = random.Random(seed)
    texts = [text for own, passages in CASES.values() if own == format for text in passages.values() if len(text) > 20]
    pieces = [re.findall(r"\w+|\s+|<<|>>|.", text) for text in texts]

    def mutated():
        tokens = list(chance.choice(pieces))
        for _ in range(chance.randint(1, 3)):
            start, other = chance.randrange(len(tokens) + 1), chance.choice(pieces)
            taken = chance.randrange(len(other))
            tokens[start : start + chance.randint(0, 3)] = other[taken : taken + chance.randint(0, 6)]
        return "".join(tokens)

    passages = {"Start": "[[Yes]]", "Yes": "It is so.", **{f"Room {number}": mutated() for number in range(150)}}
    assert len(read(format, passages).story.parsed.markup) == len(passages)
