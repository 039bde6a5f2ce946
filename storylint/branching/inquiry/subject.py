"""What is asked of a story here. The analysis of a branching story is one."""

from collections.abc import Callable
from typing import Protocol

from storylint.branching.inquiry.glossary import Glossary
from storylint.branching.outline import Outline
from storylint.branching.uses import Uses
from storylint.branching.verdicts import Verdicts


class Subject(Protocol):
    checkpoint: Callable[[], None]

    @property
    def glossary(self) -> Glossary: ...

    @property
    def outline(self) -> Outline: ...

    @property
    def uses(self) -> Uses: ...

    @property
    def verdicts(self) -> Verdicts: ...

    @property
    def unfollowed(self) -> str | None: ...

    @property
    def is_unfinished(self) -> bool: ...
