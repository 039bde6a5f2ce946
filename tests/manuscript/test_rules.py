import textwrap
import unicodedata

import pytest

import storylint

PASSAGE = (
    "The ferry lay at the quay with her ramp half raised and her lights already out. "
    "Ansel walked the length of the rail, counting the cars that nobody had come to claim. "
    "There were nine of them, and the last one was still warm."
)
CHINESE_PASSAGE = (
    "渡船停在码头边，跳板只收起了一半，灯却早已熄了。\n老周沿着栏杆走了一遍，数着那些没人来认领的车。\n"
    "一共有九辆，最后一辆的引擎盖还是温的，钥匙就插在门上。"
)


def filler(seed, count=6):
    return "\n\n".join(f"On day {seed} the tide stood at mark {mark} of the old stone gauge." for mark in range(count))


def chapters(*numbers):
    return {f"chapter_{number}.md": filler(number) for number in numbers}


def brief(findings):
    return [(each.path, each.line, each.severity, each.message) for each in findings]


def places(findings):
    return [(each.rule, each.path, each.line) for each in findings]


def test_forty_missing_chapters_are_one_finding(lint):
    assert brief(lint(chapters(1, 2, 43), "chapter-gap")) == [
        ("chapter_43.md", 1, "warning", "chapters 3-42 are missing before this one")
    ]


@pytest.mark.parametrize(
    ("numbers", "severities"), [((0, 1), []), ((2, 3), ["warning"]), ((51, 52), ["note"]), ((101, 102, 201), [])]
)
def test_where_the_numbers_start(lint, numbers, severities):
    assert [each.severity for each in lint(chapters(*numbers), "chapter-gap")] == severities


def test_a_gap_in_a_volume_that_starts_again(lint):
    files = dict.fromkeys(("vol1/ch1.md", "vol1/ch2.md", "vol2/ch1.md", "vol2/ch3.md"), "Rain.")
    assert brief(lint(files, "chapter-gap", "duplicate-chapter")) == [
        ("vol2/ch3.md", 1, "warning", "chapter 2 of volume 2 is missing before this one")
    ]


def test_a_listed_file_that_is_missing_is_one_finding(lint):
    files = {"Book.txt": "chapter_1.md\nchapter_2.md\nchapter_3.md\n", **chapters(1, 3)}
    assert brief(lint(files, "chapter-gap")) == [
        ("Book.txt", 2, "warning", "`Book.txt` lists `chapter_2.md`, but there is no such file")
    ]


def test_a_project_without_chapters_says_so(write):
    report = storylint.check(write({".webnovel/state.json": "{}"}), select=["chapter-gap"])
    assert [each.reason for each in report.unchecked] == [
        "this project has state files but no chapter files, so none of its text was checked"
    ]


def test_an_unreadable_chapter_keeps_its_number(write):
    folder = write({**chapters(1, 3), "chapter_2.md": bytes(range(32)) * 9})
    report = storylint.check(folder, select=["chapter-gap", "stub-chapter", "syntax-error"])
    assert places(report.findings) == [("syntax-error", "chapter_2.md", 1)]
    assert [each.rule for each in report.unchecked] == ["stub-chapter"]


def test_a_duplicate_takes_in_the_text_that_it_repeats(lint):
    files = {"第1章-渡口.md": CHINESE_PASSAGE, "第一章.md": CHINESE_PASSAGE}
    assert places(lint(files, "duplicate-chapter", "repeated-passage")) == [("duplicate-chapter", "第一章.md", 1)]


def test_a_duplicate_in_one_file(lint):
    book = "".join(f"# Chapter {number}\n\nShe was late.\n\n" for number in (1, 2, 2))
    assert brief(lint({"ferry.md": book}, "duplicate-chapter")) == [
        ("ferry.md", 9, "error", "this is chapter 2, and so is an earlier heading")
    ]


def test_a_mistyped_number_is_one_finding(lint):
    book = "".join(f"# Chapter {number}\n\nShe was late.\n\n" for number in ("I", "II", "II (Cont.)", "III", "II", "V"))
    [finding] = lint({"ferry.md": book}, "duplicate-chapter", "chapter-gap")
    assert (finding.line, finding.help) == (17, "by its place it is chapter 4")


