import json

import pytest

from storylint.manuscript.axes.registers import prose_words, read_plan, read_prose
from storylint.manuscript.tension.lexicon import lexicon


def register_of(text, language):
    return read_prose([lexicon(language, (), prose_words(language)).find(text)], len(text), language).register


@pytest.mark.parametrize(
    ("language", "register", "text"),
    [
        ("en", "tense", "She fled in panic. Someone screamed, and a knife came through the door."),
        ("en", "tender", "He kissed her hair and held her in a gentle embrace, grateful for the quiet."),
        ("en", "comic", "The vicar giggled. It was a ridiculous joke and they laughed all through lunch."),
        ("en", "tragic", "After the funeral she wept, and her grief filled the lonely house."),
        ("ko", "tense", "비명이 들렸다. 그는 식은땀을 흘리며 도망쳤다."),
        ("ko", "tender", "그는 다정하게 아이를 끌어안았다. 품이 따뜻했다."),
        ("ko", "comic", "엉뚱한 농담에 모두가 깔깔 웃었다."),
        ("ko", "tragic", "장례가 끝나자 그녀는 눈물을 쏟으며 오열했다."),
        ("zh", "tense", "门外传来尖叫，他冒着冷汗，知道这是陷阱。"),
        ("zh", "tender", "她依偎在他怀里，觉得很幸福。"),
        ("zh", "comic", "这个玩笑太滑稽，大家哈哈笑个不停。"),
        ("zh", "tragic", "葬礼之后，她的眼泪止不住，悲痛得说不出话。"),
    ],
)
def test_prose_in_three_languages(language, register, text):
    assert register_of(text, language) == register


@pytest.mark.parametrize(
    ("text", "register"),
    [
        ("Hope's gun, the gun, that gun, his gun.", None),
        ("There was no fear, no panic, no danger.", None),
        ("They laughed at the silly joke, then wept in grief at the funeral.", "mixed"),
        ("The cart went on along the road. " * 100, "mixed"),
    ],
)
def test_prose_without_one_register(text, register):
    assert register_of(text, "en") == register


def test_each_planned_scene_has_one_vote():
    assert read_plan(["Fear, dread, panic and shock", "Loss", "Quiet guilt"], "zh").register == "tragic"
    assert read_plan(["Something shifts"], "en").register is None


def test_libriscribe_plans_outrank_the_prose_and_front_matter_the_plans(analyse):
    scenes = [{"scene_number": 1, "emotional_beat": "Heartbreak and shame"}]
    project = {"num_chapters": 9, "chapters": {"1": {"scenes": scenes}, "2": {"scenes": []}, "4": {"scenes": scenes}}}
    files = {f"chapter_{number}.md": "They laughed at the silly joke." for number in (1, 2, 3)}
    files |= {
        "chapter_4.md": "---\nemotional_beat: tender\n---\nRain.",
        "project_data.json": json.dumps(project),
        "scenes.json": json.dumps({"2": [{"emotional_beat": "Mounting anxiety"}]}),
    }
    story = analyse(files)
    assert [each.text for each in story.axes.emotional_beat_variety.assessments] == [
        "Ch1 is tragic (heartbreak, shame)",
        "Ch2 is tense (anxiety)",
        "Ch3 is comic (laughed, silly, joke)",
        "Ch4 is tender",
    ]
    assert not story.emotion.is_used
