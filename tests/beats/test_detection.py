import random
import tomllib

import pytest

from storylint.manuscript.beats.catalogue import Catalogue
from storylint.manuscript.beats.cues import Matcher, any_of, fold
from storylint.manuscript.beats.detector import Detector
from storylint.manuscript.beats.openings import branches, openings
from storylint.manuscript.beats.phrases import lines, phrase_patterns
from tests.beats.serials import FILLER, serial

LANGUAGES = ("en", "ko", "zh")
CATALOGUE = Catalogue({}, {})
DETECTORS = {language: Detector(language, CATALOGUE, {}) for language in LANGUAGES}

SAMPLES = {
    "heart-flutter": (
        "He smiled, and her heart skipped a beat.",
        "그가 웃자 가슴이 콩닥콩닥 뛰었다.",
        "他一笑，她怦然心动。",
    ),
    "tension": ("She held her breath.", "등줄기에 식은땀이 흘렀다.", "她屏住了呼吸。"),
    "anticipation": ("She could hardly wait for Sunday.", "내일 생각에 마음이 설렜다.", "她迫不及待地拆开信。"),
    "jealousy": ("A pang of envy went through him.", "괜히 질투가 났다.", "他有点吃醋。"),
    "push-pull": ("She kept him at arm's length.", "그녀는 일부러 그와 거리를 뒀다.", "她对他总是忽冷忽热。"),
    "foreknowledge": (
        "In my past life the bridge fell.",
        "전생에서는 이 다리가 무너졌다.",
        "上一世，这座桥塌了。",
    ),
    "revenge": ("She would make him pay.", "반드시 복수하겠다.", "他要为父亲报仇。"),
    "growth": ("He had grown much stronger.", "레벨이 올랐습니다.", "他终于突破了。"),
    "overcoming": ("They narrowly escaped.", "가까스로 위기를 넘겼다.", "众人总算死里逃生。"),
    "achievement": ("It worked.", "마침내 해냈다.", "大功告成。"),
    "twist": ("It was all a trap.", "범인은 다름 아닌 집사였다.", "凶手竟然是管家。"),
    "chase": ("The guards gave chase.", "경비병들이 뒤쫓아 왔다.", "守卫追了上来。"),
    "curiosity": ("She wondered who had sent it.", "누가 보냈는지 궁금했다.", "她百思不得其解。"),
    "poignancy": ("Tears welled in his eyes.", "눈시울이 붉어졌다.", "他眼眶红了。"),
}


def beats(language, *paragraphs):
    return [(each.beat, each.intensity) for each in DETECTORS[language].find(paragraphs)]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("folder", ["beats", "hooks"])
def test_every_pattern_compiles_and_needs_some_text(repository, folder, language):
    entries = tomllib.loads((repository / "storylint/manuscript" / folder / f"{language}.toml").read_text("utf-8"))
    patterns = [pattern for entry in entries.values() for block in entry.values() for pattern in lines(block)]
    assert [pattern for pattern in patterns if any_of((pattern,), language).match("")] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_openings_miss_no_match(repository, language):
    entries = tomllib.loads((repository / "storylint/manuscript/beats" / f"{language}.toml").read_text("utf-8"))
    patterns = [line for entry in entries.values() for key in ("primary", "secondary") for line in lines(entry[key])]
    assert [branch for each in patterns for branch in branches(each) if not openings(branch, 1)] == []
    text = "\n".join(fold(sentences[LANGUAGES.index(language)]) for sentences in SAMPLES.values())
    hits = {(hit.label, hit.start) for hit in Matcher(language, ((each, each) for each in patterns)).find(text)}
    slowly = {(each, found.start()) for each in patterns for found in any_of((each,), language).finditer(text)}
    assert slowly
    assert slowly - hits == set()


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        (r"(i|we)('d| had)? won\b", ["i had won", "i won", "i'd won", "we had won", "we won", "we'd won"]),
        (r"(?<!a )heart\b~race", ["heart"]),
        ("blush(ed|ing)?", ["blush"]),
        ("colou?r", ["color", "colour"]),
        ("[已经]+是", ["已", "经"]),
        ("(stomach ache|gut) (a|b)", ["gut a", "gut b", "stomach ache"]),
        (r"\d+ days", []),
        (r"(a |\w+ )day", []),
    ],
)
def test_openings(pattern, expected):
    assert openings(pattern, 12) == expected


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_beat_is_found_in_each_language(language):
    found = {beat: beats(language, sentences[LANGUAGES.index(language)]) for beat, sentences in SAMPLES.items()}
    assert {beat: [name for name, _ in each] for beat, each in found.items()} == {
        beat: [beat] for beat in CATALOGUE.beats
    }
    assert beats(language, FILLER[language]) == []


