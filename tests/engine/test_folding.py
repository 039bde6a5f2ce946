import pytest

from tests.stories import SOUND, serial

CHAIN = """
    @rule("root", "warning")
    def root(story: ScenarioAnalysis):
        yield Fault("root", story.scenario.span, explains=("a",))

    @rule("middle", "note")
    def middle(story: ScenarioAnalysis):
        yield Fault("middle", story.scenario.nodes["quay"].span, because=("absent", "a"), explains=("b",))

    @rule("leaf", "error")
    def leaf(story: ScenarioAnalysis):
        yield Fault("leaf", story.scenario.endings["stranded"].span, because=("b",))
"""
EACH_CHAPTER = """
    @rule("dull", "warning")
    def dull(story: ManuscriptAnalysis):
        for chapter in story.chapters:
            yield Fault(f"chapter {chapter.number} is dull", chapter.at, alike="{chapters} are dull")
"""
GUESS = """
    @rule("guess", "error")
    def guess(story: ScenarioAnalysis):
        yield Fault("perhaps", story.scenario.span, estimated=True)
"""


def told(report):
    return [(each.message, each.severity, [place.message for place in each.related]) for each in report]


def test_a_chain_folds_into_its_root_at_the_highest_severity(check_with):
    assert told(check_with(CHAIN, {"s.yaml": SOUND})) == [("root", "error", ["leaf", "middle"])]


def test_a_cause_that_is_not_shown_takes_nothing_in(check_with):
    assert told(check_with(CHAIN, {"s.yaml": SOUND}, ignore=("root",))) == [("middle", "error", ["leaf"])]


def test_faults_that_explain_each_other_leave_the_first(check_with):
    circle = CHAIN.replace('explains=("a",)', 'explains=("a",), because=("b",)')
    assert told(check_with(circle, {"s.yaml": SOUND})) == [("root", "error", ["leaf", "middle"])]


def test_two_things_said_of_one_place_are_both_kept(check_with):
    code = CHAIN.replace(
        'because=("b",)', 'because=("b",), related=(Related(story.scenario.endings["stranded"].span, "row 2"),)'
    )
    assert told(check_with(code, {"s.yaml": SOUND})) == [("root", "error", ["leaf", "middle", "row 2"])]


def test_five_chapters_stay_apart_and_six_merge(check_with):
    assert [each.chapter for each in check_with(EACH_CHAPTER, serial(1, 2, 3, 4, 5))] == [1, 2, 3, 4, 5]
    [merged] = check_with(EACH_CHAPTER, serial(10))
    assert (merged.message, len(merged.related)) == ("chapters 1-5 and 10 are dull", 6)


def test_a_range_of_chapters_is_taken_before_merging(check_with):
    report = check_with(EACH_CHAPTER, serial(*range(1, 12)), chapters=range(9, 11))
    assert [each.path for each in report] == ["chapter_9.md", "chapter_10.md"]


@pytest.mark.parametrize(
    ("settings", "severity"), [("", "note"), ("estimates: warning", "warning"), ("rules: {guess: error}", "warning")]
)
def test_an_estimate_is_never_an_error(check_with, settings, severity):
    assert told(check_with(GUESS, {"s.yaml": SOUND, "storylint.yaml": settings})) == [("perhaps", severity, [])]
