"""Times the steps of a run, and knows which one is under way."""

import contextlib
import time
from collections import defaultdict
from collections.abc import Iterator


class Stopwatch:
    def __init__(self) -> None:
        self.seconds: dict[str, float] = defaultdict(float)
        self.doing = ""
        self.story = ""

    @contextlib.contextmanager
    def step(self, name: str) -> Iterator[None]:
        self.doing, started = name, time.perf_counter()
        try:
            yield
        finally:
            self.seconds[name] += time.perf_counter() - started
