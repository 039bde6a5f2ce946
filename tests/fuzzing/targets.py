"""What tools/fuzz_readers.py drives: each reader, with its lowering but without the prover. A fault raises."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from storylint.branching.inquiry.binding import Binder
from storylint.branching.inquiry.language import ConditionError, parse
from storylint.branching.inquiry.probing import Probing
from storylint.engine.formats import load_formats
from storylint.engine.run import Request, Run
from storylint.formats.base import Candidates, ReadContext, StoryFiles
from storylint.manuscript.applications.find import indexes_in
from storylint.manuscript.applications.stories import Applications
from storylint.manuscript.naming.names import Name
from storylint.manuscript.reader import read_manuscript
from storylint.manuscript.text.contents import ChapterFile, Contents
from storylint.model.errors import StorylintError
from storylint.program.invariants import violations
from storylint.settings.model import Settings
from storylint.source.files import Files
from storylint.source.memo import Memo
from tests.fuzzing import seeds
from tests.inquiry.shops import SHOPS
from tests.novelists.documents import zipped

_FILE = re.compile(rb"\f((?:[\w[][]\w.-]{0,40}/){0,6}\.?[\w[][]\w.-]{0,40})\n([^\f]*)")


class Target(NamedTuple):
    seeds: Callable[[], Iterable[bytes]]
    read: Callable[[Path, bytes], None]
    """Takes an empty folder and an input."""


def unpack(folder, data):
    """An input holds files, each after a form feed and its name. What lies in `a.docx/` or `a.msk/` is zipped.

    One that begins as a zip does is the archive itself."""
    files = {name.decode(): content for name, content in _FILE.findall(data)}
    if data.startswith(b"PK"):
        files = {"book.msk" if b"outline" in data else "book.docx": data}
    for archive in ("book.docx", "book.msk"):
        if inside := [name for name in files if name.startswith(f"{archive}/")]:
            files[archive] = zipped({name.partition("/")[2]: files.pop(name) for name in inside})
    for name, content in files.items():
        # One name may be both a file's and a folder's.
        with suppress(FileExistsError, IsADirectoryError, NotADirectoryError):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
    return sorted(folder / name for name in files if (folder / name).is_file())


def check_span(span):
    for source, start, end in (span, span.in_file):
        assert 0 <= start <= end <= len(source.text), f"{start}..{end} is outside {source}"
    assert min(span.position) >= 1


def check_problems(story):
    for problem in story.problems:
        assert problem.message
        for span in (problem.at, *(each.at for each in problem.related), *(at for at, _ in problem.replacements)):
            check_span(span)


def branching(name):
    def read(folder, data):
        format, files = load_formats().by_name[name], Files()
        paths = tuple(path for path in unpack(folder, data) if path.suffix in format.suffixes)
        for found in format.find(Candidates(files, paths, frozenset(), lambda _: iter([(folder, paths)]))):
            if isinstance(found, StoryFiles):
                story = format.read(found, ReadContext(files, Settings(draft=len(data) % 8 == 0), Memo(), lambda: None))
                check_problems(story)
                if story.program:
                    assert not (faults := list(violations(story.program))), faults
                for mentions in format.symbols(story).mentions.values():
                    for span in mentions:
                        check_span(span)

    return read


def check_manuscript(contents, files):
    story = read_manuscript(contents, files, Memo(), Settings())
    check_problems(story)
    for chapter in story.chapters:
        check_span(chapter.extent)
        assert chapter.scenes is not None


@cache
def word_package():
    return seeds.packed(seeds.word_package())


def read_word(folder, data):
    """The parts that only tie a document together are supplied, since without one the file is refused at once."""
    unpack(folder, data if data.startswith(b"PK") else word_package() + b"\f" + data)
    book = folder / "book.docx"
    check_manuscript(Contents(book, folder, (ChapterFile(book, Name(), is_book=True),)), Files())


def read_project(folder, data):
    unpack(folder, data)
    files = Files()
    for contents in Applications(indexes_in(folder, files), files).stories:
        check_manuscript(contents, files)


@cache
def shop_glossaries(folder):
    unpack(folder, seeds.packed(SHOPS))
    return [story.glossary for _, story in Run(Request((folder,))).stories()]


def read_condition(folder, data):
    text = data.decode(errors="surrogateescape")
    for glossary in shop_glossaries(folder):
        try:
            Binder(glossary, Probing(glossary.program)).condition(parse(text))
        except ConditionError as error:
            assert 0 <= error.start <= error.end <= len(text), error


def read_any(folder, data):
    unpack(folder, data)
    with suppress(StorylintError):
        run = Run(Request((folder,)))
        for _, analysis in run.stories():
            assert all(chapter.scenes is not None for chapter in getattr(analysis, "chapters", ()))
        assert not run.report.failures, run.report.failures


TARGETS = {
    "ink": Target(seeds.ink, branching("ink")),
    "twine": Target(seeds.twine_files, branching("twine")),
    "harlowe": Target(lambda: seeds.markup("Harlowe"), branching("twine")),
    "sugarcube": Target(lambda: seeds.markup("SugarCube"), branching("twine")),
    "conditions": Target(seeds.conditions, read_condition),
    "word": Target(seeds.word, read_word),
    "scrivener": Target(seeds.scrivener, read_project),
    "novelwriter": Target(seeds.novelwriter, read_project),
    "manuskript": Target(seeds.manuskript, read_project),
    "samples": Target(seeds.samples, read_any),
}
