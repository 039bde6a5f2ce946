"""The text of an RTF file, as Scrivener writes them."""

import re
from pathlib import Path

from striprtf.striprtf import rtf_to_text

from storylint.source.archive import damaged
from storylint.source.converted import Converted, converted

_PICTURE_DATA = re.compile(r"(?<![0-9a-fA-F\r\n])[0-9a-fA-F\r\n]{2000,}")
_LINE_BREAK = re.compile(r"(?<!\\)\\line\b ?")
_NOT_TEXT = re.compile(
    r"\{\\Scrv_(annot|fn)\b(?:(?!\{\\Scrv_\1).)*?\\end_Scrv_\1\}|\{\\Scrv_ps=|\\end_Scrv_ps\}"
    r"|\{\$SCRImageLink[^{}]*\}|<!?\$[^<>\n]{1,80}>|\xad",
    re.DOTALL,
)
"""Scrivener's inline annotations, footnotes, style marks and placeholders."""


def read_rtf(path: Path, data: bytes) -> Converted:
    """Raises UnreadableError."""
    rtf = data.decode("utf-8-sig", "replace").strip("\0\r\n\t ")
    if rtf and not (rtf.startswith("{\\rtf") and rtf.endswith("}")):
        raise damaged(path)
    # striprtf would add each link's address to the text, and Scrivener's comments are links.
    rtf = _LINE_BREAK.sub("\u2028", _PICTURE_DATA.sub("", rtf)).replace("HYPERLINK ", "")
    try:
        text = rtf_to_text(rtf, errors="replace")  # type: ignore[no-untyped-call]
    except (ValueError, LookupError, TypeError, OverflowError):
        raise damaged(path) from None
    # RTF writes a character beyond 16 bits as two halves.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return converted(path, _NOT_TEXT.sub("", text).replace("\r", "\n").split("\n"))
