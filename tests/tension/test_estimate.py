import json

import pytest

from storylint.manuscript.tension.estimate import estimate
from storylint.manuscript.tension.korean import stems
from storylint.manuscript.tension.lexicon import lexicon

MOODS = {
    "en": (
        "We walked to the market after breakfast and bought pears. My sister laughed about the neighbour's hat.",
        "Nobody answered when I knocked at the back of the shop. The ledger was missing from its shelf, and so was the "
        "clerk's coat. I went through the rooms one by one, and then I sat on the stairs to think it over, uneasy.",
        "The rifle cracked and Jon fell, bleeding. I dragged him behind the cart as they attacked, my heart pounding.",
    ),
    "ko": (
        "우리는 점심을 먹고 공원을 산책했다. 동생은 강아지를 보며 웃었고, 커피는 따뜻했다.",
        "가게 문은 닫혀 있었고 아무도 대답하지 않았다. 장부는 선반에 없었고 점원의 외투도 보이지 않았다. "
        "나는 방을 하나씩 둘러본 뒤 계단에 앉아 생각을 정리했다. 어쩐지 불안했다.",
        "총성이 울리고 준호가 비명을 질렀다. 피가 쏟아졌다. 나는 공포에 질려 도망쳤다.",
    ),
    "zh": (
        "我们吃过午饭，在河边散步。妹妹笑着说起邻居的帽子，阳光很温暖。",
        "铺子的门关着，敲了也没有人应。账本不在架子上，伙计的外套也不见了。"
        "我把几间屋子一间一间看过，然后坐在楼梯上想了很久，心里有些不安。",
        "枪声一响，阿强惨叫着倒下，鲜血涌了出来。我满心恐惧，拼命逃跑。",
    ),
}


def found(language, text, added=()):
    return [text[start:end] for start, end, _, weight in lexicon(language, added).find(text).graded if weight >= 1]


def levels(language, *scenes):
    return [each.level for each in estimate([lexicon(language).find(text) for text in scenes], language)]


@pytest.mark.parametrize("language", MOODS)
def test_each_mood_lands_in_its_band(language):
    calm, uneasy, deadly = (levels(language, text)[0] for text in MOODS[language])
    assert 1 <= calm < 2.5 <= uneasy < 5.5
    assert 8 < deadly <= 10


@pytest.mark.parametrize(
    ("language", "text", "words"),
    [
        ("en", "She was stabbed, and lay TREMBLING.", ["stabbed", "TREMBLING"]),
        ("en", "İstanbul’s skilled cook held his\nbreath.", ["held his\nbreath"]),
        ("en", "There was no danger, and I'm afraid the shoulder blade is fine.", []),
        ("ko", "칼을 휘둘렀고 나는 무서웠다.", ["칼을", "휘둘렀", "무서웠"]),
        ("ko", "의미심장한 말에 긴장이 풀렸다. 무섭지 않았다.", []),
        ("zh", "他惨叫一声。", ["惨叫"]),
        ("zh", "恐怕他不害怕，只是笑死了。", []),
    ],
)
def test_words_are_found_in_their_forms_and_senses(language, text, words):
    assert found(language, text) == words


@pytest.mark.parametrize(
    ("word", "form"),
    [
        ("떨리다", "떨렸"),
        ("찌르다", "찔러"),
        ("두렵다", "두려운"),
        ("피하다", "피했"),
        ("아프다", "아팠"),
        ("싸우다", "싸워"),
    ],
)
def test_korean_conjugation(word, form):
    assert form in stems(word)


def test_the_length_of_a_scene_does_not_change_its_level():
    passage = " ".join(MOODS["en"]) * 4
    short, long = (levels("en", " ".join([passage] * times))[0] for times in (1, 12))
    assert long == pytest.approx(short, abs=0.5)


def test_neighbours_draw_a_scene_towards_them_but_do_not_flatten_it(prose):
    [alone] = levels("en", prose("plain"))
    _, between, _ = levels("en", prose("tense"), prose("plain"), prose("tense"))
    assert alone < between <= alone + 1.5


def test_evidence_is_shown_at_its_line(write, cli, prose):
    write({"chapter_1.md": f"# Chapter 1\n\n{prose('calm')}\n\n***\n\nIt was late.\n\nThen someone screamed. Oh.\n"})
    [chapter] = json.loads(cli("analyze", "--format=json", "--only=chapters").stdout)["stories"][0]["chapters"]
    first, second = chapter["scenes"]
    assert (chapter["number"], chapter["path"]) == (1, "chapter_1.md")
    assert (first["line"], first["estimated"], first["evidence"]) == (3, True, [])
    assert (second["line"], second["event"]) == (7, "Then someone screamed")
    assert second["evidence"] == [{"text": "screamed", "line": 9, "column": 14}]
    assert (chapter["valley_tension"], chapter["peak_tension"]) == (first["tension"], second["tension"])


def test_a_project_adds_its_own_words(analyse, prose):
    chapter = {"chapter_1.md": f"# Chapter 1\n\n{prose('plain')} The grey hush came. Grey hush everywhere."}
    [before] = analyse(chapter).tension.chapters
    [after] = analyse({"storylint.yaml": "lexicon: {tension: [grey hush, '!!']}"}).tension.chapters
    assert after.average > before.average
    assert [cue.text for cue in after.evidence] == ["grey hush"]


def test_a_watched_word_does_not_hide_a_graded_one():
    alone, shared = (lexicon("zh", (), watched).find("他要杀鸡") for watched in ((), ("要杀",)))
    assert shared.graded == alone.graded != []
    assert [word for _, _, word, _ in shared.watched] == ["要杀"]


def test_a_dateline_between_breaks_hardly_moves_the_mean(analyse, prose):
    fight = f"{prose('tense')}\n\n***\n\n{prose('tense')}"
    plain, dated = analyse({"chapter_1.md": fight, "chapter_2.md": f"Oslo, March\n\n***\n\n{fight}"}).tension.chapters
    assert len(dated.scenes) == 3
    assert abs(dated.average - plain.average) < 0.2
