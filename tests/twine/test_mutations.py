"""Whatever is typed into a passage, reading it gives a well-formed program, whose operations never raise."""

import random
import re
from itertools import product
from pathlib import Path

import pytest

from storylint.formats.twine.container.text import plain_text
from storylint.formats.twine.harlowe.datatypes import Datatype, Pattern
from storylint.formats.twine.library import Closure
from storylint.formats.twine.limits import MAX_TOKENS, MarkupBudget
from storylint.formats.twine.lowering.operations import functions, operation
from storylint.formats.twine.sugarcube.tags import tag_at
from storylint.formats.twine.values import Array, Map, Odd
from storylint.source.text import Source
from tests.twine.cases import CASES
from tests.twine.truths import TRUTHS

_VALUES = (
    *(0, -3, 2**53, 1.5, True, None, "", "a b", "٣😀", *Odd),
    *(Array(()), Array((1, "a", Array(()))), Map((("a", 1), (2, None))), frozenset({"a", 1})),
    *(Closure(lambda given: given[0], ()), Datatype("string"), Pattern("a?", 1)),
)


def spliced(format, chance, count):
    texts = [text for own, passages in CASES.values() if own == format for text in passages.values() if len(text) > 20]
    shown = "(print: {})" if format == "Harlowe" else "<<if {}>>[[Yes]]<</if>>"
    lines = (
        line.rpartition(" ==> ") for (own, _), each in TRUTHS.items() if own == format for line in each.split("\n")
    )
    texts += (before + shown.format(condition) for before, _, condition in lines)
    pieces = [re.findall(r"\w+|\s+|<<|>>|.", text) for text in texts]

    def mutated():
        tokens = list(chance.choice(pieces))
        for _ in range(chance.randint(1, 3)):
            start, other = chance.randrange(len(tokens) + 1), chance.choice(pieces)
            taken = chance.randrange(len(other))
            tokens[start : start + chance.randint(0, 3)] = other[taken : taken + chance.randint(0, 6)]
        return "".join(tokens)

    return {"Start": "[[Yes]]", "Yes": "It is so.", **{f"Room {number}": mutated() for number in range(count)}}


@pytest.mark.parametrize("format", ["Harlowe", "SugarCube"])
@pytest.mark.parametrize("seed", range(2))
def test_spliced_markup_is_read(read, format, seed):
    passages = spliced(format, random.Random(seed), 150)
    assert len(read(format, passages).story.parsed.markup) == len(passages)


@pytest.mark.parametrize("is_harlowe", [True, False])
def test_every_operation_gives_a_value_that_a_state_can_hold(is_harlowe):
    chance = random.Random(0)
    operands = [(), *product(_VALUES), *(chance.choices(_VALUES, k=size) for size in (2, 3, 4) for _ in range(60))]
    for name, values in product(functions(is_harlowe), operands):
        assert isinstance(hash(operation(name, is_harlowe, len(values)).function(*values)), int)


def test_a_widget_without_a_name(read):
    assert read("SugarCube", {"Start": "Calm.", "Tools [widget]": '<<widget "">>Wind.<</widget>>'}).program


@pytest.mark.parametrize("opener", ["[[", "/* "])
def test_an_opener_that_is_never_closed_is_sought_once_for_each_tag(opener):
    source = Source(Path("a.twee"), "<<set $a to " + opener * 4000 + "1>>")
    budget = MarkupBudget()
    assert tag_at(plain_text(source, 0, len(source.text)), 0, budget).end == len(source.text)
    assert MAX_TOKENS - budget.left < 5000
