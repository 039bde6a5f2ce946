"""Faults as JSON data and back. Only the classes named here are ever built, so a cache cannot make code run."""

import dataclasses
from functools import cache
from pathlib import Path
from typing import Any

from storylint.engine.hit import Examination, Hit
from storylint.engine.report import NotChecked
from storylint.model.fault import Edit, Fault, Fix, Step
from storylint.model.severity import Severity
from storylint.source.files import Files
from storylint.source.problem import Related, UnreadableError
from storylint.source.text import Source, Span
from storylint.translation.message import Message, Template

_RECORDS = {kind.__name__: kind for kind in (Examination, Hit, Fault, Fix, Step, Edit, Related, NotChecked, Template)}
_PLAIN = (str, int, float, bool, type(None))


class Encoder:
    """A text is not stored, only the path of its file; nor is a step stored twice, since playthroughs share them."""

    def __init__(self, files: Files) -> None:
        self._files = files
        self._numbers: dict[Source | Step, int] = {}
        self.shared: list[Any] = []

    def encode(self, value: Any) -> Any:
        """Raises TypeError for what could not be built again as it is."""
        kind = type(value)
        if kind in _PLAIN:
            return value
        if kind in (list, tuple):
            return [kind.__name__, *map(self.encode, value)]
        if kind is dict:
            return ["dict", *map(self.encode, value.items())]
        if kind is Span:
            return ["Span", self.encode(value.source), value.start, value.end]
        if kind is Severity:
            return ["Severity", value.value]
        if kind is Message and not value.change:
            return ["Message", value[:], self.encode(value.template), self.encode(value.values)]
        if kind is Step or isinstance(value, Source):
            if value not in self._numbers:
                self.shared.append(self._record(value) if kind is Step else self._source(value))
                self._numbers[value] = len(self.shared) - 1
            return ["shared", self._numbers[value]]
        return self._record(value)

    def _record(self, value: Any) -> list[Any]:
        if _RECORDS.get(type(value).__name__) is not type(value):
            raise TypeError(type(value))
        return [type(value).__name__, *map(self.encode, _parts(value))]

    def _source(self, source: Source) -> list[Any]:
        try:
            if source.text and source.text != self._files.read(source.path).text:
                raise TypeError(source)
        except UnreadableError:
            raise TypeError(source) from None
        own = _parts(source)[len(dataclasses.fields(Source)) :]
        return ["Source", type(source).__name__, str(source.path), bool(source.text), *map(self.encode, own)]


def decoded(data: Any, shared: list[Any], files: Files) -> Any:
    """Raises LookupError, TypeError, ValueError or UnreadableError for data that an `Encoder` did not give."""

    @cache
    def shared_at(number: int) -> Any:
        return decode(shared[number])

    def decode(data: Any) -> Any:
        if type(data) is not list:
            return data
        kind, *parts = data
        values = list(map(decode, parts))
        match kind:
            case "list":
                return values
            case "tuple":
                return tuple(values)
            case "dict":
                return dict(values)
            case "shared":
                return shared_at(*values)
            case "Span":
                return Span(*values)
            case "Severity":
                return Severity(*values)
            case "Message":
                message = Message(values[0])
                message.template, message.values = values[1], values[2]
                return message
            case "Source":
                return _source(files, *values)
        return _RECORDS[kind](*values)

    return decode(data)


def _source(files: Files, kind: str, path: str, has_text: bool, *own: Any) -> Source:
    """A format may wrap a file's text in a class of its own, which finding the story has imported."""
    file = files.read(Path(path)) if has_text else Source(Path(path), "")
    if kind == type(file).__name__:
        return file
    wrapper = {each.__name__: each for each in Source.__subclasses__()}[kind]
    return wrapper(file.path, file.text, file.encoding, file.bom, *own)


def _parts(record: Any) -> list[Any]:
    return list(record) if isinstance(record, tuple) else [getattr(record, f.name) for f in dataclasses.fields(record)]
