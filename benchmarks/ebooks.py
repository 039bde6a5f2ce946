"""Writes Standard Ebooks repositories as Markdown chapters: `python -m benchmarks.ebooks OUT REPOSITORY...`."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

_TAG = "{http://www.w3.org/1999/xhtml}"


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


def write_book(repository: Path, folder: Path) -> None:
    files = repository.glob("src/epub/text/chapter-*.xhtml")
    folder.mkdir(parents=True, exist_ok=True)
    for number, file in enumerate(sorted(files, key=lambda each: [*map(int, re.findall(r"\d+", each.name))]), 1):
        blocks = [f"# Chapter {number}", *blocks_of(ElementTree.parse(file).getroot())]
        (folder / f"chapter_{number}.md").write_text("\n\n".join(blocks) + "\n", encoding="utf-8")


if __name__ == "__main__":
    for name in sys.argv[2:]:
        write_book(Path(name), Path(sys.argv[1], Path(name).name))
