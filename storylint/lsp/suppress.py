"""Comments that hide a finding. One is offered only where it works and leaves the story as it was."""

from collections.abc import Iterator

from storylint.analysis.base import Analysis
from storylint.analysis.manuscript import ManuscriptAnalysis
from storylint.engine.fixing import apply_edits
from storylint.engine.formats import load_formats
from storylint.engine.suppression import INVALID, UNUSED
from storylint.engine.symbols import symbols_of
from storylint.formats.comments import above, after, at_the_end
from storylint.lsp.notices import ADVICE, NOT_CHECKED
from storylint.manuscript.text.book import is_fountain
from storylint.manuscript.text.front_matter import read_front_matter
from storylint.model.fault import Edit, Fix
from storylint.model.finding import Finding
from storylint.model.manuscript import Chapter
from storylint.source.directives import markdown_directives, yaml_directives
from storylint.source.text import Source, Span
from storylint.source.tree import plain
from storylint.translation.message import tr

_TO_BE_MENDED = ("syntax-error", "input-too-large", UNUSED, INVALID, NOT_CHECKED, ADVICE)


def suppressions(finding: Finding, story: Analysis) -> Iterator[Fix]:
    """Settings and state files take no such comments."""
    rule, source = finding.rule, finding.span.source
    line, in_line, in_file = source.line_span(finding.line), f"ignore[{rule}]", f"ignore-file[{rule}]"
    chapters = (
        [each for each in story.chapters if each.source is source] if isinstance(story, ManuscriptAnalysis) else []
    )
    if rule in _TO_BE_MENDED:
        return
    if story.format and (form := load_formats().by_name[story.format].comment) and source.path != story.settings.path:
        here = symbols_of(story).line_comment(line, form.format(f"storylint: {in_line}"))
        everywhere = symbols_of(story).file_comment(source, form.format(f"storylint: {in_file}"))
    elif chapters:
        here = next((edit for edit in _in_a_chapter(line, in_line, chapters) if _works(edit, line, rule)), None)
        # The top of a chapter belongs to its front matter or title page.
        everywhere = at_the_end(source, _comment(line, in_file))
    else:
        return
    if here:
        yield Fix(tr("Ignore {rule} here", rule=rule), (here,))
    if everywhere:
        yield Fix(tr("Ignore {rule} in this file", rule=rule), (everywhere,))


def _in_a_chapter(line: Span, words: str, chapters: list[Chapter]) -> Iterator[Edit]:
    source, comment = line.source, _comment(line, words)
    if line.start < read_front_matter(source).end:
        yield above(line, f"# storylint: {words}")
        yield after(line, f"# storylint: {words}")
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
    if (is_heading or follows_a_gap) and not is_fountain(line.path) and not is_in_a_comment:
        yield above(line, comment)
    if not is_heading and not any(span.start < line.end < span.end for span in closed):
        yield after(line, comment)


def _works(edit: Edit, line: Span, rule: str) -> bool:
    source = line.source
    edited = Source(source.path, apply_edits(source.text, [edit]))
    old, new = read_front_matter(source), read_front_matter(edited)
    if plain(old.data) != plain(new.data) or len(old.problems) != len(new.problems):
        return False
    covered = line.line + len(edited.line_starts) - len(source.line_starts)
    directives = (*yaml_directives(edited, new.data, new.end), *markdown_directives(edited))
    return any(directive.line == covered and rule in directive.rules for directive in directives)


def _comment(line: Span, words: str) -> str:
    """Fountain prints an HTML comment, unless it is in a note."""
    comment = f"<!-- storylint: {words} -->"
    return f"[[{comment}]]" if is_fountain(line.path) else comment
