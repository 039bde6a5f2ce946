"""What is reported, and above all what is not."""

import pytest

import storylint
from tests.twine.stories import page, twee

WIND = {"Deck": "Wind."}


@pytest.mark.parametrize(
    ("format", "text", "expected"),
    [
        ("Harlowe", "[[on-> Deck]]", ("broken-link", " Deck")),
        ("Harlowe", "[[on|Deck][n to 1]]", ("broken-link", "Deck][n to 1")),
        ("Harlowe", '[[Deck]](display: "Hold")', ("broken-link", "Hold")),
        ("Harlowe", '(go-to: (either: "Deck", "Hold"))', ("broken-link", "Hold")),
        ("Harlowe", "(if: visits is 1)[[[Deck]]", ("syntax-error", "[")),
        ("Harlowe", "(set: $n to 1\n[[Deck]] $n", ("syntax-error", "(set:")),
        ("Harlowe", "(set: $n to 1)(if: $n is 1) so [[Deck]]", ("syntax-error", "(if: $n is 1)")),
        ("Harlowe", "(set: $n to 1)(if: $n is 1)[[Deck]](else:)[no]", ("syntax-error", "(else:)")),
        ("Harlowe", "<<set $n to 1>>[[Deck]]", ("syntax-error", "<<set $n to 1>>")),
        ("Harlowe", "(set: $n to 1)(if: $n == 1)[[[Deck]]]", ("assignment-in-condition", "==")),
        (
            "Harlowe",
            '(set: $n to it + 1)(if: $n > 1)[Game over](else:)[(go-to: "Start")[[Deck]]]',
            ("impossible-option", "[[Deck]]"),
        ),
        ("Harlowe", "(click:)[ [[Deck]] ]", ("syntax-error", "(click:)")),
        ("Harlowe", "[on->Deck]", ("near-link", "[on->Deck]")),
        ("Harlowe", "[[Deck] now", ("near-link", "[[Deck]")),
        ("Harlowe", "(sett: $n to 1)[[Deck]]", ("unknown-macro", "(sett: $n to 1)")),
        ("Harlowe", "(set: $lamp to true)(if: $lampp is true)[[[Deck]]]Game over", ("variable-never-set", "$lampp")),
        ("Harlowe", '(link: "take")[(set: $key to true)](if: $key)[x][[Deck]]', ("runtime-error", "$key")),
        ("SugarCube", "[[a->b->Deck]] [[Deck]]", ("broken-link", "b->Deck")),
        ("SugarCube", "[[Who goes there?]] [[Deck]]", ("broken-link", "Who goes there?")),
        ("SugarCube", "<<if true>>[[Deck]]", ("syntax-error", "<<if true>>")),
        ("SugarCube", "[[Deck]]<</if>>", ("syntax-error", "<</if>>")),
        ("SugarCube", "<<if true>>[[Deck]]<<else if 1>><</if>>", ("syntax-error", "<<else if 1>>")),
        ("SugarCube", "(set: $n to 1)(if: $n is 1)[ [[Deck]] ]", ("syntax-error", "(set:")),
        ("SugarCube", "<<if $n = 1>>[[Deck]]<</if>>", ("assignment-in-condition", "$n = 1")),
        ("SugarCube", "<<Set $n to 1>>$n [[Deck]]", ("unknown-macro", "<<Set $n to 1>>")),
        (
            "SugarCube",
            '<<set $me to "Hero">><<if $me is "hero">>[[Deck]]<</if>>Game over',
            ("variable-never-set", '$me is "hero"'),
        ),
    ],
)
def test_one_slip_gives_one_finding(found, format, text, expected):
    findings = found(format, {"Start": text, **WIND})
    assert [each for each in findings if each != ("unreachable-node", "Deck")] == [expected]


