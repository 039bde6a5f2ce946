"""Writes Standard Ebooks repositories as Markdown chapters: `python -m benchmarks.ebooks OUT REPOSITORY...`.

With `--undo-fixes`, the slips that their proofreaders mended are put back, and listed in `OUT/fixes.tsv`.
"""

import argparse
import re
import subprocess
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

from rapidfuzz.distance import OSA, Prefix

_TAG = "{http://www.w3.org/1999/xhtml}"
_TEXT = "src/epub/text"
_MOST_CHANGED_LINES = 40
"""A larger commit is production, not proofreading."""
_ONE_LINE_CHANGED = re.compile(r"^@@.*\n-(.*)\n\+(.*)\n(?![+-])", re.MULTILINE)
_MARK = re.compile("[“”‘’]")
_MARKS_AND_SPACES = re.compile(r"[“”‘’\s\u2060]")


def git(repository: Path, *arguments: str) -> str:
    return subprocess.run(["git", "-C", repository, *arguments], capture_output=True, check=True).stdout.decode(
        errors="replace"
    )


def words_of(element: ElementTree.Element) -> str:
    """Endnote numbers are left out."""
    parts = [re.sub(r"\n\s*", "", element.text or "")]
    for child in element:
        inner = {f"{_TAG}br": "  \n", f"{_TAG}a": ""}.get(child.tag)
        parts += words_of(child) if inner is None else inner, re.sub(r"\n\s*", "", child.tail or "")
    return "".join(parts)


def blocks_of(element: ElementTree.Element, prefix: str = "") -> Iterator[str]:
    for child in element:
        tag = child.tag.removeprefix(_TAG)
        if tag in ("p", "cite"):
            yield "\n".join(prefix + line for line in words_of(child).split("\n"))
        elif tag == "hr":
            yield "* * *"
        elif tag not in ("hgroup", "header"):
            yield from blocks_of(child, "> " if tag == "blockquote" else prefix)


def chapters_of(repository: Path) -> Iterator[str]:
    files = [
        name
        for name in git(repository, "ls-tree", "--name-only", "HEAD", f"{_TEXT}/").split()
        if re.search("/(?:chapter|part)-", name)
    ]
    files = [name for name in files if "/chapter-" in name] or files
    for number, name in enumerate(sorted(files, key=lambda each: [*map(int, re.findall(r"\d+", each))]), 1):
        blocks = blocks_of(ElementTree.fromstring(git(repository, "show", f"HEAD:{name}")))
        yield "\n\n".join([f"# Chapter {number}", *blocks]) + "\n"


def fixes_of(repository: Path) -> Iterator[tuple[str, str, str]]:
    """The kind of each fix in the history, with its paragraph before and after."""
    for commit in git(repository, "log", "-p", "-U0", "--format=%x00%s", "--", _TEXT).split("\0"):
        # An editorial commit modernises what the author wrote.
        if commit.count("\n+") <= _MOST_CHANGED_LINES and not commit.startswith("[Editorial]"):
            for pair in _ONE_LINE_CHANGED.findall(commit):
                faulty, mended = (re.sub(r"<[^>]+>", "", line).strip() for line in pair)
                yield from [(kind, faulty, mended)] if (kind := kind_of(faulty, mended)) else ()


def kind_of(faulty: str, mended: str) -> str | None:
    """A quotation fix changes one mark that is no apostrophe; a name fix, one letter of a name within a sentence."""
    if _MARKS_AND_SPACES.sub("", faulty) == _MARKS_AND_SPACES.sub("", mended):
        before, after = (Counter(_MARK.findall(line)) for line in (faulty, mended))
        changed = (before - after, after - before)
        is_apostrophe = set(changed[0]) <= {"‘", "’"} and set(changed[1]) <= {"’"} and _ends(faulty) == _ends(mended)
        return "quote" if max(each.total() for each in changed) == 1 and not is_apostrophe else None
    words = [re.findall(r"\w+", line) for line in (faulty, mended)]
    swaps = [pair for pair in zip(*words, strict=False) if pair[0] != pair[1]]
    if len(swaps) == 1 and all(map(str.istitle, swaps[0])) and OSA.distance(*swaps[0]) == 1:
        return "name" if re.search(rf"(?:[a-z,]|Mrs?\.)\s{swaps[0][1]}\b", mended) else None
    return None


def _ends(line: str) -> int:
    """How many of its single marks cannot be apostrophes."""
    return len(re.findall(r"[.,;!?—…”]\s?’(?![a-zA-Z])", line))


def undo_fixes(repository: Path, chapters: list[str]) -> Iterator[tuple[int, int, str, str, str]]:
    """Changes `chapters`. Gives the chapter, line, kind, faulty words and mended words of each."""
    fixes = list(fixes_of(repository))
    for kind, faulty, mended in fixes:
        if (kind, mended, faulty) in fixes:
            continue  # It was changed and changed back.
        holders = [index for index, text in enumerate(chapters) if f"\n{mended}\n" in text]
        if len(holders) == 1:
            before, _, after = chapters[holders[0]].partition(f"\n{mended}\n")
            chapters[holders[0]] = f"{before}\n{faulty}\n{after}"
            near = slice(max(0, (at := Prefix.similarity(faulty, mended)) - 30), at + 20)
            yield holders[0] + 1, before.count("\n") + 2, kind, faulty[near], mended[near]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("out", type=Path)
    parser.add_argument("repositories", nargs="+", type=Path)
    parser.add_argument("--undo-fixes", action="store_true")
    arguments = parser.parse_args()
    rows = ["file\tline\tkind\tfaulty\tcorrected"]
    for repository in arguments.repositories:
        chapters = list(chapters_of(repository))
        for number, *fix in undo_fixes(repository, chapters) if arguments.undo_fixes else ():
            rows.append("\t".join([f"{repository.name}/chapter_{number}.md", *map(str, fix)]))
        (folder := arguments.out / repository.name).mkdir(parents=True, exist_ok=True)
        for number, text in enumerate(chapters, 1):
            (folder / f"chapter_{number}.md").write_text(text, encoding="utf-8")
    if arguments.undo_fixes:
        (arguments.out / "fixes.tsv").write_text("\n".join(rows) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
