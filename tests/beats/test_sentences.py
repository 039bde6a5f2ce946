import tomllib
from pathlib import Path

import pytest

from storylint.manuscript.beats.catalogue import Catalogue
from storylint.manuscript.beats.detector import Detector
from storylint.manuscript.hooks.judge import Judge
from tests.beats.serials import FILLER


def samples(name, language):
    table = tomllib.loads(Path(__file__).with_name(name).read_text("utf-8"))[language]
    return [(kind, line) for kind, block in table.items() for line in block.splitlines()]


@pytest.mark.parametrize("language", FILLER)
def test_plain_sentences_give_their_beat_and_traps_none(language):
    detector, wrong = Detector(language, Catalogue({}, {}), {}), []
    for beat, sentence in samples("sentences.toml", language):
        found = [each.beat for each in detector.find([sentence])]
        if beat not in (found or ["none"]):
            wrong.append((beat, sentence, found))
    assert wrong == []


@pytest.mark.parametrize("language", FILLER)
def test_plain_endings_give_their_type(language):
    judge, wrong = Judge(language, {}), []
    for kind, ending in samples("endings.toml", language):
        if (found := judge.judge([FILLER[language], *ending.split(" / ")]).type) != kind:
            wrong.append((kind, ending, found))
    assert wrong == []