@pytest.mark.parametrize(
    ("format", "text"),
    [
        ("Harlowe", "A list [a] and a lone [ bracket, at 5 o'clock (see http://x.test/a_b). [[Deck]]"),
        ("Harlowe", '<a href="x.html" title="(a: b)">out</a> [[//Deck//]]'),
        (
            "Harlowe",
            '(set: $hot to (color: red) + (text-style: "bold"))$hot[Fire] (t8n: "dissolve")+(font: "a")[[Deck]]',
        ),
        ("Harlowe", "(set: $m to (macro: num-type _n, [(output-data: _n + 1)]))(print: ($m: 1)) [[Deck]]"),
        ("Harlowe", '(print: "[[on->" + "Deck]]")[[Deck]]'),
        ("SugarCube", "It costs $5, or $$fare in snake_case. [[Site|https://x.test]] [[Notes|notes.pdf]] [[Deck]]"),
        ("SugarCube", "The band A$AP plays. [[Deck]]"),
        ("SugarCube", "<<set $grid to [[1, 2], [3, 4]]>>$grid[0][1] [[Deck]]"),
        ("SugarCube", '<<set $row to "De">><<link "on" `$row + "ck"`>><</link>>'),
        ("SugarCube", '<<textbox "$name" "Ann">>$name [img[map.png][Deck]]'),
        ("SugarCube", "<<silently>>[[Drawn only in the editor]]<</silently>>[[Deck]]"),
        ("SugarCube", '<<goto "Deck">>[[Deck]]'),
        ("SugarCube", '<<if random(1)>><<goto "Deck">><<else>><<goto "Deck">><</if>><b class="on">[[Deck]]</b>'),
        ("Harlowe", '(if: (random: 0, 1) is 1)[(go-to: "Deck")](else:)[(go-to: "Deck")] [[Deck]]'),
        ("Harlowe", "(set: $n to (a: 1, 5))(if: any of $n < 3)[(if: any of $n >= 3)[ [[Deck]] ]]"),
        ("SugarCube", "<<if false>>[[Deck]]<</if>><<goto [[Deck]]>>"),
        ("SugarCube", '<<link "Help">><<run Dialog.wiki(Story.get("Deck").processText())>><</link>>'),
    ],
)
def test_sound_markup_is_left_alone(found, format, text):
    assert found(format, {"Start": text, **WIND}) == []


def test_a_name_in_prose_ends_before_chinese(lint):
    assert lint({"a.twee": twee("SugarCube", {"Start": '<<set $name to "林">>$name挥了挥手。'})}) == []


def test_only_a_link_that_can_be_followed_gets_a_verdict(read):
    story = read("SugarCube", {"Start": '[[Deck]] [[Hold]] [[Site|https://x.test]] <a href="b.html">b</a>', **WIND})
    assert [choice.name for choice in story.verdicts.choices] == ["Deck"]


def test_the_declared_version_decides(lint, verdicts):
    passages = {"Start": "<<set $n to 1>><<if $n is not 2>>[[Deck]]<</if>>", **WIND}
    assert verdicts("SugarCube", passages, "2.36.1")["Deck"] == "reachable"
    for version, severity in (("2.36.1", "error"), ("2.37.3", "warning")):
        files = {"story.twee": "", "a.html": page("SugarCube", {"Start": "<<if $n = 1>>Yes<</if>>"}, version)}
        assert [each.severity for each in lint(files, "assignment-in-condition")] == [severity]


@pytest.mark.parametrize("text", ["", "<!-- later -->", "Double-click this passage to edit it."])
def test_a_passage_that_was_never_written_is_a_dead_end(found, text):
    assert found("Harlowe", {"Start": "[[Deck]]", "Deck": text}) == [("dead-end", "Deck")]
    assert found("Harlowe", {"Start": "[[Deck]]", "Deck [ending]": text}) == []


def test_a_header_may_fill_in_an_empty_passage(found):
    header = '<<if passage() is "Deck">>Wind.<</if>>'
    assert found("SugarCube", {"PassageHeader": header, "Start": "[[Deck]]", "Deck": ""}) == []


def test_a_reason_quotes_the_unescaped_condition(lint):
    passages = {"Start": "(set: $n to 2)(if: $n > 3)[[[Deck]]][[Hold]]", "Hold": "Dark.", **WIND}
    [finding] = lint({"a.html": page("Harlowe", passages)})
    assert "needs `$n > 3`; the most possible here is 2" in finding.message


