"""Lets a copy of the process take half the measures of a long manuscript.

The copy runs some rules only to fill the cache, and hands that back. Every rule still runs here, so if the copy fails,
nothing changes but the time.
"""

import contextlib
import json
import os
import sys
from collections.abc import Callable, Iterator
from itertools import chain
from typing import Any

from storylint.analysis.base import Analysis
from storylint.analysis.manuscript import ManuscriptAnalysis
from storylint.engine.cache import Cache
from storylint.engine.options import arguments
from storylint.engine.plugins import BUILT_IN
from storylint.engine.rule import Rule

LEAST_CHARACTERS = 100_000
_OF_THE_COPY = ("pacing", "stub-chapter")
_OF_EITHER = (
    ("repeated-passage",),
    (
        "chapter-reference",
        "garbled-text",
        "leftover-note",
        "placeholder-text",
        "stray-english-word",
        "wrong-word-count",
    ),
)
"""Jobs for whichever process is free first. Each names groups and rules that share measures, which few others need."""


def in_turn(story: Analysis, rules: list[Rule]) -> Iterator[Rule]:
    """The rules, in an order that gives the copy time to measure for the last of them."""
    its_own, *spare = ([rule for rule in rules if _is_in(job, rule)] for job in (_OF_THE_COPY, *_OF_EITHER))
    late = {rule.id: rule for rule in chain(its_own, *spare)}
    cache = story.memo
    if not (0 < len(late) < len(rules) and isinstance(cache, Cache) and _is_long(story) and cache.is_cold):
        yield from rules
        return
    with _queue(len(spare)) as jobs:
        claimed = (rule for job in jobs for rule in spare[job])

        def measures() -> object:
            for rule in chain(its_own, claimed):
                list(rule.check(story, **arguments(story.settings, rule)) or ())
            return cache.measured()

        with _forked(measures) as result:
            yield from (rule for rule in rules if rule.id not in late)
            yield from (late.pop(rule.id) for rule in claimed)
            cache.adopt(result() or {})
    yield from late.values()


def is_available() -> bool:
    """Windows cannot copy a process, and macOS's libraries do not survive it."""
    return sys.platform == "linux" and len(os.sched_getaffinity(0)) > 1


def _is_in(job: tuple[str, ...], rule: Rule) -> bool:
    return (rule.id in job or rule.group in job) and rule.check.__module__.startswith(f"{BUILT_IN}.")


def _is_long(story: Analysis) -> bool:
    chapters = story.chapters if isinstance(story, ManuscriptAnalysis) else ()
    return sum(each.extent.end - each.extent.start for each in chapters) >= LEAST_CHARACTERS


@contextlib.contextmanager
def _queue(count: int) -> Iterator[Iterator[int]]:
    """The numbers below `count`. Each goes to only one of the processes that draw on them."""
    reading, writing = os.pipe()
    os.write(writing, bytes(range(count)))
    os.close(writing)
    try:
        yield map(ord, iter(lambda: os.read(reading, 1), b""))
    finally:
        os.close(reading)


@contextlib.contextmanager
def _forked(work: Callable[[], object]) -> Iterator[Callable[[], Any]]:
    """Gives a function that waits for the work's result, which is JSON data, or None if it failed."""
    import signal

    reading, writing = os.pipe()
    with os.fdopen(reading, "rb") as received, os.fdopen(writing, "wb") as sent:
        try:
            child = os.fork()
        except OSError:
            yield lambda: None
            return
        if not child:
            try:
                received.close()
                sent.write(json.dumps(work()).encode())
                sent.close()
            finally:
                os._exit(0)
        sent.close()

        def result() -> Any:
            with contextlib.suppress(ValueError):
                return json.loads(received.read())

        try:
            yield result
        finally:
            with contextlib.suppress(OSError):  # Where SIGCHLD is ignored, it is gone already.
                if os.waitpid(child, os.WNOHANG) == (0, 0):
                    os.kill(child, signal.SIGKILL)
                    os.waitpid(child, 0)
