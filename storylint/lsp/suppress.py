"""Comments that hide a finding. One is offered only where it works and leaves the story as it was."""

import contextlib
from collections.abc import Iterator
from functools import lru_cache

from storylint.analysis.base import Analysis
from storylint.analysis.manuscript import ManuscriptAnalysis
from storylint.analysis.scenario import ScenarioAnalysis
from storylint.engine.fixing import apply_edits
from storylint.engine.formats import load_formats
from storylint.engine.suppression import INVALID, UNUSED
from storylint.lsp.notices import NOT_CHECKED
from storylint.manuscript.text.book import is_fountain
from storylint.manuscript.text.front_matter import read_front_matter
from storylint.model.fault import Edit, Fix
from storylint.model.finding import Finding
from storylint.model.manuscript import Chapter
from storylint.model.scenario import Scenario
from storylint.source.directives import markdown_directives, yaml_directives
from storylint.source.problem import UnreadableError
from storylint.source.text import LINE_END, Source, Span
from storylint.source.tree import Value, plain, scalars_in
from storylint.source.yaml import parse_yaml

_TO_BE_MENDED = ("syntax-error", "input-too-large", UNUSED, INVALID, NOT_CHECKED)


def suppressions(finding: Finding, story: Analysis) -> Iterator[Fix]:
    """Settings and state files take no such comments."""
    rule, source = finding.rule, finding.span.source
    line, in_line, in_file = source.line_span(finding.line), f"ignore[{rule}]", f"ignore-file[{rule}]"
    chapters = (
        [each for each in story.chapters if each.source is source] if isinstance(story, ManuscriptAnalysis) else []
    )
    if rule in _TO_BE_MENDED:
        return
    if isinstance(story, ScenarioAnalysis) and source.path == story.path:
        here = None if _is_inside_a_value(line, story.scenario) else _above(line, f"# storylint: {in_line}")
        everywhere = Edit(source.span(0, 0), f"# storylint: {in_file}{_line_end(source)}")
    elif story.format and (form := load_formats().by_name[story.format].comment) and source.path != story.settings.path:
        here = _above(line, form.format(f"storylint: {in_line}"))
        everywhere = _at_the_end(source, form.format(f"storylint: {in_file}"))
    elif chapters:
        here = next((edit for edit in _in_a_chapter(line, in_line, chapters) if _works(edit, line, rule)), None)
        everywhere = _at_the_end(source, _comment(line, in_file))
    else:
        return
    if here:
        yield Fix(f"Ignore {rule} here", (here,))
    yield Fix(f"Ignore {rule} in this file", (everywhere,))


def _is_inside_a_value(line: Span, scenario: Scenario) -> bool:
    """There a comment would become part of the story's text."""
    first = line.end - len(line.text.lstrip())
    return any(each.span.start < line.start and first < each.span.end for each in scalars_in(_around(line, scenario)))


def _around(line: Span, scenario: Scenario) -> Value:
    """The node that holds the line, if it can be parsed alone: an editor asks at every move of the cursor."""
    for node in scenario.nodes.values():
        if node.span.start <= line.end and line.start < node.extent.end:
            with contextlib.suppress(UnreadableError):
                return parse_yaml(line.source, line.source.line_span(node.span.line).start, node.extent.end).root
    return _whole(line.source)


@lru_cache(maxsize=1)
def _whole(source: Source) -> Value:
    return parse_yaml(source).root


def _in_a_chapter(line: Span, words: str, chapters: list[Chapter]) -> Iterator[Edit]:
    source, comment = line.source, _comment(line, words)
    if line.start < read_front_matter(source).end:
        yield _above(line, f"# storylint: {words}")
        yield _after(line, f"# storylint: {words}")
        return
    near = [chapter for chapter in chapters if chapter.extent.start <= line.start <= chapter.extent.end]
    closed = [aside.span for chapter in near for aside in chapter.asides if aside.kind == "comment"]
    boxed = [paragraph.span for chapter in near for paragraph in chapter.paragraphs if paragraph.boxed]
    if any(span.start <= line.end and line.start < span.end for span in boxed):
        return
    # A line of its own would cut a paragraph in two, and Fountain tells its elements by the blank lines before them.
    is_heading = any(chapter.at.line == line.line and chapter.in_heading != (None, None) for chapter in near)
    follows_a_gap = line.line == 1 or not source.line_text(line.line - 1).strip()
    is_in_a_comment = any(span.start < line.start < span.end for span in closed)
    if (is_heading or follows_a_gap) and not is_fountain(line) and not is_in_a_comment:
        yield _above(line, comment)
    if not is_heading and not any(span.start < line.end < span.end for span in closed):
        yield _after(line, comment)


def _works(edit: Edit, line: Span, rule: str) -> bool:
    source = line.source
    edited = Source(source.path, apply_edits(source.text, [edit]))
    before, after = read_front_matter(source), read_front_matter(edited)
    if plain(before.data) != plain(after.data) or len(before.problems) != len(after.problems):
        return False
    covered = line.line + len(edited.line_starts) - len(source.line_starts)
    directives = (*yaml_directives(edited, after.data, after.end), *markdown_directives(edited))
    return any(directive.line == covered and rule in directive.rules for directive in directives)


def _comment(line: Span, words: str) -> str:
    """Fountain prints an HTML comment, unless it is in a note."""
    comment = f"<!-- storylint: {words} -->"
    return f"[[{comment}]]" if is_fountain(line) else comment


def _above(line: Span, comment: str) -> Edit:
    indent = line.text[: len(line.text) - len(line.text.lstrip(" "))]
    return Edit(line.source.span(line.start, line.start), indent + comment + _line_end(line.source))


def _after(line: Span, comment: str) -> Edit:
    end = line.start + len(line.text.rstrip())
    return Edit(line.source.span(end, end), f" {comment}")


def _at_the_end(source: Source, comment: str) -> Edit:
    """The top of a chapter belongs to its front matter or title page."""
    end, newline = len(source.text), _line_end(source)
    return Edit(source.span(end, end), newline * (1 if source.text.endswith(newline) else 2) + comment + newline)


def _line_end(source: Source) -> str:
    found = LINE_END.search(source.text)
    return found[0] if found else "\n"
