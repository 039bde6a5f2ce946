"""Stops work that has no checkpoints of its own, such as parsing a file, in the way that Ctrl-C would."""

import contextlib
import ctypes
import sys
from collections.abc import Callable
from concurrent.futures import Future
from threading import Thread
from traceback import walk_stack
from typing import TypeVar

from storylint.model.errors import CancelledError

T = TypeVar("T")
_GLANCE_SECONDS = 0.01


def interruptibly(work: Callable[[], T], checkpoint: Callable[[], None]) -> T:
    """`work` may be stopped at any point, so it must change nothing that outlives it.

    It has a thread to itself, so that an interruption that comes late can hit nothing else.
    """
    outcome: Future[T] = Future()

    def run() -> None:
        with contextlib.suppress(CancelledError):
            try:
                outcome.set_result(work())
            except Exception as error:
                outcome.set_exception(error)

    thread = Thread(target=run, daemon=True)
    thread.start()
    try:
        while thread.is_alive():
            checkpoint()
            thread.join(_GLANCE_SECONDS)
    finally:
        while thread.is_alive() and not _can_be_interrupted(thread, run):
            thread.join(_GLANCE_SECONDS)
        if thread.is_alive() and thread.ident:
            ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread.ident), ctypes.py_object(CancelledError))
        thread.join()
    return outcome.result()


def _can_be_interrupted(thread: Thread, within: Callable[[], None]) -> bool:
    """Not while it imports a module, which would be left half loaded."""
    top = sys._current_frames().get(thread.ident or 0)
    stack = [frame.f_code for frame, _ in walk_stack(top)] if top else []
    return within.__code__ in stack[1:] and not any("importlib" in code.co_filename for code in stack)
