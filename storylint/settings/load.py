"""Finds the storylint.yaml that holds for a folder."""

from collections.abc import Callable
from pathlib import Path

from storylint.settings.model import Settings
from storylint.source.files import Files

FILE_NAMES = ("storylint.yaml", "storylint.yml")


class SettingsFinder:
    def __init__(self, files: Files, on_language: Callable[[str], None] = lambda _: None) -> None:
        self._files = files
        self._on_language = on_language
        self._by_folder: dict[Path, Settings] = {}

    def for_folder(self, folder: Path) -> Settings:
        """The nearest settings at or above a folder. Raises SettingsError."""
        if folder not in self._by_folder:
            path = next((folder / name for name in FILE_NAMES if self._files.is_file(folder / name)), None)
            if path:
                from storylint.settings.reading import read_settings

                self._by_folder[folder] = read_settings(self._files, path, self._on_language)
            else:
                self._by_folder[folder] = Settings() if folder.parent == folder else self.for_folder(folder.parent)
        return self._by_folder[folder]
