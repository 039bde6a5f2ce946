"""The code and the arguments of one passage's macros and links."""

import re
from collections.abc import Callable

from storylint.formats.twine.container.text import Text
from storylint.formats.twine.context import Context
from storylint.formats.twine.html_tags import visible
from storylint.formats.twine.links import is_address
from storylint.formats.twine.sugarcube.expressions import VARIABLE, TwineScript, string_constant
from storylint.formats.twine.sugarcube.tags import Brackets, Tag, brackets_at
from storylint.formats.twine.tree import Body, Constant, Expression, Operation, Script, unknown

_ARGUMENT = re.compile(r""""(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'|`(?:[^`\\]|\\.)*+`|\S++""")
_IS_CODE = re.compile(rf"{VARIABLE}|(?:settings|setup)[.\[]|(?:true|false|null|undefined)$|-?\d+(?:\.\d+)?$")
_MAY_BE_CODE = re.compile(rf"""(?<!\w){VARIABLE}|[\w$]\(|^["'`]|^(?:setup|settings|State)[.\[]""")
_STYLING = re.compile(r"''|//|__|@@")


class Arguments:
    def __init__(self, text: Text, context: Context, inner: Callable[[int, int], Body], spans_lines: bool) -> None:
        self.text, self.context, self._inner, self._spans_lines = text, context, inner, spans_lines
        self.scripts: list[Script] = []
        """The code read so far that is not modelled, until the parser takes it."""

    def expression(self, start: int, end: int) -> Expression:
        code = TwineScript(self.text, start, end, self.context, self._inner)
        value = code.value()
        self.scripts += code.scripts
        return value

    def statements(self, start: int, end: int, is_plain: bool = False) -> Body:
        if not self.text.value[start:end].strip():
            return ()
        code = TwineScript(self.text, start, end, self.context, self._inner, is_plain)
        return (*code.statements(), *code.scripts)

    def brackets(self, start: int, end: int) -> Brackets | None:
        return brackets_at(self.text, start, end, self.context.budget, self._spans_lines)

    def of(self, tag: Tag) -> list[Expression]:
        """A link among them becomes the operation `link`, of its label and its target."""
        found: list[Expression] = []
        position, end = tag.arguments
        while argument := _ARGUMENT.search(self.text.value, position, end):
            self.context.budget.spend(self.text, position)
            link = self.brackets(argument.start(), end)
            position = link.end if link else argument.end()
            at = self.text.span(argument.start(), position)
            if link:
                label = Constant(self.text.value[slice(*link.label)], self.text.span(*link.label))
                self.reads(*link.label)
                found.append(Operation("link", (label, self.target(*link.target)) if link.target else (label,), at))
            else:
                found.append(self._argument(argument))
        return found

    def target(self, start: int, end: int) -> Expression:
        """What names no passage is tried as an expression. An address becomes the operation `address`."""
        written = self.text.value[start:end]
        name = written.removeprefix("~") if written not in self.context.passages else written
        at = self.text.span(end - len(name), end)
        if name not in self.context.passages:
            if is_address(written):
                return Operation("address", (), at)
            if (value := self.reads(start, end)) is not None:
                return value
        return Constant(name, at)

    def reads(self, start: int, end: int) -> Expression | None:
        """A part of a link as an expression, if it is one."""
        if not _MAY_BE_CODE.search(self.text.value[start:end]):
            return None
        code = TwineScript(self.text, start, end, self.context, self._inner)
        if not code.is_valid:
            return None
        value = code.value()
        self.scripts += code.scripts
        return value

    def label(self, value: Expression) -> str:
        match value:
            case Operation("link", (Constant(value=str(text)), *_)):
                return " ".join(text.split())
            case Constant(value=str(text)):
                return visible(_STYLING.sub("", text))
        return self.text.between(value.at)

    def _argument(self, found: re.Match[str]) -> Expression:
        written, (start, end) = found[0], found.span()
        if written[0] in "\"'`" and (len(written) < 2 or written[-1] != written[0]):
            return unknown(self.text.span(start, end))
        if written[0] in "\"'":
            return string_constant(self.text, start + 1, end - 1, self._inner)
        if written[0] == "`":
            return self.expression(start + 1, end - 1)
        return self.expression(start, end) if _IS_CODE.match(written) else Constant(written, self.text.span(start, end))


def destination(value: Expression) -> Expression | None:
    """Where an argument says to go, whether it is a name or a link."""
    if isinstance(value, Operation) and value.operator == "link":
        return value.operands[1] if len(value.operands) > 1 else None
    if isinstance(value, Constant) and isinstance(value.value, float):
        return Constant(f"{value.value:g}", value.at)
    return value
