"""webnovel-writer's summaries, one Markdown file to a chapter."""

import hashlib
import re
import unicodedata
from functools import partial
from typing import Literal, TypedDict

from storylint.model.ledger import Appearance, Ledger, Manner, Mark, Origin, Route, Summary, Thread, Unread
from storylint.readers.ledger.record import chapters_in
from storylint.readers.ledger.vocabulary import cast_entry, hook_strength, hook_types
from storylint.readers.project import Project
from storylint.source.problem import UnreadableError
from storylint.source.text import Source, Span
from storylint.source.yaml import parse_yaml

_FRONT_MATTER = re.compile(r"---[ \t]*\r?\n(.*?)^---[ \t]*\r?$", re.DOTALL | re.MULTILINE)
_HEADING = re.compile(r"^#{1,6}[ \t]+([^\r\n]*)", re.MULTILINE)
_BULLET = re.compile(r"^[-*][ \t]+[\[【]([^\]】\r\n]{1,20})[\]】][ \t]*([^\r\n]+)", re.MULTILINE)
_SECTIONS = {
    "plot summary": re.compile(r"剧情|plot|줄거리", re.IGNORECASE),
    "foreshadowing": re.compile(r"伏笔|foreshadow|복선", re.IGNORECASE),
    "continuity point": re.compile(r"承接|continu|연결", re.IGNORECASE),
}
_Field = Literal["chapter", "characters", "hook_type", "hook_strength", "plants", "payoffs"]
_KEYS: tuple[_Field, ...] = ("chapter", "characters", "hook_type", "hook_strength")
_TAGS: dict[str, _Field] = {
    **dict.fromkeys(("埋设", "planted", "plant"), "plants"),
    **dict.fromkeys(("回收", "收束", "paid off", "paid", "resolved"), "payoffs"),
}


class _Scan(TypedDict):
    digest: str
    """Empty for a summary that says nothing."""
    missing: list[str]
    values: dict[_Field, list[list[str | int]]]
    """Each value is its text, start and end."""
    broken_at: int | None


def read_summaries(project: Project, *, plot_only: bool) -> Ledger:
    """`plot_only` is for v6, which writes just the first section."""
    summaries: list[Summary] = []
    appearances: list[Appearance] = []
    unread: list[Unread] = []
    plants: dict[str, Mark] = {}
    payoffs: dict[str, Mark] = {}
    paths = project.files.listing(project.root / ".webnovel/summaries").files
    numbered = [
        (numbers[0], path) for path in paths if path.suffix == ".md" and len(numbers := chapters_in(path.stem)) == 1
    ]
    for chapter, path in sorted(numbered):
        try:
            source = project.files.read(path)
        except UnreadableError as error:
            summaries.append(Summary(chapter, Origin.of(error.problem.at), None))
            unread.append(Unread(Origin.of(error.problem.at), error.problem.message))
            continue
        scan = project.memo.remember("summary", _digest(source.text), partial(_scan, source))
        file = Origin(path, partial(_locate, source))
        values = {
            key: [(str(text), file.inner(start, end)) for text, start, end in found]
            for key, found in scan["values"].items()
        }
        if scan["broken_at"] is not None:
            reason = "the front matter of this summary is not valid YAML"
            unread.append(Unread(file.inner(scan["broken_at"], len(source.text)), reason))
        if scan["digest"]:
            summaries.append(_summary(chapter, file, scan, values, plot_only))
        for written, origin in values.get("characters", ()):
            name, present = cast_entry(written)
            appearances.append(Appearance(name, chapter, origin, Manner.EXTRACTED if present else Manner.MENTIONED))
        for title, origin in values.get("plants", ()):
            plants.setdefault(title, Mark(chapter, origin))
        for title, origin in values.get("payoffs", ()):
            payoffs[title] = Mark(chapter, origin)
    # Bullets are reworded from chapter to chapter, so only a payoff in the very words of its plant makes a thread.
    threads = (
        Thread(title, plant.origin, plant, paid=payoffs[title], closed=True)
        for title, plant in plants.items()
        if title in payoffs
    )
    return Ledger(
        summaries=tuple(summaries), appearances=tuple(appearances), threads=tuple(threads), unread=tuple(unread)
    )


def _summary(
    chapter: int, file: Origin, scan: _Scan, values: dict[_Field, list[tuple[str, Origin]]], plot_only: bool
) -> Summary:
    stated = (Mark(number, at) for text, at in values.get("chapter", ()) for number in chapters_in(text))
    types = ((name, at) for text, at in values.get("hook_type", ()) if (name := hook_types(text)))
    strengths = ((name, at) for text, at in values.get("hook_strength", ()) if (name := hook_strength(text)))
    missing = () if plot_only else tuple(scan["missing"])
    return Summary(chapter, file, scan["digest"], next(stated, None), next(types, None), next(strengths, None), missing)


def _scan(source: Source) -> _Scan:
    text, values, broken_at = source.text, dict[_Field, list[list[str | int]]](), None
    front = _FRONT_MATTER.match(text)
    if front:
        try:
            top = parse_yaml(source, *front.span(1)).top
            values = {key: [[each.text, each.span.start, each.span.end] for each in top.scalars(key)] for key in _KEYS}
        except UnreadableError as error:
            broken_at = error.problem.at.start
    body = text[front.end() :] if front else text
    for bullet in _BULLET.finditer(text):
        if field := _TAGS.get(bullet[1].lower()):
            values.setdefault(field, []).append([unicodedata.normalize("NFC", bullet[2].strip()), *bullet.span(2)])
    _, *parts = _HEADING.split(body)
    sections = list(zip(parts[::2], parts[1::2], strict=True))
    plot = next((part for title, part in sections if _SECTIONS["plot summary"].search(title) and part.strip()), None)
    words = "".join((plot or _HEADING.sub("", body)).split())
    missing = [name for name, pattern in _SECTIONS.items() if not any(pattern.search(title) for title, _ in sections)]
    return {"digest": words and _digest(words), "missing": missing, "values": values, "broken_at": broken_at}


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode("utf-8", "surrogatepass")).hexdigest()[:32]


def _locate(source: Source, route: Route) -> Span:
    start, end = route or (0, len(source.text))
    return source.span(int(start), int(end)).first_line()
