"""What `--fix` would change, as a patch."""

import difflib
import re
from collections.abc import Iterator

from storylint.engine.fixing import Mended
from storylint.source.files import shown_path

_LINES = re.compile(r"[^\n]*\n|[^\n]+")


def diff_lines(file: Mended) -> Iterator[str]:
    """Each keeps its carriage return, if it has one, so that the patch applies."""
    path = shown_path(file.original.path)
    mark = "\ufeff" if file.original.bom else ""
    before, after = _LINES.findall(mark + file.original.text), _LINES.findall(mark + file.text)
    for line in difflib.unified_diff(before, after, f"a/{path}", f"b/{path}"):
        yield line.removesuffix("\n")
        if not line.endswith("\n"):
            yield "\\ No newline at end of file"
