import pytest

import storylint


@pytest.mark.parametrize("name", ["eleven-minutes", "platform-four"])
def test_a_sound_serial_has_nothing_to_report(repository, name):
    report = storylint.check(repository / "scenarios/sound" / name)
    assert (report.findings, report.unchecked) == ([], [])


def test_the_faulty_serial_has_the_faults_that_it_lists(repository):
    findings = storylint.check(repository / "scenarios/faulty/the-salt-road").findings
    assert sorted(each.rule for each in findings if each.severity != "note") == [
        "arc-range",
        "chapter-gap",
        "dead-character-appears",
        "leftover-note",
        "payoff-before-plant",
    ]