def test_parts_are_no_duplicates(lint):
    assert lint({"ep1.md": "Rain.", "ep1-2.md": "Sun."}, "duplicate-chapter") == []


def test_headings_against_file_names(lint):
    files = {
        "ch1-the-quay.md": "# Chapter One: The Quay at Night\n\nRain.",
        "ch2-cafe.md": "---\nchapter: 5\n---\n# Chapter 2: Café\n\nRain.",
        "ch3-island.md": "# Chapter 3: Fog\n\nRain.",
        "ch4-home.md": "# Chapter IX: Home\n\nRain.",
    }
    assert [(each.line, each.message) for each in lint(files, "heading-mismatch")] == [
        (2, "the front matter says chapter 5, but the file name says 2"),
        (1, "the heading's title is `Fog`, but the file name's is `island`"),
        (1, "the heading says chapter 9, but the file name says 4"),
    ]


@pytest.mark.parametrize(
    "headings",
    [
        {"01-prologue.md": "Prologue", "02-quay.md": "Chapter 1", "03-sea.md": "Chapter 2"},
        {"vol1/ch1.md": "Chapter 1", "vol2/ch2.md": "Chapter 1", "vol2/ch3.md": "Chapter 2"},
        {"vol1/ch1.md": "Chapter 1", "vol2/ch1.md": "Chapter 2"},
        {"ch1-mira.md": "Chapter 1: The Quay", "ch2-ansel.md": "Chapter 2: Fog"},
    ],
)
def test_other_ways_of_naming_are_no_mismatch(lint, headings):
    files = {name: f"# {heading}\n\nShe was late." for name, heading in headings.items()}
    assert lint(files, "heading-mismatch", "chapter-gap", "duplicate-chapter") == []


@pytest.mark.parametrize(
    ("titles", "messages"),
    [
        ("Fog Sea Fog Home Fog", ["`Fog` is also the title of chapter 1 and chapter 5"]),
        ("Mira Ansel Mira Ansel Mira Ansel", []),
    ],
)
def test_repeated_titles(lint, titles, messages):
    files = {f"ch{number}.md": f"# {title}\n\nRain." for number, title in enumerate(titles.split(), 1)}
    assert [each.message for each in lint(files, "repeated-title")] == messages


def test_stubs(lint):
    files = {**chapters(1, 2, 3), "chapter_4.md": "Rain.", "chapter_5.md": "## Outline\n\n- rain", "prologue.md": "So."}
    assert brief(lint(files, "stub-chapter")) == [
        ("chapter_4.md", 1, "note", "chapter 4 has only 1 word, where the story's median is 84"),
        ("chapter_5.md", 1, "warning", "chapter 5 has no prose"),
    ]


@pytest.mark.parametrize(
    "text", ["[Scene 1 content unavailable]", "（本章内容生成失败）", "[본문 작성 예정]", "*Coming soon*"]
)
def test_a_placeholder_explains_its_stub(lint, text):
    findings = lint({**chapters(1, 2, 3), "chapter_4.md": f"# Chapter 4\n\n{text}"}, "stub-chapter", "placeholder-text")
    assert places(findings) == [("placeholder-text", "chapter_4.md", 3)]


@pytest.mark.parametrize(
    "note",
    [
        *(
            "TODO: name the ferry",
            "She ran. [TK name]",
            "<!-- TODO fix the tide -->",
            "她跑了。（待补充）",
            "[추후 수정]",
        ),
        *(
            "**Word count:** 1,200",
            "（本章约3000字）",
            "글자 수: 5,000자",
            "## Outline\n\n- rain",
            "## 本章大纲\n\n- 下雨",
        ),
        *("Certainly! Here's Chapter 1 of your novel:", "Let me know if you would like any changes."),
        *("好的，以下是第一章的内容：", "네, 요청하신 1화 원고입니다.", "## 2. 전개 - 약 2000~3000자"),
        "<<<<<<< HEAD\nRain.\n=======\nSun.\n>>>>>>> main",
    ],
)
def test_leftovers(lint, note):
    findings = lint({"ch1.md": f"She was late.\n\n{note}\n"}, "leftover-note")
    assert places(findings) == [("leftover-note", "ch1.md", 3)]


