from functools import cache

import pytest

import storylint

STRUCTURAL = (
    "schema-violation",
    "duplicate-key",
    "broken-link",
    "dead-end",
    "flag-never-set",
    "item-unobtainable",
    "event-never-scheduled",
    "event-rescheduled",
    "undeclared-trait",
    "flag-trait-mixup",
)


@cache
def check(path, *rules):
    report = storylint.check(path, select=rules)
    assert report.failures == []
    return [finding for finding in report.findings if finding.severity != "note"]


def summary(findings):
    return [(finding.rule, finding.line) for finding in findings]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        (
            "advanced",
            [("flag-never-set", 80), ("event-rescheduled", 261), ("broken-link", 660), ("schema-violation", 707)],
        ),
        ("banking", []),
        ("dragon_quest", [("flag-never-set", 131), ("event-rescheduled", 192)]),
        ("intermediate_misindented", [("schema-violation", 253)]),
        ("minimal", []),
        ("nightclub", [("schema-violation", 22)]),
        ("temporal", []),
        (
            "the_yabba",
            [("broken-link", 1719), ("broken-link", 2175), ("broken-link", 3113), ("item-unobtainable", 4158)],
        ),
        (
            "the_yabba_duplicate",
            [
                ("broken-link", 1698),
                ("broken-link", 2144),
                ("broken-link", 3073),
                ("duplicate-key", 3829),
                ("item-unobtainable", 4117),
            ],
        ),
    ],
)
def test_the_structural_faults_of_the_corpus(corpus, name, expected):
    assert summary(check(corpus / "scenarios" / f"{name}.yaml", *STRUCTURAL)) == expected


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("the_yabba", [("unreachable-node", 462)]),
        ("zork_mini", [("unreachable-node", 1975), ("unreachable-node", 2185), ("unreachable-ending", 2278)]),
        ("temporal", []),
    ],
)
def test_what_the_corpus_cannot_reach(corpus, name, expected):
    assert summary(check(corpus / "scenarios" / f"{name}.yaml", "unreachable-node", "unreachable-ending")) == expected


def test_one_unset_flag_accounts_for_three_endings(corpus):
    finding, *_ = check(
        corpus / "scenarios" / "advanced.yaml", "flag-never-set", "unreachable-node", "unreachable-ending"
    )
    assert finding.message.endswith("which cuts off 2 nodes and 3 of the 4 endings")


@pytest.mark.parametrize("name", ["low_water", "lost_property"])
def test_a_sound_example_has_no_error_or_warning(repository, name):
    assert check(repository / "scenarios" / "sound" / f"{name}.yaml") == []


def test_the_faulty_example_has_its_four_faults(repository):
    rules = [finding.rule for finding in check(repository / "scenarios" / "faulty" / "heist.yaml")]
    assert rules == ["broken-link", "impossible-option", "soft-lock", "flag-never-set"]
