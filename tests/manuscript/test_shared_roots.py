"""Several stories under one folder, and the state that is about one of them."""

import os

import pytest

from storylint.engine.run import Request, Run

PROSE = "她到了渡口，船已经走了。\n\n“回来。”他说。\n"


def project(episodes=2):
    files = {".webnovel/state.json": "{}"}
    files |= {f".webnovel/summaries/ch000{number}.md": f"第{number}天，她还在等船。" for number in (1, 2, 3)}
    files |= {f"novel/第{number}章.md": PROSE for number in (1, 2, 3)}
    return files | {f"drama/第{number}集.md": PROSE for number in range(1, episodes + 1)}


def manuscripts(*paths):
    return {
        os.path.relpath(found.path): found.read()
        for found in Run(Request(paths) if paths else Request()).discovery.stories
    }


@pytest.mark.parametrize("episodes", [2, 5])
def test_state_is_held_against_the_novel_and_not_its_adaptation(lint, episodes):
    assert lint(project(episodes), "record-without-chapter", "missing-summary") == []
    assert {path: len(story.ledger.summaries) for path, story in manuscripts().items()} == {".": 3, "drama": 0}


def test_an_adaptation_named_alone_has_no_state_either(write):
    folder = write(project())
    assert [story.ledger.summaries for story in manuscripts(folder / "drama").values()] == [()]


@pytest.mark.parametrize(
    ("files", "roots"),
    [
        ({"tale/chapters/第1章.md": PROSE}, {"tale": "tale"}),
        ({"book.md": f"# 第1章\n\n{PROSE}\n# 第2章\n\n{PROSE}"}, {"book.md": "."}),
        ({f"{name}-00{n}.md": PROSE for name in ("quay", "isle") for n in (1, 2)}, {"quay": ".", "isle": "."}),
        (project(), {".": ".", "drama": "drama"}),
    ],
    ids=["chapters", "book", "series", "adaptation"],
)
def test_the_root_is_where_a_story_keeps_its_state(write, files, roots):
    write(files)
    assert {path: os.path.relpath(story.root) for path, story in manuscripts().items()} == roots


def test_each_story_is_tracked_at_its_root(write, cli):
    folder = write(project())
    assert cli("track").exit_code == 0
    assert sorted(path.parent for path in folder.rglob("emotional-arc")) == [folder, folder / "drama"]
