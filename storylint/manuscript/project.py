"""What the readers of a manuscript's state and declarations share."""

from dataclasses import dataclass, field
from pathlib import Path

from storylint.model.manuscript import Chapter
from storylint.settings.model import Settings
from storylint.source.files import Files
from storylint.source.json import parse_json
from storylint.source.memo import Memo
from storylint.source.problem import Problem, UnreadableError
from storylint.source.tree import Mapping, Value


@dataclass
class Project:
    files: Files
    memo: Memo
    root: Path
    settings: Settings
    chapters: tuple[Chapter, ...]
    problems: list[Problem] = field(default_factory=list)
    _parsed: dict[Path, Value | None] = field(default_factory=dict)

    def json(self, name: str | Path) -> Value | None:
        """A JSON file under the root; None if it is absent or broken. It is parsed, and its faults noted, once."""
        path = self.root / name
        if path not in self._parsed:
            self._parsed[path] = self._parse(path) if self.files.is_file(path) else None
        return self._parsed[path]

    def json_mapping(self, name: str | Path) -> Mapping | None:
        value = self.json(name)
        return value if isinstance(value, Mapping) else None

    def _parse(self, path: Path) -> Value | None:
        try:
            document = parse_json(self.files.read(path))
        except UnreadableError as error:
            self.problems.append(error.problem)
            return None
        self.problems.extend(document.problems)
        return document.root
