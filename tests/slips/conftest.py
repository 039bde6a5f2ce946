import pytest

from storylint.engine.fixing import mend
from storylint.engine.run import Request


def book(*chapters, settings=None):
    files = {f"chapter_{number}.md": text.encode() for number, text in enumerate(chapters, 1)}
    return files | ({"storylint.yaml": settings} if settings else {})


@pytest.fixture
def check(lint):
    """The findings of one rule on these chapters."""
    return lambda rule, *chapters, settings=None: lint(book(*chapters, settings=settings), rule)


@pytest.fixture
def fixed(write):
    """The chapters as `--fix` leaves them."""

    def fixed(rule, *chapters, settings=None):
        folder = write(book(*chapters, settings=settings))
        mended = {file.original.path.name: file.text for file in mend(Request((folder,), (rule,)))}
        return [mended.get(f"chapter_{number}.md", text) for number, text in enumerate(chapters, 1)]

    return fixed
