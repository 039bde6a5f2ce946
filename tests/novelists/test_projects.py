import json

import pytest

import storylint
from tests.novelists.documents import novelwriter, prose, scrivener, sheet, word, zipped


def outline(story):
    return [(each.number, each.title, len(each.scenes)) for each in story.chapters]


def text(seed):
    return "\n\n".join(prose(seed)) + "\n"


@pytest.mark.parametrize("version", [1, 3])
def test_scrivener_chapters_are_folders_or_texts(analyse, version):
    files = scrivener(
        ("Title Page", ["&lt;$PROJECTTITLE&gt;"]),
        ("Prologue", prose(0)),
        ("Up", [("Stairs", prose(1)), ("(Cut)", prose(9)), ("Planned", None), ("Hoist", prose(2))]),
        ("Part Two", [("Across", prose(3)), ("Down", prose(4))]),
        ("Notes", ["- hoist: wood", "- stairs: stone"]),
        ("Research", prose(5)),
        ("(Old ending)", [("(Fall)", prose(8))]),
        version=version,
    )
    assert outline(analyse(files)) == [
        (None, "Prologue", 1),
        (1, "Up", 2),
        (2, "Across", 1),
        (3, "Down", 1),
        (4, "Research", 1),
    ]


def test_numbers_in_the_binder_are_checked(lint):
    files = scrivener(("Chapter 1", prose(1)), ("Chapter 3: Down", prose(3)), ("Chapter 4", None))
    assert [(each.rule, each.path, each.line) for each in lint(files, "chapter-gap", "stub-chapter")] == [
        ("chapter-gap", "Loft.scriv/Files/Data/A-12/content.rtf", 1),
        ("stub-chapter", "Loft.scriv/Loft.scrivx", 8),
    ]


def test_an_empty_draft_is_no_all_clear(write):
    report = storylint.check(write(scrivener((" ", None))), select=["chapter-gap", "stub-chapter"])
    assert (report.findings, ["in its draft" in each.reason for each in report.unchecked]) == ([], [True])


def test_the_halves_of_a_chapter_are_no_duplicates(lint):
    assert lint(scrivener(("第一章（上） 上楼", prose(1)), ("第一章（下） 下楼", prose(2))), "duplicate-chapter") == []


def test_a_finding_names_the_scene_in_the_binder(lint):
    files = scrivener(("Up", [("Stairs", prose(1)), ("Hoist", ["It rained.", "", "TODO: name the hoist"])]))
    [finding] = lint(files, "leftover-note")
    assert (finding.path, finding.line) == ("Loft.scriv/Files/Data/A-13/content.rtf", 2)
    assert finding.where == "chapter 1, `Hoist`, paragraph 2, find: TODO: name the hoist"


def test_scriveners_own_marks_are_not_prose(analyse):
    paragraph = (
        r"<$Scr_Ps::0>짐을 \{\\Scrv_annot \\color=\{\\R=1\} \\text=too slow\\end_Scrv_annot\}"
        r'{\field{\*\fldinst{HYPERLINK "scrivcmt://A"}}{\fldrslt 올렸다}}.\line 楼上 \u-10179?\u-8704?<!$Scr_Ps::0>'
    )
    assert analyse(scrivener(("Up", [paragraph]))).chapters[0].prose == "짐을 올렸다.\n楼上 😀"


@pytest.mark.parametrize("damaged", ["Loft.scriv/Loft.scrivx", "Loft.scriv/Files/Data/A-11/content.rtf"])
def test_a_damaged_project(lint, damaged):
    files = scrivener(("Up", prose(1)), ("Down", prose(2)))
    files[damaged] = files[damaged][:-40]
    assert [(each.rule, each.path) for each in lint(files, "syntax-error", "stub-chapter")] == [
        ("syntax-error", damaged)
    ]


def test_exports_and_backups_are_not_read_again(analyse):
    draft = ("Up", prose(1)), ("Down", prose(2))
    export = ["Chapter 1", *prose(1), "Chapter 2", *prose(2)]
    files = scrivener(*draft) | scrivener(*draft, folder="Loft-bak.scriv")
    story = analyse(files | {"Loft.docx": word(*export), "Loft.txt": "\n\n".join(export)})
    assert story.path.parent.name == "Loft.scriv"


