import unicodedata

import pytest

RULE = "name-variant"
ENGLISH = "The boat waited for Marlowe, and then for Sikes, and at last for Jane.\n\n" * 12


@pytest.mark.parametrize(
    ("sentence", "written", "name"),
    [
        ("Then Marlow sat down.", "Marlow", "Marlowe"),
        ("Malrowe sat down.", "Malrowe", "Marlowe"),
        ("“Sit down, Marlowwe.”", "Marlowwe", "Marlowe"),
        ("It was Sike’s dog.", "Sike", "Sikes"),
    ],
)
def test_a_rare_spelling_is_given_with_both_counts(check, sentence, written, name):
    [finding] = check(RULE, ENGLISH + sentence)
    assert finding.span.text == written
    assert finding.message == f"`{written}` (1 time) may be a slip for `{name}` (12 times)"


@pytest.mark.parametrize(
    "sentence",
    [
        "The Marlowes were out.",
        "“Marlow—” she began.",
        "It is Marlowe, not Marlow.",
        "They sent for Jake Packard.",
        "Sites like this were rare.",
        "“Come here, Marlowie.”",
        "> Yours ever, Marlow",
        "She had learnt one phrase: *Marlowa tov*.",
        "The tide came in. " * 100 + "He had never been to Janet.",
        "Then Harlowe sat down.",
        "Then Marlow sat down. " * 4,
    ],
)
def test_what_may_be_meant_passes(check, sentence):
    assert check(RULE, ENGLISH + sentence) == []


def test_a_name_of_its_own_is_no_slip_where_its_twin_is_absent(check):
    assert check(RULE, ENGLISH, "It rained all through June.") == []


def test_each_of_many_names_is_held_against_its_own(check):
    names = [f"{first}{second * 2}ndor{second}" for first in "BDFGKLMPRT" for second in "aeiouzxvwq"]
    text = " ".join(f"It fell to {name}. " * 5 + f"Then {name[:4]}t{name[5:]} left." for name in names)
    findings = check(RULE, text)
    assert sum(1 + len(each.related) for each in findings) == len(names)


@pytest.mark.parametrize(("name", "written"), [("Catherine", "Katherine"), ("O’Malley", "O’Mallley")])
def test_a_slip_at_the_start_of_a_name_or_after_its_prefix(check, name, written):
    [finding] = check(RULE, f"They sent for {name}. " * 6 + f"At last {written} came.")
    assert written.endswith(finding.span.text)


@pytest.mark.parametrize(
    ("name", "times", "written", "slips"),
    [("Sibyl", 12, "Sybil", 1), ("Gannett", 30, "Ganett", 6), ("Rivière", 3, "Riviere", 5), ("Noémie", 1, "Noemie", 1)],
)
def test_a_spelling_that_sounds_the_same(check, name, times, written, slips):
    [finding] = check(RULE, ENGLISH + f"They sent for {name}. " * times + f"At last {written} came. " * slips)
    assert (finding.span.text, len(finding.related)) == (written, slips - 1)


def test_a_listed_word_that_opens_a_sentence_is_a_name_by_its_company(check):
    text = "They sent for Stepan Orlov. " * 6
    assert [each.span.text for each in check(RULE, text + "Stephan Orlov came.")] == ["Stephan"]
    assert check(RULE, text + "Stephan came.") == []


def test_a_minor_name_has_only_slips_of_the_hand(check):
    text = "The tide came in, and the boats rode higher. " * 2000 + "They sent for Vasquez, and for Isidoro. " * 6
    assert [each.span.text for each in check(RULE, text + "At last Vasuez came with Isidora.")] == ["Vasuez"]


def test_a_clipped_name_in_speech_is_a_pet_name(check):
    assert check(RULE, "They sent for Chloe. " * 12 + "“Sit down, Chlo.”") == []


def test_an_everyday_word_may_take_an_accent(check):
    assert check(RULE, ENGLISH + "They left the Grand Hotel. " * 6 + "It stood by the Hôtel de Ville.") == []


def test_a_long_name_with_a_letter_lost_may_lie_anywhere_in_its_twins_chapter(check):
    text = "They sent for Andrews. " * 12 + "The tide came in. " * 100 + "At last Andres came."
    assert [each.span.text for each in check(RULE, text)] == ["Andres"]


def test_a_name_from_a_distant_chapter_has_no_slip(check):
    assert check(RULE, ENGLISH, *["It rained."] * 5, "Then Malrowe sat down.") == []


