"""A project's own genres and words, the reports, and real books."""

import csv
import json
import re

import pytest

import storylint
from storylint.manuscript.beats.catalogue import Catalogue
from storylint.manuscript.beats.detector import Detector
from storylint.manuscript.hooks.judge import Judge
from storylint.manuscript.hooks.kinds import HookType
from tests.beats.serials import FILLER, declaring, serial, told

QUIET = FILLER["en"]
RULES = (
    *("beat-deficit", "beat-excess", "beat-saturation", "unknown-beat", "unknown-genre"),
    *("missing-cliffhanger", "weak-hook", "repeated-hook", "unresolved-hook"),
)


def test_the_manuals_settings_work(repository, analyse):
    page = (repository / "docs/beats-and-hooks.md").read_text("utf-8")
    [settings] = [block for block in re.findall(r"```yaml\n(.*?)```", page, re.DOTALL) if "lexicon:" in block]
    story = analyse(serial(settings, f"{QUIET}\n\nThey drew at noon.\n\nThe bell tolled."))
    assert (story.beats.genre.id, story.beats.totals) == ("western", {"showdown": 1})
    assert story.hooks.chapters[0].type == "CLIFFHANGER"


def test_a_built_in_genre_is_changed_quota_by_quota(analyse):
    settings = "genre: romance\ngenres: {로맨스: {beats: {심쿵: {every: [2, 3]}, push-pull: {need: optional}}}}"
    quotas = analyse(declaring(settings, "beats: []")).beats.genre.quotas
    assert [(each.beat, each.need, each.per_chapter, each.every) for each in quotas] == [
        ("heart-flutter", "required", None, (2, 3)),
        ("jealousy", "recommended", None, (5, 10)),
        ("push-pull", "optional", None, (3, 5)),
        ("anticipation", "optional", None, None),
    ]


def test_a_beat_without_words_is_held_only_against_declarations(write):
    settings = "genre: western\ngenres: {western: {beats: {showdown: {per_chapter: 1}}}}"
    report = storylint.check(write(serial(settings, QUIET, ("beats: []", QUIET))), select=["beat-deficit"])
    assert [each.chapter for each in report.findings] == [2]
    assert [each.reason for each in report.unchecked] == ["the lexicon has no words to find `showdown` by in chapter 1"]


def test_a_parent_that_does_not_exist(lint):
    files = declaring("genre: noir\ngenres:\n  noir: {extends: triller}", "beats: []")
    assert [(each.line, each.help) for each in lint(files, "unknown-genre")] == [(3, "did you mean `thriller`?")]


@pytest.mark.parametrize(
    ("words", "cues"),
    [
        ("{}", ["held her breath"]),
        ("{primary: [the kettle whistle]}", ["held her breath", "The kettle whistled"]),
        ("{primary: [the kettle whistle], replace: true}", ["The kettle whistled"]),
        ("{secondary: [kettle]}", ["held her breath", "kettle"]),
        ("{ignore: [her breath underwater]}", []),
    ],
)
def test_a_project_adds_replaces_and_ignores_words(analyse, words, cues):
    text = "She held her breath underwater.\n\nThe kettle whistled."
    [chapter] = analyse(serial(f"lexicon: {{beats: {{긴장: {words}}}}}", text)).beats.chapters
    assert [beat.at.text for beat in chapter.found] == cues


def test_a_korean_stem_takes_its_endings(analyse):
    story = analyse(serial("lexicon: {beats: {허기: {primary: [배가 고프]}}}", "배가 고픈 날이었다."))
    assert story.beats.totals == {"허기": 1}


def test_a_phrase_for_quiet_endings(analyse):
    for settings, present in (("chapters: 9", None), ("lexicon: {hooks: {none: [same again]}}", False)):
        assert analyse(serial(settings, f'{QUIET}\n\n"Same again," he said.')).hooks.chapters[0].present is present


