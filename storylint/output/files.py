"""What `--show-files` prints: each story, its chapters in order, and what was skipped and why."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from storylint.analysis.manuscript import ManuscriptAnalysis
from storylint.engine.run import Run
from storylint.model.skipped import Skipped
from storylint.output.safe import printable
from storylint.source.files import shown_path
from storylint.source.joined import Joined
from storylint.source.problem import UnreadableError
from storylint.translation.language import translated
from storylint.translation.message import joined, term, tr, trn
from storylint.translation.phrases import aside


def file_lines(run: Run) -> Iterator[str]:
    return map(printable, _lines(run))


def _lines(run: Run) -> Iterator[str]:
    yield from _skipped(run.discovery.skipped, "")
    for found, story in run.stories():
        if not isinstance(story, ManuscriptAnalysis):
            yield joined(" ", (term("story", "scenario"), _file(run, story.path)))
            yield from (f"  {_file(run, path)}" for path in found.files if len(found.files) > 1)
            continue
        yield trn(
            "manuscript {path} ({count:,} chapter)",
            "manuscript {path} ({count:,} chapters)",
            len(story.chapters),
            path=shown_path(story.path),
        )
        for chapter in story.chapters:
            place = _file(run, chapter.path, f":{chapter.at.line}" if chapter.extent.start else "")
            place += f" ({chapter.title})" if chapter.title and isinstance(chapter.source, Joined) else ""
            yield f"  {'-' if chapter.number is None else chapter.number:>4}  {place}"
        yield from _skipped(story.manuscript.skipped, "  ")


def _file(run: Run, path: Path, line: str = "") -> str:
    return translated(aside(f"{shown_path(path)}{line}", _encoding(run, path)))


def _encoding(run: Run, path: Path) -> str:
    """Named unless it is UTF-8, since any other is a guess."""
    try:
        encoding = run.files.read(path).encoding.upper().replace("CP1252", "Windows-1252")
    except UnreadableError:
        return tr("cannot be read")
    return "" if encoding == "UTF-8" else tr("read as {encoding}", encoding=encoding)


def _skipped(files: Iterable[Skipped], indent: str) -> Iterator[str]:
    return (
        indent + translated(tr("skipped {path}: {reason}", path=shown_path(path), reason=reason))
        for path, reason in files
    )
