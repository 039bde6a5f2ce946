import json

import pytest
from jsonschema import Draft202012Validator

import storylint

ALLIES = {"emotional_state": {"relationship": {"current_stage": "Alliance"}}}


def beats(story):
    return [(beat.episode, beat.kind, beat.seconds, beat.part) for beat in story.emotion.beats]


@pytest.mark.parametrize(
    ("written", "kind", "seconds"),
    [
        ("crack 20s", "crack", 20),
        ("The Micro Moment, 7.5 seconds", "micro-moment", 7.5),
        ("turning_point", "turning-point", None),
        ("confession 40: she says 3 things", "confession", 40),
        ("균열 20초", "crack", 20),
        ("告白45秒", "confession", 45),
    ],
)
def test_marker_forms(analyse, serial, written, kind, seconds):
    assert beats(analyse(serial(written))) == [(1, kind, seconds, None)]


def test_fountain_markers_know_their_episode_and_part(analyse):
    script = """
        [[EPISODE 1: Fare]]

        # [00:00 - 00:05] THE HOOK

        INT. FERRY - NIGHT

        [[emotion: micro 5s]] The ferry drifts.

        # [00:70 - 00:90] THE CLIFFHANGER

        /* [[emotion: confession 40s]] */
        She lets go. [[emotion: crack 20s]][[emotion: micro 6s]]

        ===

        [[EPISODE 2]]

        [[emotion: turning-point]]
        She swims.
        """
    story = analyse({"ferry.fountain": script})
    assert beats(story) == [
        (1, "micro-moment", 5, "hook"),
        (1, "crack", 20, "cliffhanger"),
        (1, "micro-moment", 6, "cliffhanger"),
        (2, "turning-point", None, None),
    ]
    assert [beat.episode_seconds for beat in story.emotion.beats] == [90, 90, 90, None]


def test_a_part_lasts_until_a_heading_of_its_own_rank(analyse):
    marker = "<!-- emotion: crack -->\nRain.\n\n"
    text = f"# Episode 1\n\n## The Hook\n\n### On deck\n\n{marker}## Later\n\n{marker}"
    assert [beat.part for beat in analyse({"episode_1.md": text}).emotion.beats] == ["hook", None]


def test_a_slip_is_reported_at_its_word_and_read_as_meant(lint, serial):
    findings = lint(serial("crack 20s; confesion 5s"), "unknown-emotion-term", "beat-duration")
    assert [(each.rule, each.line, each.column, each.help) for each in findings] == [
        ("beat-duration", 4, 1, "lengthen it, or mark it as a `micro-moment`"),
        ("unknown-emotion-term", 4, 15, "did you mean `confession`?"),
    ]


def test_the_unknown_half_of_a_hybrid_is_pointed_at(lint, serial):
    files = serial("", settings="emotion:\n  anchors:\n    Pim: CUB + pet\n")
    findings = lint(files, "unknown-emotion-term", "unusual-anchor-hybrid")
    assert [(each.message, each.line, each.column) for each in findings] == [("`pet` is not an anchor type", 3, 16)]


@pytest.mark.parametrize("written", ["", "20", "crack -5s", "crack 0:20", "crack 1e999", "crack " + "9" * 500])
def test_malformed_markers(said, serial, written):
    assert said(serial(f"crack 20s; {written} ")) == ["this beat marker cannot be read"]


def test_a_story_without_the_scheme_hears_nothing(write, serial, emotion_rules):
    files = serial("sad but hopeful", *[""] * 8, settings="chapters: 8", state={"emotional_state": {"ines": "sad"}})
    report = storylint.check(write(files | {"other.json": "{broken"}), select=[*emotion_rules, "syntax-error"])
    assert (report.findings, report.unchecked, report.failures) == ([], [], [])


@pytest.mark.parametrize("path", ["anything.json", "state/current_state.json", ".recoil/state.json"])
def test_state_is_found_without_settings(analyse, serial, path):
    assert analyse(serial("") | {path: json.dumps(ALLIES)}).emotion.stage == "alliance"


