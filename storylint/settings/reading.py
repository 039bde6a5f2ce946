"""Reads and validates a settings file."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from pathlib import Path

from storylint.model.errors import SettingsError
from storylint.model.manuscript import Language
from storylint.model.severity import Severity
from storylint.settings.model import Expectation, External, PathIgnore, RuleSettings, Settings
from storylint.source.files import Files, absolute
from storylint.source.problem import Problem, Related, UnreadableError
from storylint.source.shape import check_shape
from storylint.source.spelling import suggestion
from storylint.source.text import Span
from storylint.source.tree import Entry, Mapping, Scalar, is_empty, plain
from storylint.source.yaml import parse_yaml
from storylint.translation.language import language_named
from storylint.translation.message import tr

_LANGUAGES: dict[str, Language] = {"en": "en", "ko": "ko", "한국": "ko", "zh": "zh", "ch": "zh", "中文": "zh"}
_LEVELS = ("off", "on", "false", "true", *Severity)


def read_settings(files: Files, path: Path, on_language: Callable[[str], None]) -> Settings:
    """Raises SettingsError."""
    try:
        document = parse_yaml(files.read(path))
    except UnreadableError as error:
        raise SettingsError([error.problem]) from None
    if is_empty(document.root):
        return Settings(path, document.top)
    if messages := language_named(document.top.text("messages") or ""):
        on_language(messages)
    shaped = check_shape(document.root, "settings")
    top, problems = shaped.top, [*document.problems, *shaped.problems]
    problems += [*_act_problems(top), *_pattern_problems(top)]
    rules = {name: _rule(entry, problems) for name, entry in top.mapping("rules").entries.items()}
    expectations = tuple(_expectations(top, files, path.parent, problems))
    if problems:
        raise SettingsError(problems)
    baseline, ignore, host = top.text("baseline"), top.mapping("ignore"), top.mapping("external")
    return Settings(
        path=path,
        written=top,
        language=_LANGUAGES.get((top.text("language") or "").lower()[:2]),
        draft=top.truth("draft", False),
        estimates=Severity(top.text("estimates") or "note"),
        include=tuple(pattern.text for pattern in top.scalars("include")),
        exclude=tuple(pattern.text for pattern in top.scalars("exclude")),
        ignores=tuple(PathIgnore(pattern, tuple(ignore.scalars(pattern))) for pattern in ignore.entries),
        rules=rules,
        baseline=absolute(path.parent / baseline) if baseline else None,
        external=External(tuple(host.scalars("entries")), tuple(host.scalars("variables")), "external" in top),
        expectations=expectations,
    )


def _rule(entry: Entry, problems: list[Problem]) -> RuleSettings:
    written = entry.value
    block = written.entries if isinstance(written, Mapping) else {}
    options = {name: (key.span, plain(value)) for name, (key, value) in block.items() if name != "severity"}
    level = written.get("severity") if isinstance(written, Mapping) else written
    word = level.text.lower() if isinstance(level, Scalar) else None
    if level is not None and word not in _LEVELS and (block or isinstance(plain(level), str)):
        message = tr("`{key}` must be `off`, `note`, `warning` or `error`", key=entry.key.text)
        problems.append(_problem(message, level.span.first_line(), suggestion(word or "", _LEVELS)))
    severity = next((severity for severity in Severity if severity == word), None)
    return RuleSettings(entry.key.span, word not in ("off", "false"), severity, options)


def _expectations(top: Mapping, files: Files, folder: Path, problems: list[Problem]) -> Iterator[Expectation]:
    for each in top.mappings("expect"):
        never, possible, named = each.scalar("never"), each.scalar("possible"), each.scalar("story")
        story = absolute(folder / named.text) if named else None
        if named and story and not files.exists(story):
            beside = (other.name for other in files.listing(story.parent).files)
            problems.append(
                _problem(
                    tr("there is no story `{named}`", named=named.text), named.span, suggestion(story.name, beside)
                )
            )
        if (condition := never or possible) and not (never and possible):
            yield Expectation(condition, possible is not None, each.text("name"), story, named.span if named else None)
        elif condition or not any(each.span.start <= known.at.start < each.span.end for known in problems):
            message = tr("an expectation needs a condition under either `never` or `possible`")
            problems.append(_problem(message, each.span.first_line(), None))


def _act_problems(top: Mapping) -> Iterator[Problem]:
    stretches = []
    for act in top.mappings("acts"):
        for key in ("chapters", "tension"):
            numbers = [scalar.number for scalar in act.scalars(key) if scalar.number is not None]
            if not numbers:
                continue
            at = act.entries[key].value.span.first_line()
            if numbers[0] > numbers[-1]:
                yield _problem(
                    tr("`{key}` runs backwards, from {first} to {last}", key=key, first=numbers[0], last=numbers[-1]),
                    at,
                    tr("put the lower first"),
                )
            elif key == "chapters":
                stretches.append((numbers[0], numbers[-1], at))
    for (_, last, earlier), (first, _, at) in pairwise(sorted(stretches, key=lambda stretch: stretch[:2])):
        if first <= last:
            message = tr("chapter {first} is in two acts", first=first)
            yield Problem("schema-violation", message, at, related=(Related(earlier, tr("the other act")),))


def _pattern_problems(top: Mapping) -> Iterator[Problem]:
    for pattern in (
        *top.scalars("include"),
        *top.scalars("exclude"),
        *(e.key for e in top.mapping("ignore").entries.values()),
    ):
        from pathspec import GitIgnoreSpec

        try:
            GitIgnoreSpec.from_lines([pattern.text])
        except Exception:  # pathspec lets the errors of `re` through beside its own.
            yield _problem(
                tr("`{pattern}` is not a pattern of paths", pattern=pattern.text),
                pattern.span,
                tr("write it as in .gitignore"),
            )


def _problem(message: str, at: Span, help: str | None) -> Problem:
    return Problem("schema-violation", message, at, help)
