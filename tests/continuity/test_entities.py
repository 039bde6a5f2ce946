import pytest

MARA, TOBIN = ("mara", "Mara"), ("tobin", "Tobin")


@pytest.mark.parametrize(
    "cast",
    [
        "cast:\n  Mara Venn: [the captain]\n  Tobin:",
        "cast:\n  Mara Venn: the captain\n  Tobin: []",
        "cast:\n  Mara Venn: {aliases: [the captain]}\n  Tobin: {}",
        "cast:\n  - {name: Mara Venn, aliases: [the captain]}\n  - Tobin",
        "cast:\n  - Mara Venn: [the captain]\n  - name: Tobin",
    ],
)
def test_shapes_of_the_cast(analyse, serial, cast):
    members = analyse(serial(2, files={"storylint.yaml": cast})).continuity.cast.members
    assert [(each.name, each.aliases) for each in members] == [("Mara Venn", ["the captain"]), ("Tobin", [])]


@pytest.mark.parametrize("cast", ["cast: 7", "cast:\n  Mara: {aliases: {a: b}}", "cast:\n  Mara: {introduced: soon}"])
def test_a_malformed_cast_is_refused(write, serial, cli, cast):
    result = cli("check", write(serial(2, files={"storylint.yaml": cast})))
    assert (result.exit_code, "storylint.yaml:" in result.output) == (2, True)


def test_front_matter_may_use_any_name_of_the_cast(found, serial):
    front = {1: "characters: [mara-venn, The Captain, Mara, Tobbin]", 2: "mentions: Tobbin"}
    [finding] = found(serial(2, front, files={"storylint.yaml": "cast:\n  Mara Venn: [the captain]\n  Tobin:"}))
    assert (finding.rule, finding.span.text, len(finding.related)) == ("unknown-entity", "Tobbin", 1)
    assert "`Tobin`" in finding.help


def test_with_no_cast_no_name_is_unknown(found, serial):
    assert found(serial(2, {1: "characters: [Anyone]"})) == []


def test_unknown_ends_of_relationships(said, serial):
    assert said(serial(1, entities=[MARA], relationships=[("mara", "tobin", 1), ("tobin", "mara", 1)])) == [
        "`tobin` is not the id of any entity (index.db, `relationships` row 1)"
    ]


@pytest.mark.parametrize(
    ("tables", "rules"),
    [
        ({"entities": [MARA, ("mara_2", "Mara")], "aliases": [("Cap", "mara"), ("Cap", "mara_2")]}, ["split-entity"]),
        ({"entities": [("m1", "m1"), ("Mara", "Mara", "物品")], "aliases": [("Mara", "m1")]}, ["split-entity"]),
        ({"entities": [MARA, ("entity__mara", "entity__mara")]}, ["split-entity"]),
        ({"entities": [("li_wei", "李伟"), ("liwei", "李薇")]}, []),
        ({"entities": [("hall", "青云宗", "地点"), ("sect", "青云宗", "势力")]}, []),
        ({"entities": [MARA, TOBIN], "aliases": [("主角", "mara"), ("主角", "tobin")]}, []),
        ({"entities": [MARA, TOBIN], "aliases": [("Tobin", "mara")]}, ["alias-collision"]),
        ({"entities": [MARA], "aliases": [("Cap", "mara"), ("Cap", "nobody")]}, ["alias-collision"]),
    ],
)
def test_who_is_who(found, serial, tables, rules):
    assert [each.rule for each in found(serial(1, **tables))] == rules


def test_the_cast_may_repeat_the_entities_of_a_tool(found, serial):
    files = {"storylint.yaml": "cast: [Mara, Toby]"}
    assert found(serial(1, files=files, entities=[MARA, TOBIN], aliases=[("Toby", "tobin")])) == []


def test_early_versions_keep_the_tables_in_the_state_file(found, serial):
    state = {
        "entities_v3": {"角色": {"mara": {"canonical_name": "Mara"}, "tobin": {"canonical_name": "Tobin"}}},
        "alias_index": {"Cap": [{"type": "角色", "id": "mara"}, {"type": "角色", "id": "tobin"}]},
        "structured_relationships": [{"from_entity": "mara", "to_entity": "wren", "chapter": 1}],
        "state_changes": [
            {"entity_id": "mara", "field": "level", "old_value": old, "new_value": old + 1, "chapter": chapter}
            for chapter, old in ((1, 1), (2, 5))
        ],
    }
    assert [each.rule for each in found(serial(2, state=state))] == [
        "alias-collision",
        "unknown-entity",
        "broken-state-chain",
    ]


@pytest.mark.parametrize(
    ("confidence", "severities"), [(0.81, []), (0.8, ["note"]), (0.5, ["note"]), (0.49, ["warning"])]
)
def test_confidence_bands(found, serial, confidence, severities):
    files = serial(1, entities=[MARA], appearances=[("mara", 1, '["the girl"]', confidence)])
    assert [each.severity for each in found(files, "doubtful-mention")] == severities


