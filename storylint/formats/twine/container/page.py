"""The HTML that Twine publishes (one story inside its engine) or archives (any number of bare stories)."""

import re
from html.parser import HTMLParser

from storylint.formats.twine.container.passages import Container, Name, Passage, version_of
from storylint.formats.twine.container.text import PassageSource, html_text, plain_text
from storylint.source.problem import Problem
from storylint.source.text import Source, Span

ENGINE = re.compile(r"""id=["']?script-(?:libraries|sugarcube)|title=["']Twine engine code""")
_STORY_TAG = re.compile(r"(?i)<tw-storydata\s")
_ATTRIBUTE = re.compile(r"""([^\s=<>/]++)\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|([^\s>]++))""")
_SCRIPT_TYPES = ("", "module", "text/javascript", "application/javascript")


def read_page(file: Source) -> list[Container]:
    """None for an ordinary web page. Raises UnreadableError."""
    if not _STORY_TAG.search(file.text):
        return []
    return _fed(file).finish()


def added_scripts(file: Source) -> Container:
    """Those that lie outside any story, and are no engine."""
    return _fed(file).around


def _fed(file: Source) -> "_PageReader":
    reader = _PageReader(PassageSource.of(file, is_page=True))
    # Never closed: what is left over is a cut-off tag, on which `close` can take quadratic time.
    reader.feed(file.text.replace("<![", "<!_"))  # The parser raises on a `<![` that it does not know.
    return reader


class _PageReader(HTMLParser):
    CDATA_CONTENT_ELEMENTS = ("script", "style", "tw-passagedata")  # type: ignore[misc]

    def __init__(self, source: PassageSource) -> None:
        super().__init__(convert_charrefs=False)
        self._source = source
        self._lines = [0, *(found.end() for found in re.finditer("\n", source.text))]
        self._stories: list[Container] = []
        self._story: Container | None = None
        self._start_pid = ""
        self.around = Container(source.span(0, 0))
        """The scripts that someone added to the page, outside its story."""
        self._open: tuple[dict[str, str], Span] | None = None

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag not in ("tw-storydata", "tw-passagedata", "script"):
            return
        start = self._offset()
        at = self._source.span(start, start + len(self.get_starttag_text() or ""))
        values = {key: value or "" for key, value in reversed(attrs)}
        if tag != "tw-storydata":
            self._open = values, at
            return
        self._story = Container(_place_of("name", at), is_declared=True)
        self._story.title, self._story.ifid = values.get("name", ""), values.get("ifid", "").upper()
        self._story.format, self._story.version = values.get("format", ""), version_of(values.get("format-version", ""))
        self._start_pid = values.get("startnode", "")
        self._stories.append(self._story)

    def handle_endtag(self, tag: str) -> None:
        if tag == "tw-storydata":
            self._story = None
        elif self._open and tag == "script":
            self._add_script(*self._open)
        elif self._open and self._story and tag == "tw-passagedata":
            self._add_passage(self._story, *self._open)
        self._open = None

    def finish(self) -> list[Container]:
        if self._story:
            self._story.is_whole = False
            at = self._source.span(len(self._source.text.rstrip()) - 1, len(self._source.text.rstrip()))
            help = "publish the story again from Twine"
            self._story.problems.append(Problem("syntax-error", "this page is cut off inside its story", at, help))
        # In other formats the engine cannot be told from a script that was added.
        for story in (each for each in self._stories if each.format.lower().startswith(("harlowe", "sugarcube"))):
            story.scripts += self.around.scripts
            story.linked_scripts += self.around.linked_scripts
        return [story for story in self._stories if story.passages or story.problems]

    def _add_passage(self, story: Container, values: dict[str, str], tag: Span) -> None:
        name, end = values.get("name", ""), self._offset()
        text = html_text(self._source, tag.end, end)
        tags = tuple(values.get("tags", "").split())
        passage = Passage(name, _place_of("name", tag), tags, text, self._source.span(tag.start, end))
        self._source.headings.append((tag.start, end, name))
        story.add(passage)
        if "script" in tags:
            story.scripts.append(text)
        if values.get("pid") == self._start_pid:
            story.start = Name(name, passage.at)

    def _add_script(self, values: dict[str, str], tag: Span) -> None:
        text = plain_text(self._source, tag.end, self._offset())
        if "src" in values:
            (self._story or self.around).linked_scripts.append(Name(values["src"], _place_of("src", tag)))
        elif self._story and text.value.strip():
            self._story.scripts.append(text)
        elif values.get("type", "") in _SCRIPT_TYPES and text.value.strip() and not ENGINE.search(tag.text):
            self.around.scripts.append(text)

    def _offset(self) -> int:
        line, column = self.getpos()
        return self._lines[line - 1] + column


def _place_of(attribute: str, tag: Span) -> Span:
    for found in _ATTRIBUTE.finditer(tag.source.text, tag.start, tag.end):
        if found[1].lower() == attribute:
            return tag.source.span(*found.span(found.lastindex or 0))
    return tag