@pytest.mark.parametrize("path", ["Loft.scriv", "Loft.scriv/Loft.scrivx", "Loft.scriv/Files/Data/A-11/content.rtf"])
def test_any_part_of_a_project_names_it(write, path):
    write(scrivener(("Up", prose(1)), ("Down", ["TODO: fall"])))
    assert [each.chapter for each in storylint.check(path, select=["leftover-note"])] == [2]


PEOPLE = ("CHARACTER", ["# Pim\n@tag: Pim | Pim Tarrow\n\n# Ada\n@tag: Ada\n"])


@pytest.mark.parametrize(("version", "header"), [("1.5", 1), ("1.6", 3)])
def test_novelwriter(analyse, lint, version, header):
    novel = [
        "#! The Loft\n>> by A. Writer <<\n",
        "# Part One\n",
        f"## Up\n\n@pov: Pim\n@mention: Ada, Hoist\n% Synopsis: he climbs\n\n{text(1)}",
        "### Hoist\n@char: Adda\nIt [b]swung[/b].[footnote:f1] [add fight scene]\n%Footnote.f1: Wood.\n"
        f"\n##! Interlude\n{text(2)}",
        f"!## Cut\n{text(8)}",
        f"## Down\n% storylint: ignore[leftover-note]\nTODO: fall\n\n{text(3)}",
    ]
    files = novelwriter(("NOVEL", novel), PEOPLE, ("ARCHIVE", [f"## Old\n{text(9)}"]), version=version)
    story = analyse(files)
    assert outline(story) == [(1, "Up", 2), (None, "Interlude", 1), (2, "Down", 1)]
    assert story.chapters[0].paragraphs[-1].text == "It swung. [add fight scene]"
    assert [
        (each.name, list(story.continuity.timelines[each].present)) for each in story.continuity.cast.members[:2]
    ] == [
        ("Pim Tarrow", [1]),
        ("Ada", []),
    ]
    findings = lint(files, "leftover-note", "unknown-entity", "unused-suppression")
    assert [(each.rule, each.span.path.stem, each.line - header, each.column, each.where) for each in findings] == [
        ("unknown-entity", "d03", 2, 8, None),
        ("leftover-note", "d03", 3, 31, None),
    ]


def test_each_novel_folder_is_a_story_unless_it_repeats_another(write):
    first, second = ("NOVEL", [f"## Up\n{text(1)}"]), ("NOVEL", [f"## Away\n{text(2)}"])
    report = storylint.check(write(novelwriter(first, second, first)), select=["repeated-passage"])
    assert [each.path for each in (*report.stories, *report.unchecked)] == ["Book 0", "Book 1", "Book 2"]


def test_a_document_that_holds_the_book_again_is_left_out(write):
    chapters = [f"## Chapter {n}\n{text(n)}" for n in (1, 2, 3)]
    report = storylint.check(
        write(novelwriter(("NOVEL", [*chapters, "".join(chapters)]))), select=["duplicate-chapter"]
    )
    assert ([each.path for each in report.unchecked], report.findings) == (["content/d03.nwd"], [])


def test_a_document_whose_file_is_lost(lint):
    files = novelwriter(("NOVEL", [f"## Up\n{text(1)}", f"## Down\n{text(2)}"]))
    del files["content/d01.nwd"]
    assert [(each.path, each.line) for each in lint(files, "chapter-gap")] == [("nwProject.nwx", 3)]


MANUSKRIPT = {
    "MANUSKRIPT": "1",
    "characters/0-Pim.txt": "Name:                Pim\nID:                  0\n",
    "outline/0-Loft/folder.txt": sheet("Loft"),
    "outline/0-Loft/2-Chapter_1/folder.txt": sheet("Chapter 1"),
    "outline/0-Loft/2-Chapter_1/0-Stairs.md": sheet("Stairs", *prose(1)),
    "outline/0-Loft/2-Chapter_1/1-Hoist.md": sheet("Hoist", "It rained.", "TODO: name the hoist"),
    "outline/0-Loft/10-Chapter_2.md": sheet("Chapter 2", *prose(2)),
    "outline/1-Cuts/folder.txt": sheet("Cuts", compile=0),
    "outline/1-Cuts/0-Fall.md": sheet("Fall", "TODO: cut"),
}


