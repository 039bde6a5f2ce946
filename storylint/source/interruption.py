"""Lets the editor give up reading a file that has been edited again."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")
_checkpoint: ContextVar[Callable[[], None] | None] = ContextVar("checkpoint", default=None)


def interruptibly(read: Callable[[], T], checkpoint: Callable[[], None]) -> T:
    """`checkpoint` is called at each block of the file, and raises to stop the reading."""
    token = _checkpoint.set(checkpoint)
    try:
        return read()
    finally:
        _checkpoint.reset(token)


def allow_interruption() -> None:
    if checkpoint := _checkpoint.get():
        checkpoint()
