import pytest

from storylint.manuscript.beats.catalogue import Catalogue
from tests.beats.serials import FILLER, declaring, serial, told

FLUTTER = "beats: [heart-flutter]"
QUIET = FILLER["en"]


def statuses(story):
    return [each.status for each in story.beats.chapters]


@pytest.mark.parametrize(
    ("written", "genre"),
    [
        ("Romance", "romance"),
        ("현대 로맨스", "romance"),
        ("로판", "romance"),
        ("都市言情", "romance"),
        ("dark fantasy + horror", "fantasy"),
        ("修仙", "fantasy"),
        ("[판타지, 회귀]", "regression"),
        ("末世重生", "regression"),
        ("psychological-thriller", "thriller"),
        ("스릴러/로맨스", "thriller"),
        ("悬疑", "thriller"),
        ("necromance", "universal"),
        ("western", "universal"),
    ],
)
def test_a_genre_is_free_text(analyse, written, genre):
    assert analyse(declaring(f"genre: {written}", FLUTTER)).beats.genre.id == genre


def test_no_spelling_names_two_beats():
    catalogue = Catalogue({}, {})
    kinds = catalogue.beats.values()
    assert [name for kind in kinds for name in kind.spellings if catalogue.beat_id(name) != kind.id] == []


def test_beats_are_declared_in_any_language_and_replace_the_estimate(analyse):
    story = analyse(serial("genre: romance", ("beats: [심쿵, 心动, Push Pull, duel]", "He was jealous.")))
    [chapter] = story.beats.chapters
    assert chapter.counts == {"heart-flutter": 2, "push-pull": 1, "duel": 1}
    assert (chapter.estimated, [beat.id for beat in chapter.found]) == (False, ["jealousy"])


@pytest.mark.parametrize(
    ("genre", "beat", "expected"),
    [
        ("romance", "heart-flutter", "DEFICIT PASS PASS EXCESS EXCESS"),
        ("regression", "foreknowledge", "DEFICIT DEFICIT PASS PASS EXCESS"),
        ("thriller", "tension", "DEFICIT DEFICIT DEFICIT PASS EXCESS"),
        ("fantasy", "tension", "PASS PASS PASS PASS EXCESS"),
        ("western", "tension", "PASS PASS PASS PASS PASS"),
    ],
)
def test_status_by_count(analyse, genre, beat, expected):
    other = "push-pull: 1, revenge: 1, growth: 1"
    story = analyse(declaring(f"genre: {genre}", *(f"beats: {{{beat}: {count}, {other}}}" for count in range(5))))
    assert statuses(story) == expected.split()


def test_an_interval_is_short_from_its_last_chapter_until_the_beat_comes(analyse, lint):
    files = declaring("genre: romance", *[FLUTTER] * 6, "beats: [heart-flutter, push-pull]", FLUTTER)
    assert statuses(analyse(files)) == [*["PASS"] * 4, "DEFICIT", "DEFICIT", "PASS", "PASS"]
    [finding] = lint(files, "beat-deficit")
    assert (finding.chapter, *told([finding])) == (
        5,
        ("warning", "no `push-pull` beat is declared in chapters 1-6; romance needs one at least every 5 chapters"),
    )


def test_a_missing_chapter_may_hold_the_beat(lint):
    files = declaring("genre: romance", *[FLUTTER] * 7)
    del files["chapter_4.md"]
    assert lint(files, "beat-deficit") == []


def test_a_declared_deficit_warns_if_the_beat_is_required(lint):
    assert told(lint(declaring("genre: romance", "beats: []"), "beat-deficit")) == [
        ("warning", "chapter 1 declares no `heart-flutter` beat; romance needs at least 1 in each chapter")
    ]
    assert told(lint(declaring("genre: fantasy", "beats: [tension]"), "beat-deficit")) == [
        ("note", "chapter 1 declares only 1 `tension` beat; fantasy does best with at least 2 in each chapter")
    ]
    assert lint(declaring("chapters: 9", "beats: []"), "beat-deficit") == []


def test_an_estimated_deficit_is_a_note_until_three_chapters_running(lint):
    wish = "romance needs at least 1 in each chapter"
    assert told(lint(serial("genre: romance", QUIET, QUIET, QUIET + "She blushed."), "beat-deficit")) == [
        ("note", f"chapter {number} seems to have no `heart-flutter` beat; {wish}") for number in (1, 2)
    ]
    assert told(lint(serial("genre: romance", QUIET, QUIET, QUIET), "beat-deficit")) == [
        ("warning", f"no `heart-flutter` beat was found in chapters 1-3; {wish}")
    ]