@pytest.mark.parametrize(
    "block",
    [
        "genres: []",
        "genres: {noir: }",
        "genres: {noir: {extends: noir, beats: {'': {every: [9, 2]}}}}",
        "genres: {noir: {beats: {tension: {per_chapter: 0, every: 1}}}}",
        "genres: {noir: {beats: {tension: {per_chapter: [], every: 0}}}}",
        "genres: {noir: {beats: {tension: {per_chapter: 2.0}, twist: {every: .inf}}}}",
        "genres: {'': {names: ['-', ' ', '(']}, 7: {beats: {7: {}}}}",
        "genres: {universal: {beats: {tension: {per_chapter: 1, need: required}}}}",
        "lexicon: {beats: {'': {primary: ['~', ' ', '(', '\\']}, 7: {}}}",
        "lexicon: {beats: {tension: {primary: [7, null], replace: maybe}}}",
        "lexicon: {beats: {tension: {replace: true}, duel: {names: [tension]}}}",
        "lexicon: {hooks: {twist: [' ', '.', '['], none: [], other: [x]}}",
        "lexicon: {hooks: {twist: [' ', '.', '['], none: []}}",
        "lexicon: {hooks: , beats: }",
    ],
)
def test_odd_settings_work_or_are_refused_with_their_place(write, cli, block):
    write(serial(f"genre: noir\n{block}", QUIET, ("beats: [tension, '']", QUIET), ""))
    for result in (cli("check"), cli("analyze", "--only", "beats,hooks")):
        assert result.exit_code == 0 or "storylint.yaml:2:" in result.output
        assert "Traceback" not in result.output


def test_the_sections(write, cli):
    text = f"{FILLER['ko']}\n\n심장이 빠르게 뛰었다.\n\n누가 보낸 것일까?"
    write(serial("genre: 로맨스", text, ("beats: []\nhook: 위기", FILLER["ko"])))
    [story] = json.loads(cli("analyze", "--format", "json").stdout)["stories"]
    first, second = story["beats"]["chapters"]
    assert first["emotional_beats"]["심쿵"] == [
        {
            "beat": "heart-flutter",
            "intensity": 8,
            "scene": 1,
            "location": "paragraph_2",
            "line": 3,
            "column": 1,
            "text_snippet": "심장이 빠르게 뛰었다.",
            "keywords_matched": ["심장이 빠르게 뛰"],
        }
    ]
    assert [(each["estimated"], each["beat_compliance"]["status"]) for each in (first, second)] == [
        (True, "PASS"),
        (False, "DEFICIT"),
    ]
    assert [(each["type"], each["declared_as"], each["estimated"]) for each in story["hooks"]] == [
        ("QUESTION", None, True),
        ("CLIFFHANGER", "위기", False),
    ]
    shown = cli("analyze").stdout
    assert [each for each in ("~PASS", "DEFICIT (심쿵)", "~question", "누가 보낸 것일까?") if each not in shown] == []


def test_only_a_changed_chapter_is_scanned_again(write, cli, monkeypatch):
    write(serial("genre: romance", f"{QUIET} One.", f"{QUIET} Two."))
    cli("check")
    seen = []
    for owner, name in ((Detector, "find"), (Judge, "judge")):
        scan = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda self, text, scan=scan: seen.append(text[0][-4:]) or scan(self, text))
    write({"chapter_2.md": f"{QUIET} Six.\n"})
    cli("check")
    assert seen == ["Six.", "Six."]
    write({"storylint.yaml": "genre: romance\nlexicon: {beats: {duel: {primary: [quay]}}, hooks: {twist: [quay]}}"})
    cli("check")
    assert sorted(seen[2:]) == ["One.", "One.", "Six.", "Six."]


@pytest.mark.parametrize(
    ("settings", "sought"), [("draft: false", set()), ("genre: thriller", {"tension", "twist"})], ids=["none", "genre"]
)
def test_a_check_looks_only_for_beats_whose_quotas_have_limits(write, monkeypatch, settings, sought):
    searched, make = set(), Detector.__init__
    monkeypatch.setattr(Detector, "__init__", lambda *given: searched.update(given[-1]) or make(*given))
    write(serial(settings, QUIET, QUIET, QUIET))
    assert not storylint.check().failures
    assert searched == sought


@pytest.mark.parametrize("book", ["treasure-island", "hound-of-the-baskervilles", "cranford"])
def test_a_classic_gets_few_notes(corpus, book):
    findings = storylint.check(corpus / "manuscripts" / book, select=RULES).findings
    assert told(each for each in findings if each.severity != "note") == []
    assert len(findings) <= 4


def test_the_labels_name_known_things_and_keep_the_sets_apart(repository):
    known = {"beat": {"", *Catalogue({}, {}).beats}, "hook": set(HookType)}
    for column, values in known.items():
        with (repository / f"benchmarks/labels/{column}s.tsv").open(encoding="utf-8") as file:
            rows = list(csv.DictReader(file, delimiter="\t"))
        assert {row[column] for row in rows} <= values
        files = [(work, file) for work, file, _ in {(row["work"], row["file"], row["set"]) for row in rows}]
        assert len(files) == len(set(files))
