from tests.scenario.stories import (
    brief,
    flag,
    go,
    has,
    related,
    set_flag,
    story,
)

HALF_WRITTEN = {
    "hall": [go("cellar"), go("home", when=has("key")), go("home", when=flag("lit"))],
    "finale": [go("rich")],
}


def test_what_is_unwritten_and_what_it_might_supply_are_one_note(lint, faults):
    files = story(HALF_WRITTEN, ["home", "rich"], draft=True)
    assert faults(files) == []
    [note] = lint(files, "unwritten-target")
    assert (note.message, related(note)) == ("still to write: `cellar`", ["finale", "key", "lit"])


def test_the_same_story_fails_once_it_is_no_draft(faults):
    rules = [finding.rule for finding in faults(story(HALF_WRITTEN, ["home", "rich"]))]
    assert rules == ["broken-link", "item-unobtainable", "flag-never-set", "unreachable-node"]


def test_a_slip_stays_an_error(faults):
    nodes = {
        "hall": [go("cellar"), go("yrad", set_flag("lamp_lti"))],
        "yard": [go("home", when=flag("lamp_lit")), go("home")],
    }
    assert brief(faults(story(nodes, draft=True))) == [
        ("broken-link", "error", "yrad"),
        ("flag-never-set", "error", "lamp_lit"),
    ]


def test_a_draft_with_nothing_left_to_write_is_checked_in_full(faults):
    files = story({"hall": [go("home"), go("home", when=has("key"))]}, draft=True)
    assert brief(faults(files)) == [("item-unobtainable", "error", "key")]
