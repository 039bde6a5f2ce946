"""Bounds on a story's markup, far above real use."""

from collections.abc import Iterable

from storylint.formats.twine.container.text import Text
from storylint.formats.twine.tree import MAX_NESTING
from storylint.source.limits import too_large
from storylint.source.problem import UnreadableError
from storylint.source.text import Span

MAX_TOKENS = 500_000
MAX_SCRIPT_CHARACTERS = 2_000_000
MAX_NODES = 400_000
MAX_FUTILE_NODES = 10_000


class FutileError(Exception):
    """To follow the story's logic would take long, and prove next to nothing."""


class MarkupBudget:
    """How many more pieces of markup and code one story may hold."""

    def __init__(self) -> None:
        self.left = MAX_TOKENS
        self._script_characters = MAX_SCRIPT_CHARACTERS

    def admits_script(self, characters: int) -> bool:
        """A script that is not read is taken to do anything."""
        if characters > self._script_characters:
            return False
        self._script_characters -= characters
        return True

    def spend(self, text: Text, offset: int, amount: int = 1) -> None:
        self.left -= amount
        if self.left < 0:
            message = f"this story holds more than {MAX_TOKENS:,} pieces of markup"
            raise too_large(message, text.span(offset, offset), "check it in parts")


def check_size(texts: Iterable[Text]) -> None:
    """Refuses at once a story whose macros and links alone would use up its budget."""
    budget = MarkupBudget()
    for text in texts:
        budget.spend(text, 0, 3 * text.value.count("<<") + 2 * text.value.count("[["))


def check_written_out(nodes: int, is_futile: bool, at: Span) -> None:
    if is_futile and nodes > MAX_FUTILE_NODES:
        raise FutileError
    if nodes > MAX_NODES:
        message = f"written out with its includes and widgets, this story has over {MAX_NODES:,} pieces"
        raise too_large(message, at, "check it in parts")


def too_nested(at: Span) -> UnreadableError:
    message = f"this is nested more than {MAX_NESTING} levels deep"
    return too_large(message, at, "look for macros or brackets that are never closed")