@pytest.mark.parametrize(
    "text",
    [
        *(
            '"Here is the next chapter," he said.',
            "Here is the scene as I found it.",
            "Es todo: nada más.",
            "残页（待补录）",
        ),
        *("“Let me know if you need any changes.”", "Her TODO list was long.", "```\nTODO: feed the cat\n```"),
        *(
            "（本章完）",
            "**작가 노트**\n\n고맙습니다.",
            "<!-- mind the tide -->",
            "[Content unavailable in your region], it said.",
        ),
    ],
)
def test_what_is_no_leftover(lint, text):
    assert lint({"ch1.md": f"She was late.\n\n{text}\n"}, "leftover-note", "placeholder-text") == []


def test_a_pasted_passage_shows_both_places(lint):
    changed = PASSAGE.replace("out. ", "out! Gulls slept in a row on the roof of the ticket hut.\n")
    files = {"ch1.md": f"{filler(1)}\n\n{PASSAGE}\n\n{filler(2)}", "ch2.md": filler(3), "ch3.md": f"Rain.\n\n{changed}"}
    [finding] = lint(files, "repeated-passage")
    assert (finding.path, finding.line, finding.end_line) == ("ch3.md", 3, 4)
    assert finding.message == "a passage of about 44 words is repeated from chapter 1"
    assert [(each.path, each.line) for each in finding.related] == [("ch1.md", 13)]


def test_a_passage_twice_in_one_chapter(lint):
    findings = lint({"第1章.md": f"{CHINESE_PASSAGE}\n雨停了。\n{CHINESE_PASSAGE}"}, "repeated-passage")
    assert places(findings) == [("repeated-passage", "第1章.md", 5)]


def test_a_whole_chapter_in_many_files_is_no_refrain(lint):
    findings = lint({f"ch{n}.md": filler(0, 12) for n in (1, 2, 3)}, "repeated-passage")
    assert [each.path for each in findings] == ["ch2.md", "ch3.md"]


@pytest.mark.parametrize(
    "texts",
    [
        [f"{filler(n)}\n\n{PASSAGE}\n\n{filler(-n)}x" for n in (11, 12, 13)],
        [f"{filler(1)}\n\n{PASSAGE}", f"{PASSAGE}\n\n{filler(2)}"],
        *(
            [f"{filler(n)}\n\n{form.format(PASSAGE)}" for n in (1, 2)]
            for form in ("[{}]", "*{}*", "> {}", "“{}”", "```\n{}\n```")
        ),
    ],
    ids=["refrain", "recap", "announcement", "verse", "letter", "quotation", "window"],
)
def test_deliberate_repeats(lint, texts):
    files = {f"ch{number}.md": text.replace("day -", "night ") for number, text in enumerate(texts, 1)}
    assert lint(files, "repeated-passage") == []


@pytest.mark.parametrize(
    ("text", "cited"),
    [
        ("他想起了Ch1的那场雨。", True),
        ("这和第1章在渡口看到的一样。", True),
        ("1화에서 본 바로 그 배였다.", True),
        ("It was the key from chapter one.", True),
        ("《渡船守则》\n\n第1章规定不得夜航。", False),
        ("他背的是第9章的口诀。", False),
        ("원작에서는 1화에서 죽는 인물이었다.", False),
        ("She had read that in Chapter 1.", False),
        ("The firm was in Chapter 11.", False),
    ],
)
def test_references_to_chapters(lint, text, cited):
    assert len(lint({"ch1.md": text}, "chapter-reference")) == cited


@pytest.mark.parametrize(
    ("declared", "text", "wrong"),
    [
        ("word-count: 300", "word " * 290, False),
        ("word-count: 300", "word " * 200, True),
        ('word_count: "1,200"', "word " * 200, True),
        ("word_count: 0", "word " * 200, False),
        ("word_count: 700", "배가 떠났다. " * 100, False),
        ("word_count: 500", "배가 떠났다. " * 100, False),
        ("word_count: 200", "배가 떠났다. " * 100, False),
        ("word_count: 2000", "배가 떠났다. " * 100, True),
        ("字数: 3000", "船开了。" * 100, True),
        ("title: x", "船开了。" * 100 + "\n\n本章字数：3000字", True),
        ("title: x", "船开了。" * 100 + "\n\n字数要求：3000字", False),
    ],
    ids=lambda value: str(value)[:18],
)
def test_declared_lengths(lint, declared, text, wrong):
    assert len(lint({"ch1.md": f"---\n{declared}\n---\n{text}"}, "wrong-word-count")) == wrong


