"""Damages the files of a story at random, and says whether storylint bore it."""

import re

from storylint import StorylintError
from storylint.engine.run import Request, Run
from storylint.output.analysis import all_sections, examined, story_data
from storylint.output.safe import json_text
from storylint.output.sarif import sarif_data
from storylint.output.text import TextRenderer

VALUES = [
    *("null", "true", "0", "-1", "1.5", "1e99", "1e999", "NaN", "99999999999", "9" * 5000, '"7"', '"７"', '"²"', '""'),
    *("[]", "{}", "[[]]", "[null]", "[{}]", '{"a": []}', '[1, "x"]', '"x"', '"한"', '"1-999999999"', '"\\ud800"'),
]
PIECES = [
    "\n",
    "\r",
    "\t",
    "\0",
    "---\n",
    "<!--",
    "-->",
    "# ",
    '"',
    ": ",
    "- ",
    "&a ",
    "*a",
    "[[",
    "\u2028",
    "\u1100",
    "🙂",
]
TEXT_SUFFIXES = (".yaml", ".json", ".md", ".txt", ".fountain", ".ink", ".twee")
VALUE = re.compile(r'(?<=: )(?:"[^"\n]*"|\[[^\[\]\n]*\]|\{[^{}\n]*\}|[^\s,\[\]{}"]+)')
WORD = re.compile(r"\w+")


def mutate(text, random):
    lines = text.splitlines(keepends=True) or [""]
    line, offset, kind = random.randrange(len(lines)), random.randint(0, len(text)), random.random()
    if kind < 0.45 and (values := list(VALUE.finditer(text))):
        value = random.choice(values)
        return text[: value.start()] + random.choice(VALUES) + text[value.end() :]
    if kind < 0.65 and (words := list(WORD.finditer(text))):
        word = random.choice(words)
        return text[: word.start()] + random.choice(words)[0] + text[word.end() :]
    if kind < 0.8:
        return "".join(lines[:line] + lines[line + random.choice((1, 1, 2, 6)) :])
    if kind < 0.88:
        return "".join([*lines[:line], random.choice(lines), *lines[line:]])
    if kind < 0.97:
        return text[:offset] + random.choice(PIECES) + text[offset:]
    return text[:offset]


def mutated_buffers(story, random):
    paths = [story] if story.is_file() else sorted(each for each in story.rglob("*.*") if each.suffix in TEXT_SUFFIXES)
    buffers = {}
    for path in random.choices(paths, k=random.randint(1, 4)):
        buffers[path] = mutate(buffers.get(path, path.read_text(encoding="utf-8")), random)
    return buffers


def complaints(story, buffers):
    """Crashes, and spans that are not inside their file."""
    run = Run(Request((story,), buffers=buffers))
    try:
        for analysis, findings in examined(run):
            findings()
            json_text(story_data(run, analysis, findings)).encode()
            for section in all_sections():
                if isinstance(analysis, section.target):
                    list(section.text(analysis, findings))
    except StorylintError:
        return []  # Bad settings, or no story left: both are told in plain words.
    "".join(TextRenderer(notes=True).full(run.report)).encode()
    sarif_data(run.report, run.registry.rules)
    spans = [(each.rule, place.span) for each in run.report for place in (each, *each.related)]
    outside = [f"{rule}: {span}" for rule, span in spans if not 0 <= span.start <= span.end <= len(span.source.text)]
    return [*run.report.failures, *outside]