@pytest.mark.parametrize(
    ("genre", "sentence", "name", "intensity"),
    [
        ("romance", "심장이 빠르게 뛰었다", "심쿵", 8),
        ("romance", "눈을 마주친 순간 얼굴이 달아올랐다", "심쿵", 8),
        ("thriller", "긴장감이 감돌며 숨을 죽였다", "긴장", 9),
        ("thriller", "무거운 침묵이 흘렀다", "긴장", 7),
        ("romance", "설레는 마음에 미소가 번졌다", "설렘", 8),
        ("romance", "다른 여자와 웃는 그를 보며 질투가 났다", "질투", 10),
        ("romance", "가까워졌다 싶더니 다시 거리를 뒀다", "밀당", 9),
        ("regression", "전생의 기억을 떠올리며 이번엔 바꾸기로 했다", "예지", 10),
        ("regression", "원한을 갚을 때가 왔다. 복수를 시작하리라.", "복수", 10),
        ("fantasy", "레벨업! 새로운 스킬을 얻었다.", "성장", 10),
    ],
)
def test_textbook_sentences(analyse, genre, sentence, name, intensity):
    [chapter] = analyse(serial(f"genre: {genre}", sentence)).beats.chapters
    assert [(beat.name, beat.intensity) for beat in chapter.found] == [(name, intensity)]


@pytest.mark.parametrize(
    ("language", "sentence"),
    [
        ("ko", "그는 벽에 기대어 서 있었다."),
        ("ko", "산 아래 샘에서 물을 길었다."),
        ("ko", "강아지가 꼬리를 살랑거리며 따라왔다."),
        ("ko", "그 거리를 지나면 시장이었다."),
        ("ko", "조금도 설레지 않았다."),
        ("ko", "질투는 안 났다."),
        ("ko", "그제야 긴장이 풀렸다."),
        ("ko", "복수의 후보가 등록했다."),
        ("ko", "컴퓨터를 켰다."),
        ("en", "Her heart did not race."),
        ("en", "He was never jealous."),
        ("en", "The rain came back with a vengeance."),
        ("en", "Poplars grew all along the canal."),
        ("en", "The scavengers came at dusk."),
        ("en", "There was a silence."),
        ("zh", "她并没有吃醋。"),
        ("zh", "最近资金非常紧张。"),
        ("zh", "如果成功了，再告诉我。"),
    ],
)
def test_a_cue_that_is_negated_alone_or_in_another_sense_is_no_beat(language, sentence):
    assert beats(language, sentence) == []


@pytest.mark.parametrize(
    ("language", "sentence"),
    [
        ("ko", "괴물이 다가오자 공포에 심장이 빠르게 뛰었다."),
        ("en", "The knife came nearer, and her heart pounded."),
        ("zh", "危险就在门外，她心跳加速。"),
    ],
)
def test_a_heart_that_races_from_fear_does_not_flutter(language, sentence):
    assert "heart-flutter" not in dict(beats(language, sentence))


@pytest.mark.parametrize("form", ["설렌다", "설렜다", "설레었다", "설레기 시작했다"])
def test_korean_endings(form):
    assert list(dict(beats("ko", f"마음이 {form}."))) == ["anticipation"]


def test_secondary_cues_make_a_beat_together():
    assert beats("en", "Footsteps passed the door.") == []
    assert beats("en", "Footsteps passed the door, and she trembled.") == [("tension", 7)]
    assert beats("en", "Footsteps passed.", "A board creaked.") == [("tension", 6)] * 2
    assert beats("en", "Footsteps passed.", FILLER["en"][:200], "A board creaked.") == []
    assert beats("ko", "발소리가 났다.", "경보음이 울렸다.") == []
    assert beats("ko", "발소리가 났다.", "경보음이 울렸다.", "그는 이를 악물었다.") == [("tension", 6)] * 3


def test_intensity_grows_with_cues_and_modifiers_up_to_ten():
    text, scores = "", []
    for more in ("She held her breath.", "Time slowed.", "Minutes went by.", "Her blood ran cold."):
        text += f" {more}"
        scores += beats("en", text)
    assert scores == [("tension", 7), ("tension", 8), ("tension", 9), ("tension", 10)]


def test_a_beat_knows_its_place(analyse):
    text = "The door shut.\n\n* * *\n\nIt was late.\n\nSomeone knocked. She *held\nher breath* and waited. Nobody came."
    [beat] = analyse(serial("genre: thriller", text)).beats.chapters[0].found
    assert (beat.id, beat.scene, beat.paragraph, beat.at.line) == ("tension", 2, 3, 7)
    assert (beat.at.text, beat.snippet) == ("held\nher breath", "She *held her breath* and waited.")


@pytest.mark.parametrize("language", LANGUAGES)
def test_any_phrase_of_the_project_matches_itself(language):
    chance = random.Random(4)
    for _ in range(300):
        phrase = "".join(chance.choices("ab설레心 ~-\\.^$*+?{}[]|()İ’#\n", k=chance.randint(1, 6)))
        matcher = Matcher(language, ((None, pattern) for pattern in phrase_patterns([phrase])))
        assert bool(matcher.find(" ".join(fold(phrase).split()))) == bool(phrase.strip()), phrase
        assert matcher.find("x y z") == [], phrase