def test_a_named_state_replaces_the_search(analyse, serial):
    files = serial("", settings="emotion: {state: notes}", state=ALLIES)
    bonded = {"series": {"emotional_state": {"ines": {"relationship_stage": "羁绊"}}}}
    assert analyse(files | {"notes/now.json": json.dumps(bonded)}).emotion.stage == "bond"


def test_a_broken_state_is_one_finding(lint, serial):
    files = serial("", settings="emotion: {state: state.json}") | {"state.json": json.dumps(ALLIES)[:-2]}
    assert [each.rule for each in lint(files, "syntax-error", "missing-emotional-state")] == ["syntax-error"]


@pytest.mark.parametrize(
    ("entry", "text", "episode"),
    [
        ("Ep 10: lets go", "lets go", 10),
        ("First laugh (Episode 3)", "First laugh", 3),
        ("First laugh - Ep. 3", "First laugh", 3),
        ("3화: 처음 웃음", "처음 웃음", 3),
        ("第一次叫名字（第12集）", "第一次叫名字", 12),
        ("Takes step 4 alone", "Takes step 4 alone", None),
    ],
)
def test_dates_of_entries(analyse, serial, entry, text, episode):
    story = analyse(serial("", state={"emotional_state": {"relationship": {"markers_hit": [entry]}}}))
    assert [record[:2] for record in story.emotion.state.markers_hit] == [(text, episode)]


@pytest.mark.parametrize("junk", [None, 7, -1e308, True, "", [], [[{}]], {"a": [None]}])
def test_state_of_any_shape_is_survived(write, serial, cli, junk):
    character = dict.fromkeys(["surface_need", "deeper_need_revealed", "cracks_shown", "relationship_stage"], junk)
    pair = dict.fromkeys(["current_stage", "markers_hit", "markers_pending"], junk)
    state = {"episode": junk, "emotional_state": {"ines": character, "pim": junk, "relationship": pair}}
    write(serial("crack", settings="chapters: 8", state=state))
    assert (cli("check").exit_code, cli("analyze").exit_code, cli("analyze", "--format", "json").exit_code) == (0, 0, 0)


def test_a_bad_block_is_a_located_fault_of_the_settings(write, serial, cli):
    write(serial("", settings="emotion:\n  catharsis:\n    - {episode: soon, size: full}\n"))
    result = cli("check")
    assert result.exit_code == 2
    assert "storylint.yaml:3:17: `episode` must be an episode number, not `soon`" in result.stderr


def test_the_example_is_clean_and_fits_the_schemas(repository, cli, emotion_rules):
    folder = repository / "scenarios/sound/platform-four"
    report = storylint.check(folder, select=emotion_rules)
    assert (report.findings, report.unchecked) == ([], [])

    def validator(name):
        return Draft202012Validator(json.loads((repository / f"schemas/{name}.schema.json").read_text("utf-8")))

    validator("emotional-state").validate(json.loads((folder / "state.json").read_text("utf-8")))
    [story] = json.loads(cli("analyze", folder, "--only", "emotion", "--format", "json").stdout)["stories"]
    assert (story["emotion"]["current_stage"], len(story["emotion"]["beats"])) == ("integration", 19)
    for beat in story["emotion"]["beats"]:
        validator("beat-marker").validate(beat)


@pytest.mark.parametrize("entry", ["第十二集：哭了", "哭了（第十二集）", "第 12 集：哭了"])
def test_a_chinese_date_may_be_spelt_out_or_spaced(analyse, entry):
    state = f'{{"emotional_state": {{"林": {{"cracks_shown": ["{entry}"]}}}}}}'
    [character] = analyse({"第1章.md": "他笑了。", "state.json": state}).emotion.state.characters
    assert [(crack.text, crack.episode) for crack in character.cracks] == [("哭了", 12)]