def test_a_question_with_only_one_answer_is_blamed_for_its_link(lint):
    start = '(if: (history: where its name contains "Mast")\'s length is 1)[ [[Deck]] ] The end.'
    [finding] = lint({"a.twee": twee("Harlowe", {"Start": start, **WIND})})
    assert (finding.rule, finding.span.text[:9]) == ("impossible-option", "(history:")


def test_a_goto_that_others_follow_blames_its_condition(lint):
    start = '<<set $n to random(1, 2)>><<if $n is 3>><<goto "Deck">><</if>><<if $n is 2>><<goto "Hold">><</if>>The end.'
    [finding] = lint({"a.twee": twee("SugarCube", {"Start": start, "Hold": "Dark.", **WIND})})
    assert (finding.rule, finding.span.text) == ("unreachable-node", "$n is 3")


def test_a_page_that_changes_still_blames_the_condition(lint):
    text = '(set: $n to 2)(link: "look")[(set: $m to 1)$m](if: $n > 3)[[[Deck]]](click: "door")[Wood.] Game over'
    messages = [
        each.message for each in lint({"a.twee": twee("Harlowe", {"Start": text, **WIND})}, "impossible-option")
    ]
    assert ["needs `$n > 3`" in messages[0], "needs the words `door`" in messages[1]] == [True, True]


@pytest.mark.parametrize(
    ("format", "header"), [("SugarCube", "storyinit"), ("Harlowe", "Boot [Startup]"), ("Harlowe", "StoryInit")]
)
def test_a_misspelt_special_passage(found, format, header):
    assert [rule for rule, _ in found(format, {header: "Welcome.", "Start": "Wind."})] == ["misspelt-special-passage"]


def test_duplicates_are_an_error_only_within_one_file(lint):
    story = twee("Harlowe", {"Start": "[[Deck]]", **WIND})
    assert [each.severity for each in lint({"a.twee": story + "\n:: Deck\nRain."})] == ["error"]
    assert [each.severity for each in lint({"a.twee": ":: Deck\n" + story})] == ["warning"]
    assert [each.severity for each in lint({"a.twee": story, "b.twee": ":: Deck\nRain."})] == ["warning"]


@pytest.mark.parametrize(
    ("format", "text"),
    [
        ("Chapbook", "grid: [[1]]\n--\n[[Deck]] [[Hold]] [[Site->https://x.test]] {embed passage: 'Mast'}"),
        ("Snowman", "<% s.grid = [[1]]; story.show('Mast') %>[[Deck]] [[Hold]]"),
    ],
)
def test_other_formats_get_the_link_checks_and_are_told(write, format, text):
    report = storylint.check(write({"a.twee": twee(format, {"Start": text, **WIND, "Mast": "Sky.", "Lost": "Fog."})}))
    assert [(each.rule, each.span.text) for each in report] == [("broken-link", "Hold"), ("unreachable-node", "Lost")]
    assert {each.reason for each in report.unchecked} == {
        f"only its links were checked, since the logic of {format} is not followed"
    }


def test_the_examples(repository):
    assert storylint.check(repository / "scenarios/sound/the-night-kiln").findings == []
    findings = storylint.check(repository / "scenarios/faulty/last-tram.twee").findings
    assert [each.rule for each in findings if each.severity != "note"] == [
        "impossible-option",
        "broken-link",
        "soft-lock",
        "variable-never-set",
    ]


def test_the_corpus_has_no_error(corpus):
    report = storylint.check(corpus / "twine", select=["syntax-error", "broken-link", "duplicate-passage", "dead-end"])
    assert len(report.stories) == 10
    assert report.count(storylint.Severity.ERROR) == 0
    assert [each.passage for each in report if each.rule == "dead-end"] == ["blue"]


def test_a_broken_link_that_is_never_drawn_is_no_error(lint):
    findings = lint({"story.twee": twee("SugarCube", {"StoryInit": "[[Notes]]", "Start": "[[Quay]]"})})
    assert [each.severity for each in findings if each.rule == "broken-link"] == ["warning", "error"]


