"""Collects the ways in which a file departs from the format, so that each way is reported once."""

from dataclasses import dataclass, field

from storylint.source.problem import Problem, Related
from storylint.source.text import Span


@dataclass
class _Kind:
    rule: str
    help: str | None
    explains: list[str] = field(default_factory=list)
    places: dict[Span, str | None] = field(default_factory=dict)


class Deviations:
    def __init__(self) -> None:
        self._kinds: dict[str, _Kind] = {}

    def add(
        self,
        message: str,
        at: Span,
        help: str | None = None,
        *,
        write: str | None = None,
        rule: str = "dialect-spelling",
        explains: tuple[str, ...] = (),
    ) -> None:
        """Places with the same message are one kind. `write` is the text that would mend this one."""
        kind = self._kinds.setdefault(message, _Kind(rule, help))
        kind.places[at] = write
        kind.explains.extend(explains)

    def problems(self) -> list[Problem]:
        found = []
        for message, kind in self._kinds.items():
            first, *others = sorted(kind.places, key=lambda span: span.start)
            related = tuple(Related(span, "also here") for span in others)
            edits = tuple((span, text) for span, text in kind.places.items() if text is not None)
            found.append(Problem(kind.rule, message, first, kind.help, related, edits, tuple(kind.explains)))
        return found
