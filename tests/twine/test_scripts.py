"""What unknown code could touch is undecided, and nothing else is."""

import pytest

import storylint
from storylint.formats.twine.effects import ANY
from storylint.formats.twine.javascript.scripts import effects_of
from storylint.formats.twine.limits import MarkupBudget
from tests.twine.stories import page, twee

GATES = {
    "StoryInit": "<<set $lamp to false, $oar to false>>",
    "Start": "<<if $lamp>>[[Cave]]<</if>><<if $oar>>[[Lake]]<</if>>[[Road]]",
    "Cave": "Drips.",
    "Lake": "Reeds.",
    "Road": "Dust.",
    "Attic": "Trunks.",
}


@pytest.mark.parametrize(
    ("script", "undecided"),
    [
        ("Config.history.controls = false; $(document).on('x', () => console.log(State.variables))", ""),
        ("State.variables.lamp = true", "Cave"),
        ("function f() { v.lamp++ } var v = State.variables", "Cave"),
        ("State.setVar('$lamp', true)", "Cave"),
        ("$.wiki('<<set $lamp to true>>')", "Cave"),
        ("window.give = name => { State.variables[name] = true }", "Cave Lake"),
        ("Object.assign(State.variables, saved)", "Cave Lake"),
        ("$('#up').click(() => Engine.play('Attic'))", "Attic"),
        ("setPageElement('map', 'Attic')", "Attic"),
        ("window.go = name => SugarCube.Engine.play(name)", "Cave Lake Attic"),
        ("window.engine = Engine", "Cave Lake Attic"),
    ],
)
@pytest.mark.parametrize("is_file", [False, True])
def test_what_a_script_opens(verdicts, script, undecided, is_file):
    passages, files = (GATES, {"js/main.js": script}) if is_file else ({**GATES, "Code [script]": script}, {})
    found = verdicts("SugarCube", passages, files=files)
    shut = {name: "undecided" if name in undecided else "impossible" for name in ("Cave", "Lake", "Attic")}
    assert found == {"Start": "reachable", "Road": "reachable", **shut}


def test_it_is_said_once(found):
    script = "window.give = name => { State.variables[name] = true; Engine.play(name) }"
    assert [rule for rule, _ in found("SugarCube", {**GATES, "Code [script]": script})] == ["undecided"]


def test_a_redirect_keeps_its_target_open(verdicts):
    script = "Config.navigation.override = to => State.variables.late ? 'Attic' : to"
    found = verdicts("SugarCube", {**GATES, "Code [script]": script})
    assert (found["Attic"], found["Road"], found["Cave"]) == ("undecided", "undecided", "impossible")


def test_a_macro_from_a_script_that_is_not_in_view_may_do_anything(verdicts):
    assert "impossible" not in verdicts("SugarCube", {**GATES, "Road": "<<teleport>>"}).values()


@pytest.mark.parametrize(
    ("address", "rules"), [("game.js", {"undecided"}), ("https://x.test/confetti.js", {"unreachable-node"})]
)
def test_a_script_behind_an_address(lint, address, rules):
    text = page("SugarCube", {"Start": "Wind.", "Attic": "Trunks."}).replace(
        "<body>", f'<script src="{address}"></script>'
    )
    assert {each.rule for each in lint({"a.html": text})} == rules


@pytest.mark.parametrize(
    "text",
    [
        "<<set $a to {n: 0}, $b to $a>><<set $b.n to 1>><<if $a.n is 1>>[[Deck]]<</if>>",
        "<<set $a to []>><<run fill($a)>><<if $a.length>>[[Deck]]<</if>>",
        "<<set $a to [1]>><<run $a.fill(0).length = 0>><<if $a.length is 0>>[[Deck]]<</if>>",
        '<<set $to to "Deck">><<print "<<goto " + $to + ">" + ">">>',
        '<<widget "w">><<if _args[0]>><<w `_args[0] - 1`>><<else>>[[Deck]]<</if>><</widget>><<w 2>>',
        '<<set $n to 0>><button onclick="SugarCube.State.variables.n++">up</button><<if $n>>[[Deck]]<</if>>',
    ],
)
def test_what_is_not_modelled_is_never_called_impossible(verdicts, text):
    assert verdicts("SugarCube", {"Start": text, "Deck": "Wind."})["Deck"] == "undecided"


