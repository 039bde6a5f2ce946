"""Lines that declare a name, and lines of logic."""

import re
from typing import Literal

from storylint.formats.ink import syntax
from storylint.formats.ink.parser.content import ContentParser
from storylint.formats.ink.syntax import Node, Parameter, Word

_ANY_SPACE = re.compile(r"[ \t\n]*")
_COMMA = re.compile(r"[ \t\n]*+,[ \t\n]*")
_MINUS = re.compile(r"-[ \t]*")
_ASSIGNS = re.compile(r"[ \t]*+([-+]?)=")
_CONSTANTS = (syntax.Number, syntax.String, syntax.DivertValue)


class DeclarationParser(ContentParser):
    def declaration(self) -> Node | None:
        """A `VAR`, `CONST`, `LIST` or `EXTERNAL`."""
        start = self.position
        keyword = next((word for word in ("VAR", "CONST", "LIST", "EXTERNAL") if self.keyword(word)), None)
        if not keyword:
            return None
        self.skip_space()
        if not (name := self.word()):
            self.error(f"a name should follow `{keyword}`", self.span(start))
            self.skip_line()
            return syntax.Text(self.span(start), "")
        self.skip_space()
        if keyword == "EXTERNAL":
            if not self.sees("("):
                self.error(f"write `EXTERNAL {name.text}()`, with its parameters in the brackets", name.at)
            parameters = self.parameters()
            return syntax.External(self.span(start), name, parameters)
        if not self.take("="):
            self.error(f"`{name.text}` needs `=` and a value", name.at, "a name has only letters, digits and `_`")
        if keyword == "LIST":
            items = self._list_items()
            return syntax.ListDeclaration(self.span(start), name, items)
        return self._variable("VAR" if keyword == "VAR" else "CONST", name, start)

    def _variable(self, keyword: Literal["VAR", "CONST"], name: Word, start: int) -> syntax.Declaration:
        value = self.required_expression(f"`{name.text}` needs a starting value")
        allowed = (*_CONSTANTS, syntax.Name, syntax.ListLiteral) if keyword == "VAR" else _CONSTANTS
        if not isinstance(value, allowed) or (isinstance(value, syntax.String) and value.plain is None):
            help = "declare a `VAR` with a plain value, and work it out on a `~` line"
            self.error(f"a `{keyword}` must start as a plain value", value.at, help)
        if self.sees(","):
            self.error(f"a `{keyword}` holds one value", help="to declare a list of names, write `LIST`")
        return syntax.Declaration(self.span(start), keyword, name, value)

    def _list_items(self) -> list[syntax.ListItem]:
        items: list[syntax.ListItem] = []
        before = self.position
        self.match(_ANY_SPACE)
        while item := self._list_item(items[-1].value + 1 if items else 1):
            items.append(item)
            before = self.position
            if not self.match(_COMMA):
                break
        self.position = before
        if not items:
            self.error("a `LIST` needs the names of its items")
        return items

    def _list_item(self, value: int) -> syntax.ListItem | None:
        is_present = is_open = self.take("(")
        self.skip_space()
        if not (name := self.word()):
            return None
        self.skip_space()
        is_open = is_open and not self.take(")")
        self.skip_space()
        if self.take("="):
            self.skip_space()
            sign = -1 if self.match(_MINUS) else 1
            if (number := self.number()) and isinstance(number.value, int):
                value = sign * number.value
            else:
                self.error(f"the value of `{name.text}` must be a whole number", name.at)
            self.skip_space()
        if is_open and not self.take(")"):
            self.error(f"the `(` before `{name.text}` is never closed", name.at)
        return syntax.ListItem(name, value, is_present)

    def parameters(self) -> list[Parameter]:
        start = self.position
        if not self.take("("):
            return []
        parameters = []
        while parameter := self._parameter():
            parameters.append(parameter)
            if not self.take(","):
                break
        if not self.take(")"):
            self.error("ink expects `)` after these parameters", self.span(start))
        return parameters

    def _parameter(self) -> Parameter | None:
        before = self.position
        self.skip_space()
        first = self.word()
        self.skip_space()
        is_divert = self.take("->")
        self.skip_space()
        second = self.word()
        self.skip_space()
        is_reference = first is not None and first.text == "ref"
        if name := second if is_reference or is_divert else first:
            return Parameter(name, is_reference, is_divert)
        if first:
            self.error("this parameter has no name", first.at)
        self.position = before
        return None

    def logic(self) -> Node:
        """What follows `~`."""
        self.skip_space()
        start = self.position
        if self.keyword("return"):
            returned = self.expression()
            return syntax.Return(self.span(start), returned)
        if assignment := self._assignment():
            return assignment
        self.position = start
        value = self.required_expression("an assignment or a call should follow `~`")
        if not isinstance(value, syntax.Call | syntax.Assignment):
            help = "write `~ name = value`, `~ name++`, `~ function()` or `~ return`"
            self.error("this line of logic does nothing", value.at, help)
            return syntax.Text(value.at, "")
        return value

    def _assignment(self) -> syntax.Assignment | None:
        start = self.position
        declares = self.keyword("temp")
        self.skip_space()
        name = self.word()
        found = self.match(_ASSIGNS)
        if declares and not (name and found):
            self.error("write `~ temp name = value`", self.span(start))
        if not name or not (found or declares):
            return None
        if self.sees("="):
            self.error("`==` compares; to set a variable, write `=`", self.span(self.position - 1, self.position + 1))
            self.take("=")
        value = self.required_expression(f"the new value of `{name.text}` should follow `=`")
        operator: Literal["=", "+", "-"] = "=" if not found or not found[1] else "+" if found[1] == "+" else "-"
        return syntax.Assignment(self.span(start), name, operator, value, declares and operator == "=")
