"""Bounds on input, far above real use, that keep time and memory in check."""

from storylint.source.problem import UnreadableError
from storylint.source.text import Span

MAX_FILE_BYTES = 32 * 1024 * 1024
MAX_DEPTH = 100
MAX_VALUES = 1_000_000
MAX_ALIASED_VALUES = 200_000


def too_large(message: str, at: Span, help: str) -> UnreadableError:
    return UnreadableError(message, at, help, rule="input-too-large")


def too_deep(at: Span) -> UnreadableError:
    return too_large(f"this is nested more than {MAX_DEPTH} levels deep", at, "look for brackets that are never closed")


def too_many_values(at: Span) -> UnreadableError:
    return too_large(f"this file holds more than {MAX_VALUES:,} values", at, "split it into smaller files")