@pytest.mark.parametrize("language", FILLER)
@pytest.mark.parametrize("genre", ["romance", "thriller", "regression"])
def test_three_dull_chapters_warn(lint, genre, language):
    findings = lint(serial(f"genre: {genre}", *[FILLER[language]] * 3), "beat-deficit")
    assert [(each.severity, each.estimated) for each in findings] == [("warning", True)]


@pytest.mark.parametrize(
    ("genre", "second"),
    [
        ("romance", QUIET + "Their eyes met."),
        ("romance", FILLER["ko"] + "두 사람의 눈이 마주쳤다."),
        ("regression", FILLER["zh"] + "这一世还很长。"),
        ("thriller", QUIET + "There were footsteps."),
        ("thriller", ("tension: 7", QUIET)),
        ("thriller", "The mutineers stormed the wall, fighting and killing, and the wounded lay in the flames. " * 7),
    ],
)
def test_a_weaker_sign_of_the_beat_leaves_only_notes(lint, genre, second):
    findings = lint(serial(f"genre: {genre}", QUIET, second, QUIET), "beat-deficit")
    assert [(each.severity, "seems to have no" in each.message) for each in findings] == [("note", True)] * 3


@pytest.mark.parametrize("stray", [QUIET + "The knife fell, and her heart pounded.", QUIET * 20 + "Their eyes met."])
def test_a_cue_with_another_cause_or_lost_in_a_long_chapter_is_no_sign(lint, stray):
    assert [each.severity for each in lint(serial("genre: romance", QUIET, stray, QUIET), "beat-deficit")] == [
        "warning"
    ]


def test_an_estimated_interval_is_a_note(lint):
    assert told(lint(serial("genre: romance", *[QUIET + "She blushed."] * 5), "beat-deficit")) == [
        ("note", "no `push-pull` beat was found in chapters 1-5; romance needs one at least every 5 chapters")
    ]


def test_stubs_are_not_judged(analyse, lint):
    files = serial("genre: romance", "To do.", "To do.", "To do.")
    assert (statuses(analyse(files)), lint(files, "beat-deficit")) == ([None] * 3, [])


def test_the_parts_of_a_chapter_count_together(lint):
    files = {
        "storylint.yaml": "genre: romance",
        "chapter_1_part_1.md": QUIET,
        "chapter_1_part_2.md": QUIET + "She blushed.",
    }
    assert lint(files, "beat-deficit") == []


def test_saturation_takes_in_the_excess_of_its_chapters(lint):
    four, rules = "beats: {heart-flutter: 4}", ("beat-excess", "beat-saturation")
    assert told(lint(declaring("genre: romance", four, FLUTTER, FLUTTER), *rules)) == [
        ("note", "chapter 1 declares 4 `heart-flutter` beats; romance wants at most 2 in a chapter")
    ]
    assert told(lint(declaring("genre: romance", four, four, four), *rules)) == [
        ("warning", "`heart-flutter` comes 6 times more than romance wants in chapters 1-3, which may tire readers")
    ]


def test_meeting_the_quota_never_saturates(lint):
    assert lint(declaring("genre: thriller", *["beats: {tension: 3}"] * 12), "beat-excess", "beat-saturation") == []


def test_estimated_saturation_is_a_note_on_strong_beats_only(lint):
    for sentence, expected in (("She blushed.", []), ("She blushed, and her heart raced wildly.", ["note"])):
        files = serial("genre: romance", "\n\n".join([QUIET, *[sentence] * 8]))
        assert [each.severity for each in lint(files, "beat-excess", "beat-saturation")] == expected


def test_a_misspelt_beat_is_one_finding(lint):
    [finding] = lint(declaring("genre: romance", "beats: [heart-fluter]"), "unknown-beat", "beat-deficit")
    assert (finding.rule, finding.help) == ("unknown-beat", "did you mean `heart-flutter`?")


def test_without_a_genre_a_beat_of_ones_own_is_fine(lint):
    assert lint(declaring("chapters: 9", "beats: [duel]"), "unknown-beat", "unknown-genre") == []


def test_a_misspelt_genre(lint):
    [finding] = lint(declaring("genre: romanse", "beats: []"), "unknown-genre", "beat-deficit")
    assert (finding.severity, finding.line, finding.help) == ("note", 1, "did you mean `romance`?")


def test_without_a_genre_other_beats_count_only_when_strong(analyse):
    text = "She held her breath.\n\nHe had grown stronger.\n\nHe would have his revenge on them."
    assert analyse(serial("chapters: 9", text)).beats.totals == {"tension": 1, "revenge": 1}
    assert analyse(serial("genre: fantasy", text)).beats.totals == {"tension": 1, "growth": 1}