def test_the_dead_return_once(found, serial):
    front = {1: "dies: Tobin", 2: "mentions: [Tobin]", 3: "characters: Mara, Tobin", 4: "characters: [tobin]"}
    [finding] = found(serial(4, front))
    assert (finding.severity, finding.message) == ("error", "`Tobin` dies in chapter 1, but is present in chapter 3")
    assert [place.path for place in finding.related] == ["chapter_1.md", "chapter_4.md"]


@pytest.mark.parametrize("entry", ["Tobin (flashback)", "Tobin（回忆）", "Tobin (회상)", "Tobin's sister"])
def test_the_dead_may_be_remembered(found, serial, entry):
    front = {1: "characters: [Tobin]\ndies: [Tobin]", 2: f"characters: [{entry}]"}
    assert found(serial(2, front, prose={2: "Tobin would have laughed."})) == []


def test_an_epilogue_comes_after_the_last_chapter(said, serial):
    files = {"epilogue.md": "---\ncharacters: [Tobin]\n---\n# Epilogue\n\nTobin waved."}
    assert said(serial(2, {2: "dies: [Tobin]"}, files=files)) == [
        "`Tobin` dies in chapter 2, but is present in `Epilogue`"
    ]


@pytest.mark.parametrize(
    ("field", "value", "is_death"),
    [
        ("status", "dead", True),
        ("状态", "已死亡（坠崖）", True),
        ("status", "killed by the river", True),
        ("is_alive", "false", True),
        ("status", "facing a deadline", False),
        ("status", "dead tired", False),
        ("status", "dead (presumed)", False),
        ("status", "假死", False),
        ("status", "濒死", False),
        ("father.status", "dead", False),
    ],
)
def test_deaths_in_state_values(found, serial, field, value, is_death):
    files = serial(2, entities=[TOBIN], state_changes=[("tobin", field, "", value, 1)], scenes=[(2, 0, 0, '["tobin"]')])
    assert [(each.rule, each.severity) for each in found(files)] == [("dead-character-appears", "error")] * is_death


@pytest.mark.parametrize(
    ("prose", "later", "severities"),
    [
        ("Tobin laughed.", [], ["warning"]),
        ("They carried Tobin's body up the bank.", [], []),
        ("众人抬着Tobin的尸体上岸。", [], []),
        ("Tobin laughed.", [("tobin", "status", "dead", "revived", 2)], []),
        ("She felt for Tobin's breath.", [("tobin", "status", "dead", "deceased", 2)], []),
    ],
)
def test_the_index_alone_does_not_prove_presence(found, serial, prose, later, severities):
    changes = [("tobin", "status", "alive", "dead", 1), *later]
    files = serial(2, prose={2: prose}, entities=[TOBIN], state_changes=changes, appearances=[("tobin", 2)])
    assert [each.severity for each in found(files)] == severities


@pytest.mark.parametrize(
    ("facts", "chapters"),
    [
        ([("died", "", 1, False)], [2]),
        ([("died", "", 1, False), ("died", "", 3, True)], [2]),
        ([("died", "", 1, False), ("died", "", 2, True)], []),
        ([("is_dead", "", 1, True), ("is_dead", "true", 2, False)], [3]),
        ([("killed", "the wolf", 1, False)], []),
        ([("died", "", 3, False)], []),
    ],
)
def test_the_narrative_graph_is_read_in_chapter_order(found, serial, facts, chapters):
    keys = ("predicate", "value", "chapter", "negated")
    plans = {str(number): {"scenes": [{"characters": ["Tobin"]}]} for number in range(1, 6)}
    files = {
        "project_data.json": {"title": "Ford", "characters": {"Tobin Hale": {}}, "chapters": plans},
        "narrative_graph.json": {
            "facts": [{"entity": "Tobin Hale", **dict(zip(keys, each, strict=True))} for each in facts]
        },
    }
    assert [each.chapter for each in found(serial(3, files=files))] == chapters


def test_presence_before_the_introduction(found, serial):
    summaries = {
        ".webnovel/summaries/ch0001.md": "---\ncharacters: [Tobin(提及)]\n---\nRumours.",
        ".webnovel/summaries/ch0002.md": "---\ncharacters: [Tobin]\n---\nA meeting.",
    }
    files = serial(3, files=summaries, entities=[(*TOBIN, "角色", "重要", 3)])
    assert [each.path for each in found(files, "appears-before-introduction")] == [".webnovel/summaries/ch0002.md"]


@pytest.mark.parametrize(
    ("front", "prose", "absent"),
    [
        ({}, {}, True),
        ({}, {2: "Tobin waved."}, False),
        ({2: "characters: [Mara]"}, {2: "Mara missed Tobin."}, True),
        ({2: "mentions: [Tobin]"}, {2: "Mara missed Tobin."}, True),
        ({1: "dies: [Tobin]"}, {}, False),
    ],
)
def test_long_absence(said, serial, front, prose, absent):
    files = serial(31, front, {1: "Tobin left."} | prose, files={"storylint.yaml": "cast: [Mara, Tobin]"})
    assert said(files, "long-absence") == ["`Tobin` has not been seen since chapter 1, 30 chapters ago"] * absent


def test_no_one_is_absent_because_the_records_stopped(found, serial):
    assert found(serial(40, entities=[("x1", "x1")], appearances=[("x1", 2)]), "long-absence") == []
