"""The interpreter against the transcripts of ink-proof, a conformance suite for ink engines."""

import json

from storylint.program.interpreter import Interpreter
from tests.ink.playing import play, program_of


def transcript(folder):
    indexes = [int(number) - 1 for number in (folder / "input.txt").read_text().split()]
    turns = list(play(Interpreter(program_of(folder / "story.ink")), indexes))
    lines = []
    for turn in turns:
        lines += [turn.text, f"# tags: {', '.join(turn.tags)}" if turn.tags else ""]
        lines += [f"{number}: {text}" for number, text in enumerate(turn.choices, 1)]
        lines += ["?>"] if turn.choices else ["RUNTIME ERROR"] if turn.error else []
    return "".join(" ".join(lines).split())


def expected(folder):
    said, error, _ = (folder / "transcript.txt").read_text(encoding="utf-8").partition("RUNTIME ERROR")
    return "".join((said + error).split())


def test_stories_play_as_their_transcripts_say(corpus):
    folders = sorted((corpus / "ink-proof" / "ink").iterdir())
    differing = {folder.name for folder in folders if transcript(folder) != expected(folder)}
    drawing = {
        folder.name
        for folder in folders
        if json.loads((folder / "metadata.json").read_text()).get("hide") == "Uses randomness"
    }
    assert len(folders) == 135
    assert differing - drawing == set()
