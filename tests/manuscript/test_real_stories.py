import csv
from pathlib import Path

import pytest

import storylint

RULES = [path.stem.replace("_", "-") for path in (Path(__file__).parents[2] / "rules/manuscript").glob("[a-z]*.py")]
RULE_FOR = {
    "chapter-reference-in-prose": "chapter-reference",
    "heading-differs-from-file-name": "heading-mismatch",
    "pasted-passage": "repeated-passage",
    "stray-english-word": "stray-english-word",
}


@pytest.mark.parametrize("book", ["treasure-island", "cranford", "hound-of-the-baskervilles"])
def test_published_books_are_clean(corpus, book):
    findings = storylint.check(corpus / "manuscripts" / book, select=RULES).findings
    # One speech of Miss Pole's has indeed lost its closing mark.
    known = [("unbalanced-quote", "chapter_12.md", 23)] if book == "cranford" else []
    assert [(each.rule, Path(each.path).name, each.line) for each in findings] == known


def test_the_known_faults_of_a_serial_are_found(corpus):
    findings = storylint.check(corpus / "manuscripts/moshi", select=RULES).findings
    found = {(each.rule, Path(place.path).name, place.line) for each in findings for place in each.related}
    found |= {
        (each.rule, Path(each.path).name, line) for each in findings for line in range(each.line, each.end_line + 1)
    }
    with (corpus / "manuscripts/defects.tsv").open(encoding="utf-8") as table:
        rows = [row for row in csv.DictReader(table, delimiter="\t") if row["work"] == "moshi"]
    known = {
        (RULE_FOR[row["kind"]], Path(row["file"]).name, int(row["line"])) for row in rows if row["kind"] in RULE_FOR
    }
    assert known
    assert known - found == set()
