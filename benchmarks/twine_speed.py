"""Processor time to check and prove Twine stories of 300 passages, and to refuse files that are too large."""

import os
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from tests.twine.stories import page, twee

PASSAGES = 300
_PROSE = "The corridor bends, and the lamps burn lower. " * 12


class Syntax(NamedTuple):
    assign: str
    branch: str
    at_least: str
    first: str
    footer: str
    add: str
    has: str
    empty: str


FORMATS = {
    "Harlowe": Syntax(
        "(set: ${} to {})", "(if: {})[{}]", ">=", "Setup [startup]", "Purse [footer]",
        '(set: $bag to it + (a: "{}"))', '$bag contains "{}"', "(a:)",
    ),
    "SugarCube": Syntax(
        "<<set ${} to {}>>", "<<if {}>>{}<</if>>", "gte", "StoryInit", "PassageFooter",
        '<<run $bag.push("{}")>>', '$bag.includes("{}")', "[]",
    ),
}  # fmt: skip
_KEYS = [f"key{number}" for number in range(20)]


def _frame(syntax):
    values = {"gold": 0, "health": 10, "bag": syntax.empty, **dict.fromkeys(_KEYS, "false")}
    return {
        syntax.first: "".join(syntax.assign.format(*each) for each in values.items()),
        syntax.footer: syntax.branch.format(f"$gold {syntax.at_least} 1", "You have $gold coins."),
        "Start": "[[Room 0]]",
    }


def corridor(syntax, rooms=PASSAGES):
    """It only leads forward, past keys and a counter."""
    chance, passages = random.Random(1), _frame(syntax)
    for room in range(rooms):
        onward = [f"[[Room {min(room + step, rooms - 1)}]]" for step in (1, 2, chance.randint(3, 9))]
        effect = (chance.choice(_KEYS), "true") if room % 4 else ("gold", "$gold + 1")
        test = f"${chance.choice(_KEYS)}" if room % 3 else f"$gold {syntax.at_least} {room // 12}"
        links = f"{onward[0]} {onward[1]} {syntax.branch.format(test, onward[2])}" if room < rooms - 1 else ""
        passages[f"Room {room}"] = _PROSE + syntax.assign.format(*effect) + links
    return passages


def hub(syntax):
    """Twenty quests lead out of one room and back. Each needs an earlier key, and gold and health rise and fall."""
    chance, passages, length = random.Random(1), _frame(syntax), PASSAGES // len(_KEYS)
    doors = ["[[Quest 0.0]]"]
    for quest, key in enumerate(_KEYS):
        if quest:
            doors.append(syntax.branch.format(f"${chance.choice(_KEYS[:quest])}", f"[[Quest {quest}.0]]"))
        for step in range(length - 1):
            effect = chance.choice([("gold", "$gold + 2"), ("health", "$health - 1"), ("health", "10"), None, None])
            test = chance.choice([f"$gold {syntax.at_least} {quest}", syntax.has.format(f"tool{quest // 2}")])
            shortcut = syntax.branch.format(test, f"[[Quest {quest}.{min(step + 2, length - 1)}]]")
            faint = syntax.branch.format(f"0 {syntax.at_least} $health", "[[Give up]]")
            text = f"{syntax.assign.format(*effect) if effect else ''}[[Quest {quest}.{step + 1}]] {shortcut} {faint}"
            passages[f"Quest {quest}.{step}"] = _PROSE + text + " [[Room 0]]" * (step % 4 == 0)
        reward = syntax.assign.format(key, "true") + syntax.add.format(f"tool{quest}")
        passages[f"Quest {quest}.{length - 1}"] = _PROSE + reward + "[[Room 0]]"
    gate = syntax.branch.format(" and ".join(f"${key}" for key in _KEYS[-5:]), "[[Crown]]")
    return passages | {"Room 0": _PROSE + " ".join(doors) + gate, "Crown": "The end.", "Give up": "Game over."}


def dense(syntax):
    """300 KB of nothing but markup."""
    passages = _frame(syntax)
    for room in range(100):
        pieces = (
            syntax.assign.format(_KEYS[(room + each) % 20], "true")
            + syntax.branch.format(f"${_KEYS[each % 20]}", f"[[Room {(room + each + 1) % 101}]]")
            for each in range(55)
        )
        passages[f"Room {room}"] = "".join(pieces) + f"[[Room {room + 1}]]"
    return passages | {"Room 100": "The end."}


def oversized(syntax):
    yield "25 MB", {"Start": "word " * 5_000_000}
    yield "30,000 passages", {"Start": "[[Room 0]]", **{f"Room {room}": "Dust." for room in range(30_000)}}
    yield "a million links", {"Start": "[[Start]] " * 1_000_000}
    yield "200,000 assignments", {"Start": syntax.assign.format("gold", "$gold + 1") * 200_000}
    yield "nested 5,000 deep", {"Start": "".join(each * 5000 for each in syntax.branch.format("true", "|").split("|"))}


def measure(label, name, text):
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / ".git").mkdir()
        (path := Path(folder) / name).write_text(text)
        command = [sys.executable, "-m", "storylint", "check", "--no-cache", "--format", "concise", path]
        began = sum(os.times()[2:4])
        printed = subprocess.run(command, capture_output=True, text=True, check=False).stdout
        rules = sorted(set(re.findall(r"(?:error|warning)\[([\w-]+)\]", printed)))
        print(f"{label}, {len(text) // 1000} KB: {sum(os.times()[2:4]) - began:.1f} s", *rules, flush=True)


if __name__ == "__main__":
    for format, syntax in FORMATS.items():
        for shape in (corridor, hub, dense):
            measure(f"{format}, {shape.__name__}", "story.twee", twee(format, shape(syntax)))
        for label, passages in oversized(syntax):
            measure(f"{format}, {label}", "story.html", page(format, passages))
