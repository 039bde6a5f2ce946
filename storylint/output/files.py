"""What `--show-files` prints: each story, its chapters in order, and what was skipped and why."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from storylint.analysis.manuscript import ManuscriptAnalysis
from storylint.engine.run import Run
from storylint.model.finding import shown_path
from storylint.model.manuscript import Skipped
from storylint.model.wording import counted
from storylint.output.safe import printable
from storylint.source.joined import Joined
from storylint.source.problem import UnreadableError


def file_lines(run: Run) -> Iterator[str]:
    return map(printable, _lines(run))


def _lines(run: Run) -> Iterator[str]:
    yield from _skipped(run.discovery.skipped, "")
    for found, story in run.stories():
        if not isinstance(story, ManuscriptAnalysis):
            yield f"scenario {shown_path(story.path)}{_encoding(run, story.path)}"
            yield from (f"  {shown_path(path)}{_encoding(run, path)}" for path in found.files if len(found.files) > 1)
            continue
        yield f"manuscript {shown_path(story.path)} ({counted(len(story.chapters), 'chapter')})"
        for chapter in story.chapters:
            line = f":{chapter.at.line}" if chapter.extent.start else ""
            place = f"{shown_path(chapter.path)}{line}{_encoding(run, chapter.path)}"
            place += f" ({chapter.title})" if chapter.title and isinstance(chapter.source, Joined) else ""
            yield f"  {'-' if chapter.number is None else chapter.number:>4}  {place}"
        yield from _skipped(story.manuscript.skipped, "  ")


def _encoding(run: Run, path: Path) -> str:
    """Named unless it is UTF-8, since any other is a guess."""
    try:
        encoding = run.files.read(path).encoding
    except UnreadableError:
        return " (cannot be read)"
    return "" if encoding == "utf-8" else f" (read as {encoding.upper().replace('CP1252', 'Windows-1252')})"


def _skipped(files: Iterable[Skipped], indent: str) -> Iterator[str]:
    return (f"{indent}skipped {shown_path(path)}: {reason}" for path, reason in files)