def test_misread_text_is_restored(write, cli):
    clean = "“Café?” she asked — 나루터에서.\n"
    misread = "".join(bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in clean.encode())
    folder = write({"ch1.md": f"{misread}\0".encode()})
    assert len(storylint.check(folder, select=["garbled-text"]).findings) == 1
    cli("check", "--fix", "--select", "garbled-text")
    assert (folder / "ch1.md").read_text(encoding="utf-8") == clean


@pytest.mark.parametrize(
    ("text", "garbled"),
    [
        ("She ran\ufffd", True),
        ("船锟斤拷了。", True),
        ("“Un café…” “IRMÃ” «Schloß» naïve Ångström", False),
        ("烫烫烫！", False),
    ],
)
def test_garbled_text(lint, text, garbled):
    assert len(lint({"ch1.md": text}, "garbled-text")) == garbled


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("cp949"),
        lambda text: unicodedata.normalize("NFD", text).encode(),
    ],
    ids=["bom", "crlf", "utf-16", "cp949", "nfd"],
)
def test_files_as_people_save_them_give_the_same_findings(lint, save):
    text = "---\n글자수: 900\n---\n# 제2화 나루터\n\n1화에서 본 배였다. [추후 수정]\n\n글자 수: 20자\n"
    rules = ("heading-mismatch", "chapter-reference", "leftover-note", "garbled-text", "wrong-word-count")
    clean = brief(lint({"1화.md": text}, *rules))
    assert len(clean) == 5
    assert brief(lint({"1화.md": save(text)}, *rules)) == clean


@pytest.mark.parametrize(
    ("front", "messages"),
    [
        ("tension: 14", ["`tension` must be a number from 1 to 10, or a list with one for each scene, not `14`"]),
        ("tension: [3, 0]", ["each entry of `tension` must be a number from 1 to 10, not `0`"]),
        ("beats: 3", ["`beats` must be a list of beat names, or each name with its count, not `3`"]),
        ('tension: "7"\nbeats: []\nhook: none', []),
        ("tension: TBD\nbeats:", []),
        ("layout: post\nbeat: 3\nextension: 14\ncharacters: {a: [1]}\nnumber: IV", []),
    ],
)
def test_only_our_own_front_matter_is_held_to_a_shape(lint, front, messages):
    assert [each.message for each in lint({"ch1.md": f"---\n{front}\n---\nRain."}, "schema-violation")] == messages


def test_broken_front_matter_is_reported_and_the_prose_still_read(lint):
    findings = lint({"ch1.md": "---\ntitle: [The Quay\n---\nTODO: write"}, "syntax-error", "leftover-note")
    assert [each.rule for each in findings] == ["syntax-error", "leftover-note"]


def test_comments_suppress_in_front_matter_and_in_prose(lint):
    text = """
        ---
        tension: 14  # storylint: ignore[schema-violation]
        ---
        <!-- storylint: ignore[leftover-note] -->
        TODO: write
        """
    assert lint({"ch1.md": text}, "schema-violation", "leftover-note") == []


LONG_PASSAGE = f"{PASSAGE} He wrote the numbers on the back of his hand and went below to wake the old purser."
VERSE = "\n".join(f"And bell {number} shall ring for the sailors drowned." for number in range(8))
WINDOW = "\n\n".join(f"Rule {number}: no passenger may leave the lower deck after dark" for number in range(7))


def pasted(text):
    return {f"ch{n}.md": f"{filler(n)}\n\n{text}\n\n{filler(n + 10)}" for n in (1, 2, 3)}


@pytest.mark.parametrize("text", [LONG_PASSAGE, textwrap.fill(LONG_PASSAGE, 65), LONG_PASSAGE.replace(". ", ".\n\n")])
def test_a_paragraph_of_sixty_words_is_no_refrain(lint, text):
    assert len(text.split()) == 62
    assert [each.path for each in lint(pasted(text), "repeated-passage")] == ["ch2.md", "ch3.md"]


@pytest.mark.parametrize("text", [VERSE, WINDOW, f"{LONG_PASSAGE}\n\n— The Purser's Log"])
def test_a_longer_refrain_may_be_verse_a_window_or_an_epigraph(lint, text):
    assert lint(pasted(text), "repeated-passage") == []