@pytest.mark.parametrize(("version", "marked"), [("3.1.0", []), ("3.3.9", ["+=", "!="])])
def test_harlowe_refuses_the_operators_of_javascript_since_3_3(found, version, marked):
    passages = {"Start": "(set: $fare to 1)(set: $fare += 1)(if: $fare != 1)[[[Quay]]]", "Quay": "Gulls."}
    assert found("Harlowe", passages, version) == [("syntax-error", each) for each in marked]


def test_twee_that_names_no_version_is_read_leniently(found):
    passages = {"Start": "<<set $n to 1>><<if $n is not 2>>[[Deck]]<</if>>Game over", **WIND}
    assert found("SugarCube", passages, "2.37.3") == [("misread-condition", "$n is not 2")]
    assert found("SugarCube", passages) == []
    assert found("Harlowe", {"Start": "(set: $n += 1)(if: $n is 1)[[[Deck]]]", **WIND}) == []


def test_a_story_that_was_pasted_twice_gets_one_finding(lint):
    rooms = "".join(f":: Room {number}\n[[Room {number + 1}]]\n" for number in range(8))
    findings = lint({"story.twee": twee("Harlowe", {"Start": "[[Room 0]]", "Room 8": "Out."}) + rooms * 2})
    assert [each.message for each in findings] == ["`Room 0` and 7 more passages stand twice, with the same text"]


def test_a_file_that_began_as_a_copy_is_read_if_the_story_leads_into_it(found):
    wing = ":: {0} wing\n[[Desk]] [[Drawer]]\n:: Desk\nInk, {0}.\n:: Drawer\nString, {0}.\n"
    files = {"east.twee": wing.format("East"), "west.twee": wing.format("West")}
    rules = {rule for rule, _ in found("SugarCube", {"Start": "[[East wing]] [[West wing]]"}, files=files)}
    assert rules == {"duplicate-passage"}


@pytest.mark.parametrize("way", ["[[Gasp->Drowned]]", '(go-to: "Drowned")'])
def test_a_pasted_guard_is_one_finding(lint, way):
    guard = f"(set: $air to it - 1)(if: $air <= 0)[ {way} ]"
    dives = {f"Dive {n}": f"{guard} [[Dive {n + 1}]]" for n in range(3)}
    last = "(if: $air > 20)[ [[Deck]] ] The end."
    passages = {"Start": "(set: $air to 9)[[Dive 0]]", **dives, "Dive 3": last, "Drowned": "Dark.", **WIND}
    pasted, other = (each for each in lint({"story.twee": twee("Harlowe", passages)}) if each.severity != "note")
    assert (pasted.span.text, other.span.text) == ("$air <= 0", "$air > 20")
    assert len({each.span.line for each in (pasted, *pasted.related) if each.span.text == "$air <= 0"}) == 3


def test_a_lone_quotation_mark_breaks_a_sugarcube_link(found):
    passages = {"Start": '"Come, [[up we go."|Deck]]', **WIND}
    assert found("SugarCube", passages) == [("near-link", '[[up we go."|Deck]]')]
    assert found("Harlowe", passages) == []
    assert found("SugarCube", {"Start": '[[Say "up"|Deck]]', **WIND}) == []


def test_a_go_to_needs_a_hook_to_be_held_back(found):
    assert found("Harlowe", {"Start": '(if: visits > 1)(go-to: "Deck")', **WIND}) == [
        ("syntax-error", "(if: visits > 1)")
    ]
    assert found("Harlowe", {"Start": '(t8n-arrive: "dissolve")(go-to: "Deck")', **WIND}) == []


def test_an_unlinked_passage_is_not_blamed_on_a_computed_goto(lint):
    passages = {
        "PassageFooter": "<<set $page to 1>>",
        "Start": '<<link "rest" "Back">><<set $last to passage()>><</link>> [[Deck]]',
        "Back": '<<if def $last>><<goto $last>><<else>><<goto "Start">><</if>>',
        "Hold": "Dark.",
        **WIND,
    }
    findings = lint({"story.twee": twee("SugarCube", passages)})
    assert [each.message for each in findings if each.severity != "note"] == ["no link leads to `Hold`"]