def test_harlowe_scripts_and_custom_macros(verdicts):
    start = "<script>$a = 1</script>(set: $m to (macro: [(set: $b to 1)(output:)[]]))($m:)"
    gates = "".join(f"(if: ${name} is 1)[[[{name}]]]" for name in "abc")
    found = verdicts("Harlowe", {"Start": start + gates, "a": "A", "b": "B", "c": "C"})
    assert [found[name] for name in "abc"] == ["undecided", "reachable", "impossible"]


def test_macros_that_a_script_defines():
    code = "Macro.add(['a', 'b'], {}); macros['c'] = {}; Macro.add(name, {})"
    assert effects_of(code, MarkupBudget()).macros == {"a", "b", "c", ANY}


PLAYER = "<script>for (const each of document.querySelectorAll('tw-passagedata')) add(each); add('Index')</script>"
MADE_UP = {"Start": "[[Index]] [[Hold]] {{if lamp}}(note: dark){{endif}}", "Entry": "Tides."}


@pytest.mark.parametrize(
    "files",
    [
        {"story.html": page("Harlowe", MADE_UP) + PLAYER},
        {"src/story.twee": twee("Harlowe", MADE_UP), "template.html": PLAYER, "README.md": ""},
        {
            "story.twee": twee("SugarCube", MADE_UP),
            "index.html": '<script src="play.js"></script>',
            "play.js": "fetch('story.twee').then(() => add('Index'))",
        },
    ],
)
def test_a_story_with_its_own_player_gets_no_error(write, files):
    report = storylint.check(write(files))
    assert [(each.span.text, each.severity) for each in report] == [("Index", "note"), ("Hold", "warning")]
    assert all("a home-made player" in each.reason for each in report.unchecked)


def test_a_page_that_reads_passages_beside_a_real_engine_is_only_a_tool(lint):
    files = {
        "story.twee": twee("Harlowe", {"Start": "[[Hold]]"}),
        "viewer.html": PLAYER,
        "index.html": '<script title="Twine engine code"></script>',
    }
    assert [each.severity for each in lint(files, "broken-link")] == ["error"]


def test_a_script_may_provide_a_passage_that_it_names(lint):
    script = "Config.navigation.override = name => name === 'Nearest inn' ? 'Road' : name"
    passages = {"Start": "[[Nearest inn]] [[Hold]]", "Road": "Dust."}
    findings = lint({"a.html": page("SugarCube", passages, script=script)}, "broken-link")
    assert [each.severity for each in findings] == ["note", "error"]


@pytest.mark.parametrize(
    ("files", "is_taken"),
    [
        ({"other/game.js": ""}, False),
        ({"scripts/game.js": ""}, True),
        ({"other/game.js": "", "package.json": "{}"}, True),
    ],
)
def test_a_loose_story_does_not_take_the_scripts_of_a_stranger(write, files, is_taken):
    scripts = {name: text or "State.variables.lamp = true" for name, text in files.items()}
    folder = write({"tale/story.twee": twee("SugarCube", {"Start": "<<if $lamp>>Light.<</if>>"}), **scripts})
    assert len(storylint.check(folder / "tale", select=["variable-never-set"]).findings) == (not is_taken)


def test_a_large_story_that_scripts_steer_gets_the_checks_that_need_no_play(write, monkeypatch):
    monkeypatch.setattr("storylint.formats.twine.limits.MAX_FUTILE_NODES", 5)
    script = "window.go = name => Engine.play(name)"
    report = storylint.check(write({"a.html": page("SugarCube", {**GATES, "Road": "[[Ford]] $oars"}, script=script)}))
    assert [each.rule for each in report] == ["broken-link", "variable-never-set"]
    assert all("only its markup and links were checked" in each.reason for each in report.unchecked)
    assert report.unchecked