@pytest.mark.parametrize(
    "record",
    [
        "**METADATA:**\n- Setting: the quay\n- Mood: calm",
        "---\n\n## 품질 점검\n- 도입: 좋음\n- 결말: 좋음",
        "- reward: she gets the key\n- clarity: the goal is plain",
        "---\n\n**创作日期**: 2031-01-02\n**修改次数**: 1",
    ],
)
def test_a_closing_record_of_the_chapter_is_no_prose(analyse, lint, record):
    files = {"ch1.md": f"Who had the key?\n\n{record}\n"}
    assert [each.text for each in analyse(files).chapters[0].paragraphs] == ["Who had the key?"]
    assert len(lint(files, "leftover-note")) == 1


@pytest.mark.parametrize(
    "text",
    ["- Reward: 300 gold\n- Choice: accept", "**METADATA:**\n- Sender: unknown\n\nShe shut the laptop.", "Metadata"],
)
def test_a_list_on_a_screen_in_the_story_is_prose(lint, text):
    assert lint({"ch1.md": f"The screen lit up.\n\n{text}\n"}, "leftover-note") == []


def test_a_book_that_addresses_its_reader_may_cite_its_chapters(lint):
    files = {"ch1.md": "One question remains from Chapter 1.", "ch2.md": "Ice floats, as we established in Chapter 1."}
    assert lint(files, "chapter-reference") == []


def test_the_citations_in_one_chapter_are_one_finding(lint):
    files = {"ch1.md": "It was the key we found in Chapter 1.\n\nShe had not slept since Chapter 1."}
    [finding] = lint(files, "chapter-reference")
    assert (finding.line, [place.line for place in finding.related]) == (1, [3])


def test_a_few_scattered_chapters_get_only_notes(lint):
    assert [each.severity for each in lint(chapters(1, 5, 9, 14), "chapter-gap")] == ["note"] * 3


def test_a_letter_may_be_read_in_a_later_chapter(lint):
    files = {"ch1.md": f"{LONG_PASSAGE}\n\n{filler(1)}", "ch2.md": f"The letter was short.\n\n{LONG_PASSAGE}"}
    assert lint(files, "repeated-passage") == []


def test_a_short_exchange_that_comes_back_is_only_a_note(lint):
    speech = "\n\n".join(f"“{sentence}”" for sentence in PASSAGE.replace(". ", ".|").split("|"))
    [finding] = lint({f"ch{n}.md": f"{filler(n)}\n\n{speech}" for n in (1, 2)}, "repeated-passage")
    assert finding.severity == "note"


@pytest.mark.parametrize("text", ["TBD. She stared at the three letters.", "The wall said “// TODO: escape” in chalk."])
def test_a_reminder_inside_the_story_is_no_leftover(lint, text):
    assert lint({"ch1.md": text}, "leftover-note") == []


@pytest.mark.parametrize(
    "text",
    [
        "船走了。\n\n（上一章的船名写错了，已经改好。）",
        "船走了。\n\nps：上一章补完了。",
        f"I fix each chapter, as a chapter needs. I like chapters.\n\n{filler(1)}\n\nShe is six in chapter one.",
    ],
)
def test_a_postscript_or_an_editor_may_cite_chapters(lint, text):
    assert lint({"ch1.md": text}, "chapter-reference") == []


@pytest.mark.parametrize(
    ("sentence", "cited"),
    [("Warm water rises, and the colder layer sinks below it. ", 0), ("She watched the water rise past her door. ", 1)],
)
def test_a_book_that_explains_may_cite_its_chapters(lint, sentence, cited):
    assert len(lint({"ch1.md": sentence * 30 + "It was the current from Chapter 1."}, "chapter-reference")) == cited


@pytest.mark.parametrize(
    "line", ["- **章节**：第1章", "| 灯塔 | 第1章埋下 |", "*出自南华经第1章*", "- **Planted:** in Chapter 1"]
)
def test_a_record_or_a_scripture_is_no_reference(lint, line):
    prose = "She was late again." if line.isascii() else "渡船开了，她站在码头上。"
    assert lint({"ch1.md": f"{prose}\n\n{line}\n\n{prose}"}, "chapter-reference") == []