def test_a_plural_after_a_title_is_a_slip_if_the_name_bears_that_title(check):
    assert [each.span.text for each in check(RULE, ENGLISH + "Mrs. Marlowe rose. Mrs. Marlowes left.")] == ["Marlowes"]
    assert [each.span.text for each in check(RULE, ENGLISH + "Mr. Marlowe rose. Mr. Marlows left.")] == ["Marlows"]
    assert [each.span.text for each in check(RULE, ENGLISH + "Mr. Sikes rose. Mr. Sike left.")] == ["Sike"]
    assert check(RULE, ENGLISH + "Mr. Marlowes left.") == []


def test_a_spelling_can_be_allowed(check):
    text = ENGLISH + "Then Malrowe sat down."
    assert check(RULE, text, settings="rules: {name-variant: {allow: [Malrowe]}}") == []
    assert check(RULE, text, settings="cast: [Malrowe]") == []


def test_only_a_slip_in_the_narration_that_is_no_name_is_fixed(fixed):
    [text] = fixed(RULE, ENGLISH + "Then Malrowe sat down. “Tea, Marlowwe?” It was for Jana.")
    assert text.endswith("Then Marlowe sat down. “Tea, Marlowwe?” It was for Jana.")


@pytest.mark.parametrize(
    ("cast", "text", "found"),
    [
        ("[林晚晴]", "林晚晴走进渡口。林婉晴没有回头。", ["林婉晴"]),
        ("[张晚晴]", "张晚晴走进渡口。章晚晴没有回头。", ["章晚晴"]),
        ("[林晚晴]", "林晚晴走进渡口。林晚上没有回头。", []),
        ("[林晚晴, 林婉晴]", "林晚晴走进渡口。林婉晴没有回头。", []),
        ("[顾长安]", "顾长安走进渡口。顾常安没有回头。", ["顾常安"]),
        ("[赵四方]", "赵四方来了。" + "四方笑了。" * 4 + "你找四方去吧。", []),
        ("[정하린]", "정하린은 웃었다. 날짜는 그분이 정하신 겁니다.", []),
        ("[아키라]", "아키라는 웃었다. 상대는 아이라는 생각뿐이었다.", []),
        ("[小玉]", "小玉走进渡口。小雨还在下。", []),
        ("[한서진]", "한서진은 배를 기다렸다. 한서준이 돌아보았다.", ["한서준"]),
        ("[한서진]", "한서진은 배를 기다렸다. 한도진이 돌아보았다.", []),
        ("[남궁선, 남궁성]", "남궁선은 배를 기다렸다. 남궁성이 돌아보았다.", []),
        ("[이지수]", "이지수는 웃었다. 그것은 페이지소개였다.", []),
    ],
)
def test_korean_and_chinese_names_are_held_against_the_cast(check, cast, text, found):
    assert [each.span.text for each in check(RULE, text, settings=f"cast: {cast}")] == found


class TestAvoid:
    RULE = "avoided-word"

    def test_an_old_name_is_replaced_in_prose_and_headings(self, check, fixed):
        text, settings = "# Tobin Returns\n\nTobin's boat was in. TOBIN! The Tobinson boy ran.", "avoid: {Tobin: Ansel}"
        [finding] = check(self.RULE, text, settings=settings)
        assert (finding.help, len(finding.related)) == ("write `Ansel`", 2)
        assert fixed(self.RULE, text, settings=settings) == [
            "# Ansel Returns\n\nAnsel's boat was in. ANSEL! The Tobinson boy ran."
        ]

    @pytest.mark.parametrize(
        ("settings", "text", "result"),
        [
            ("avoid: {grey: gray}", "Grey skies, grey sea.", "Gray skies, gray sea."),
            ("avoid: {Ann: Ann Marie}", "Ann met Ann Marie.", "Ann Marie met Ann Marie."),
            ("avoid: {orb: globe}", "An orb, the orb.", "An orb, the globe."),
            (
                "avoid: {민수: 민준}",
                "민수는 웃었다. 민수, 가자. 민수도 갔다.",
                "민수는 웃었다. 민준, 가자. 민수도 갔다.",
            ),
            ("avoid: {小雨: 小晴}\ncast: [林小雨]", "小雨看着林小雨。", "小晴看着林小雨。"),
            ("avoid: {妳: 你}", "妳来了。", "你来了。"),
        ],
    )
    def test_the_replacement_must_fit(self, fixed, settings, text, result):
        assert fixed(self.RULE, text, settings=settings) == [result]

    def test_decomposed_letters_are_replaced_whole(self, fixed):
        text = unicodedata.normalize("NFD", "Then René, then Tobin.")
        assert fixed(self.RULE, text, settings="avoid: {René: Ansel}") == ["Then Ansel, then Tobin."]

    @pytest.mark.parametrize("settings", ["avoid: [suddenly]", "avoid: suddenly", "avoid:\n  suddenly:"])
    def test_a_word_needs_no_replacement(self, check, settings):
        [finding] = check(self.RULE, "Suddenly it rained.", settings=settings)
        assert finding.fix is None