@pytest.mark.parametrize(
    ("files", "line", "where"),
    [
        ({"Loft.msk": "1"} | {f"Loft/{name}": text for name, text in MANUSKRIPT.items()}, 9, None),
        ({"Loft.msk": zipped(MANUSKRIPT)}, 2, "chapter 1, `Hoist`, paragraph 2, find: TODO: name the hoist"),
    ],
)
def test_manuskript(analyse, lint, files, line, where):
    story = analyse(files)
    assert outline(story) == [(1, None, 2), (2, None, 1)]
    assert [each.name for each in story.continuity.cast.members] == ["Pim"]
    assert [(each.line, each.where) for each in lint(files, "leftover-note")] == [(line, where)]


def test_character_sheets_lie_beside_a_manuskript_project(lint):
    files = {"Loft.msk": "1", "characters/pim.md": "# Pim\n\nDies: chapter 1\n"}
    files |= {f"Loft/{name}": text for name, text in MANUSKRIPT.items()}
    files["Loft/outline/0-Loft/10-Chapter_2.md"] = sheet("Chapter 2", "“Mind the rope,” said Pim.")
    assert [each.chapter for each in lint(files, "dead-character-speaks")] == [2]


@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
@pytest.mark.parametrize(
    "files",
    [
        novelwriter(("NOVEL", ["## Stairs\n\nUp.\n"])),
        novelwriter(("NOVEL", ["## Stairs\n\nUp.\n"]), version="1.6"),
        {"MANUSKRIPT": "1", "outline/0-a.md": sheet("Stairs", "Up.")},
    ],
)
def test_a_header_is_no_prose_with_any_line_end(analyse, files, line_end):
    [chapter] = analyse({name: text.replace("\n", line_end).encode() for name, text in files.items()}).chapters
    assert (chapter.title, [each.text for each in chapter.paragraphs]) == ("Stairs", ["Up."])


def test_a_scene_that_was_overwritten_by_its_twin(lint):
    files = {"MANUSKRIPT": "1"} | {f"outline/{n}-Hoist.md": sheet("Hoist", *prose(1)) for n in (0, 1)}
    [finding] = lint(files, "repeated-passage")
    assert [(each.path, each.line) for each in (finding, *finding.related)] == [
        ("outline/1-Hoist.md", 7),
        ("outline/0-Hoist.md", 7),
    ]


def test_a_slip_in_a_later_scene_is_quoted_from_its_own_file(lint):
    files = scrivener(
        ("Up", [("Stairs", ["It rained."]), ("Hoist", [*prose(1), "“Mind the rope, she said.", "He did."])])
    )
    [finding] = lint(files, "unbalanced-quote")
    assert (finding.line, finding.message.partition(": ")[2]) == (9, "`“Mind the rope, she said.`")


GARBLED = [*prose(1), "She wouldnâ€™t climb."]


@pytest.mark.parametrize(
    "files",
    [
        scrivener(("Up", [("Stairs", prose(2)), ("Hoist", GARBLED)])),
        novelwriter(("NOVEL", [f"## Up\n{text(2)}", "### Hoist\n" + "\n\n".join(GARBLED)])),
        {"MANUSKRIPT": "1", "outline/0-Up/0-A.md": sheet("A", *prose(2)), "outline/0-Up/1-B.md": sheet("B", *GARBLED)},
    ],
    ids=["scrivener", "novelwriter", "manuskript"],
)
def test_every_command_works_and_none_writes_to_the_project(write, cli, files):
    folder = write(files)
    assert "garbled-text" in cli("check", "--fix").stdout
    assert [cli(*command).exit_code for command in (["track"], ["track"], ["analyze", "--format", "html"])] == [0] * 3
    [story] = json.loads(cli("analyze", "--format", "json").stdout)["stories"]
    assert len({scene["path"] for scene in story["chapters"][0]["scenes"]}) == 2
    assert {name: (folder / name).read_text(encoding="utf-8") for name in files} == files
    assert (folder / "emotional-arc").is_dir()
