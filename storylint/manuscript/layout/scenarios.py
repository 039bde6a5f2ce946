"""Tells scenarios from other YAML, and loads their reader only for a file that may be one."""

from pathlib import Path

from storylint.settings.load import FILE_NAMES
from storylint.source.files import Files

_SUFFIXES = (".yaml", ".yml")


def is_yaml(path: Path) -> bool:
    """Other than storylint's settings."""
    return path.suffix.lower() in _SUFFIXES and path.name not in FILE_NAMES


def holds_scenario(files: Files, path: Path, named: bool) -> bool:
    from storylint.formats.kleene.reader.file import is_scenario

    return is_scenario(files, path, named)


def is_named_scenario(files: Files, path: Path) -> bool:
    return is_yaml(path) and files.is_file(path) and holds_scenario(files, path, named=True)
