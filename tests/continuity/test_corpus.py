import csv
import re

import pytest

import storylint

RULES_OF_KIND = {
    "alias-collision": ["alias-collision"],
    "dangling-entity": ["unknown-entity"],
    "entity-split": ["split-entity"],
    "foreshadowing-overdue": ["overdue-foreshadowing"],
    "index-title-mismatch": ["recorded-title-mismatch"],
    "meta-double-wrapped": ["wrapped-chapter-meta"],
    "meta-duplicate-key": ["duplicate-chapter-meta"],
    "meta-missing": ["missing-chapter-meta"],
    "meta-title-mismatch": ["recorded-title-mismatch"],
    "state-chain-broken": ["broken-state-chain", "replayed-state-change"],
    "state-change-duplicate": ["duplicate-state-change"],
    "strand-history-duplicate": ["duplicate-strand-entry"],
    "strand-streak": ["strand-streak"],
    "strand-tracker-stale": ["stale-strand-tracker"],
    "summary-missing": ["missing-summary"],
    "word-count-drift": ["recorded-length-mismatch"],
    "word-total-drift": ["wrong-total"],
}


def is_at(place, defect):
    if row := re.fullmatch(r"(\w+):rowid=(\d+)", defect["line"]):
        return f"`{row[1]}` row {row[2]})" in place.message
    # A label may be on another line of the same entry.
    return place.path.endswith(defect["file"]) and abs(place.line - int(defect["line"])) <= 2


@pytest.mark.parametrize("work", ["moshi", "manji"])
def test_the_labelled_faults_in_records_are_found(corpus, continuity_rules, work):
    findings = storylint.check(corpus / "manuscripts" / work, select=continuity_rules).findings
    lines = (corpus / "manuscripts/defects.tsv").read_text(encoding="utf-8").splitlines()
    defects = [
        row for row in csv.DictReader(lines, delimiter="\t") if row["work"] == work and row["kind"] in RULES_OF_KIND
    ]
    assert defects
    for defect in defects:
        own = [each for each in findings if each.rule in RULES_OF_KIND[defect["kind"]]]
        assert any(is_at(place, defect) for each in own for place in (each, *each.related)), defect


@pytest.mark.parametrize("work", ["libriscribe-bear-in-the-garage", "libriscribe-failed-run", "the-last-ember"])
def test_sound_records_are_silent(corpus, continuity_rules, work):
    assert storylint.check(corpus / "manuscripts" / work, select=continuity_rules).findings == []
