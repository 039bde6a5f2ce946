"""Screenplays in Fountain, with one episode after another."""

import re

from storylint.manuscript.text.lines import Hidden, scan
from storylint.manuscript.text.scenes import assemble
from storylint.model.manuscript import Layout
from storylint.source.text import Span

HIDDEN = Hidden(re.compile(r"(?P<comment>\[\[|/\*|<!--)"), {"[[": "]]", "/*": "*/", "<!--": "-->"}, ("[", "/", "<"))
_EPISODE_NOTE = r"[ \t]*(?i:episode|ep|chapter|第|제|\d)"
CUT = HIDDEN._replace(pattern=re.compile(rf"(?P<comment>\[\[(?!{_EPISODE_NOTE})|/\*|<!--)"))
"""All that is hidden but a note such as `[[EPISODE 3]]`, which is a heading."""
_SCENE_HEADING = re.compile(r"(?:INT|EXT|EST|INT\.?/EXT|I/E)[. ]|\.[^\W_]|S#\s?\d", re.IGNORECASE)
_TRANSITION = re.compile(r"[A-Z ]+ TO:|FADE (?:IN:|OUT\.|TO BLACK\.)|CUT TO BLACK\.|>[^<]*")
_TITLE_PAGE = re.compile(r"(?:title|credit|authors?|source|draft date|contact):", re.IGNORECASE)


def lay_out(body: Span, title: Span | None, front_matter: Span | None = None) -> Layout:
    """Scenes start at scene headings. Sections are an outline laid over them, and break nothing."""
    lines, hidden = scan(body, HIDDEN)
    on_title_page = bool(lines and _TITLE_PAGE.match(lines[0].text))
    for line in lines:
        on_title_page = on_title_page and (line is lines[0] or not line.after_blank)
        if on_title_page or line.is_in(front_matter):
            line.kind = "metadata"
        elif line.text.startswith("#") or line.is_in(title):
            line.kind = "heading"
        elif line.text.startswith("==="):
            line.kind = "markup"
        elif line.text.startswith("="):
            line.kind = "comment"
        elif line.after_blank and _SCENE_HEADING.match(line.text):
            line.kind, line.breaks = "heading", True
        elif line.after_blank and _TRANSITION.fullmatch(line.text):
            line.kind = "markup"
    return assemble(body.source, lines, hidden, spaced=True)
