"""The shortcut is held against the whole read: it must give the very same, or nothing."""

from collections import Counter
from pathlib import Path
from random import Random

import pytest

from storylint.engine.discovery import Discovery, Found
from storylint.engine.run import Request, Run
from storylint.formats.kleene.editor.relocation import relocated
from storylint.formats.kleene.editor.splice import Splicer
from storylint.formats.kleene.format import FORMAT
from storylint.formats.kleene.reader.file import read_scenario
from storylint.settings.load import SettingsFinder
from storylint.source.files import Files
from storylint.source.text import Source
from tests.lsp.stories import corridor

PATH = Path("/nowhere/s.yaml")
STORY = corridor(10)
ROUNDS = 20
MARKS = "q방🚢:-\"'[]{},#|>*&? \t\n\u2028\x00"
WORDS = [*MARKS, "  ", ": ", "&a ", "*a", "---\n", " # storylint: ignore[broken-link]"]
LINES = [
    "  # storylint: ignore[dead-end]\n  extra:\n    narrative: More.\n",
    "  room_3:\n    narrative: Again.\n",
    "    narrative: Twice.\n",
    "    narrative: '# storylint: ignore-file[broken-link]'\n",
    "    consequence: [{type: gain_item, item: lamp}]\n",
    "    blocked_next_node: cellar\n",
    "          next: room_1\n",
    "          precondition: {type: flag_set, flag: lamp_lit}\n",
    "          cell: [1]\n",
    "# StoryLint: ignore-file[flag-never-set]\n",
    "endings:\n",
]


def slip(text, random):
    at, lines = random.randrange(len(text)), text.splitlines(keepends=True)
    line, kind = random.randrange(len(lines)), random.randrange(7)
    if kind < 3:
        return text[:at] + ("", "q", random.choice(WORDS))[kind] + text[at + (kind == 0) :]
    moved = random.choice(("  " + lines[line], lines[line].removeprefix("  "), lines[line].removeprefix(" ")))
    lines[line] = ("", moved, lines[line] * 2, random.choice(LINES) + lines[line])[kind - 3]
    return "".join(lines)


def whole(text):
    return read_scenario(Files({PATH: text}), PATH)


def spliced(before, after):
    splicer = Splicer()
    splicer.build_on(whole(before))
    return splicer.read(Source(PATH, after))


def model(file):
    """A span is printed with its offsets, so all that is left to see is the text that they count in."""
    texts = set()
    relocated(file, lambda span: texts.add(span.source.text))
    return texts, repr(file.scenario), repr(file.directives), Counter(map(repr, file.problems))


def findings(file):
    run = Run(Request((PATH,)))
    run.discovery = Discovery(
        [Found(PATH, SettingsFinder(Files()).for_folder(PATH.parent), lambda: file, format=FORMAT)], []
    )
    [found] = [run.lint(*each, quick=True) for each in run.stories()]
    assert run.report.failures == []
    return found


@pytest.mark.parametrize("seed", range(3))
def test_the_shortcut_gives_what_the_whole_read_does(seed):
    random, taken = Random(seed), Counter()
    for _ in range(ROUNDS):
        before = STORY.replace("\n", "\r\n") if seed == 2 else STORY
        for _ in range(random.randrange(3)):
            before = changed if whole(changed := slip(before, random)).scenario else before
        after = before
        for _ in range(random.choice((1, 1, 2))):
            after = slip(after, random)
        before, after = (after, before) if random.random() < 0.2 else (before, after)
        if (short := spliced(before, after)) is not None:
            expected = whole(after)
            assert model(short) == model(expected), (before, after)
            assert repr(findings(short)) == repr(findings(expected)), (before, after)
            taken[bool(short.scenario)] += 1
    assert taken[True] > ROUNDS / 4
    assert taken[False]


@pytest.mark.parametrize(
    ("old", "new", "rules"),
    [
        ("next_node: room_6", "next_node: rooom_6", {"broken-link"}),
        ("flag_set, flag: lever_4", "flag_set, flag: levr_4", {"flag-never-set"}),
        ("Room 5.", "Room 5.\n    narrative: Again.", {"duplicate-key"}),
        ("id: on_5", "id: on_5\n          consequence: 3", {"schema-violation"}),
        ("id: on_5", 'id: "on_5', {"syntax-error"}),
        ("  room_5:", "  attic:\n    narrative: Dust.\n  room_5:", {"dead-end"}),
        ("type: death", "type: [death", {"syntax-error"}),
    ],
)
def test_a_slip_made_or_mended_takes_the_shortcut(old, new, rules):
    slipped = STORY.replace(old, new)
    assert {each.rule for each in findings(spliced(STORY, slipped)) if each.severity == "error"} == rules
    if whole(slipped).scenario and "attic" not in new:
        assert repr(findings(spliced(slipped, STORY))) == repr(findings(whole(STORY)))


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (STORY, STORY.replace("  room_5:", "  room_55:")),
        (STORY, STORY.replace("  room_5:", "  room_4:")),
        (STORY, STORY.replace("  room_5:", "  room_5: &like")),
        (STORY, STORY.replace("Room", "Hall")),
        (TYPED := "nodes:\n" + "".join(f"  n{n}: {{content: A, next: n0}}\n" for n in range(9)), TYPED + "# More.\n"),
    ],
    ids=["a changed id", "an id twice", "an anchor", "most of the text", "another dialect"],
)
def test_what_cannot_be_sure_is_left_to_the_whole_read(before, after):
    assert spliced(before, after) is None
