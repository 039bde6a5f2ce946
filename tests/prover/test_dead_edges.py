"""Stories that only available conditions or a projection can decide."""

import pytest

from tests.twine.stories import twee


def verdict_of_late(analyse, passages):
    story = analyse({"story.twee": twee("Harlowe", {**passages, "Late": "Dark."})})
    assert story.verdicts.open_questions() == []
    return next(story.verdicts.of(place).verdict for place in story.outline.places if place.name == "Late")


@pytest.mark.parametrize(("between", "verdict"), [("", "impossible"), ("(set: $hour to it + 1)", "reachable")])
def test_a_test_that_was_just_passed_does_not_fail(analyse, between, verdict):
    passages = {
        "Start": "[[Nap]] [[Walk]] (if: $hour + $minute / 60 < 9)[ [[Talk]] ]",
        "Nap": "(set: $hour to it + 1)[[Start]]",
        "Walk": "(set: $minute to it + 7)[[Start]]",
        "Talk": between + "(if: $hour + $minute / 60 < 9)[ [[Home]] ](if: $hour + $minute / 60 >= 9)[ [[Late]] ]",
        "Home": "Tea.",
        "Boot [footer]": "[[Home]]",
    }
    assert verdict_of_late(analyse, passages) == verdict


def test_a_number_that_a_table_bounds_is_followed_apart_from_one_that_grows(analyse):
    passages = {
        "Boot [startup]": "(set: $walls to (a: 1, 0, 0, 0, 1), $x to 2, $y to 0)",
        "Start": "(if: $walls's ($x + 1) is 0)[ [[East]] ](if: $y % 7 is 3)[ [[Home]] ](if: $x > 4)[ [[Late]] ] [[Up]]",
        "East": "(set: $x to it + 1)[[Start]]",
        "Up": "(set: $y to it + 1)[[Start]]",
        "Exit [footer]": "[[Home]]",
        "Home": "Tea.",
    }
    assert verdict_of_late(analyse, passages) == "impossible"
