"""Text, tags, and all that stands between braces."""

import re
from abc import abstractmethod

from storylint.formats.ink import syntax
from storylint.formats.ink.parser.expressions import ExpressionParser
from storylint.formats.ink.syntax import Branch, Expression, Node, Weave
from storylint.source.text import Source


def _text_without(signs: str) -> re.Pattern[str]:
    return re.compile(rf"(?:[^-<{{}}|\n\\#{signs}]++|-(?!>)|<(?![->])|\\[\s\S]?)++")


_TEXT = _text_without("")
_CHOICE_TEXT = _text_without(r"\[\]")
_STRING_TEXT = _text_without('"')
_ESCAPE = re.compile(r"\\([\s\S]?)")
_TILDE = re.compile(r"[ \t]*+~")
_DASH = re.compile(r"[ \t]*+-(?!>)[ \t]*")
_ELSE = re.compile(r"else[ \t]*+:")
_CLOSE = re.compile(r"[ \t]*+\}")
_KIND_SIGNS = {"!": "once", "&": "cycle", "~": "shuffle", "$": "stopping"}
_KIND = "(?:once|cycle|shuffle|stopping)"
_KINDS = re.compile(rf"([!&~$]+)|({_KIND}(?:[ \t]++{_KIND})*+)[ \t]*+:")
_MIXED_KINDS = ({"shuffle", "once"}, {"shuffle", "stopping"})


class ContentParser(ExpressionParser):
    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self._braces: dict[tuple[int, bool, bool], tuple[Node | None, int]] = {}
        """Memoised, since what stands in braces is tried in several ways."""

    @abstractmethod
    def block(self) -> Weave:
        """The lines of one branch, up to the next dash or the closing brace."""

    def content(self) -> list[Node]:
        if tilde := self.match(_TILDE):
            message = "`~` must begin its own line"
            self.error(
                message, self.span(tilde.end() - 1), "within a line, logic goes in `{ }`; write `\\~` for the sign"
            )
        parts: list[Node] = []
        current = parts
        while True:
            start = self.position
            if found := self.match(_STRING_TEXT if self.in_string else _CHOICE_TEXT if self.in_choice else _TEXT):
                text = _ESCAPE.sub(r"\1", found[0]) if "\\" in found[0] else found[0]
                current.append(syntax.Text(self.span(start + len(found[0]) - len(found[0].lstrip(" \t"))), text))
            elif self.sees("{"):
                if logic := self._in_braces():
                    current.append(logic)
            elif self.take("<>"):
                current.append(syntax.Glue(self.span(start)))
            elif self.take("#"):
                if self.in_string:
                    self.error("a string cannot hold a tag", self.span(start), "write `\\#` for the sign")
                current = []
                parts.append(syntax.Tag(self.span(start), current))
                self.skip_space()
            else:
                break
        if not self.in_choice and (diverts := self.diverts()):
            parts.extend(diverts)
        return parts

    def _in_braces(self) -> Node | None:
        key = start, in_string, _ = self.position, self.in_string, self.in_choice
        if key not in self._braces:
            self.descend()
            self.take("{")
            self.skip_space()
            logic = self._logic(start)
            if not (logic and self.match(_CLOSE)):
                self._recover(start, is_empty=not logic and self.sees("}"))
            if logic:
                logic.at = self.span(start)
            self.in_string = in_string
            self.depth -= 1
            self._braces[key] = logic, self.position
        logic, self.position = self._braces[key]
        return logic

    def _recover(self, start: int, is_empty: bool) -> None:
        """Reports braces that do not close where they should, and goes to their end or the end of the line."""
        opening = self.span(start, start + 1)
        if self.text.find("\n", start, self.position) >= 0:
            if next(reversed(self.problems), 0) < opening.line:
                self.error("this `{` is never closed", opening, "end the block with `}` on a line of its own")
            self.position = self.text.rfind("\n", start, self.position)
            return
        before = self.position
        close = self.skip_line().find("}")
        if close < 0:
            self.error("this `{` is never closed", opening, "write `\\{` for the sign itself")
            return
        self.position = before + close + 1
        if is_empty:
            self.error("there is nothing between these braces", self.span(start))
        else:
            help = "write `{value}`, `{condition: text}` or `{one|two}`"
            self.error("ink cannot read what stands between these braces", self.span(start), help)

    def _logic(self, start: int) -> Node | None:
        inside = self.position
        if found := self.match(_KINDS):
            kinds = {_KIND_SIGNS[sign] for sign in found[1]} if found[1] else set(found[2].split())
            if len(kinds) > 1 and kinds not in _MIXED_KINDS:
                self.error(f"alternatives cannot be both {' and '.join(sorted(kinds))}", self.span(inside))
            elements = self._listed_elements() if self.newline() else self._inline_elements()
            return syntax.Alternatives(self.span(start), frozenset(kinds), elements) if elements else None
        subject = self._condition()
        if subject or self.at_line_end():
            branches = self._listed_branches(subject) if self.newline() else self._inline_branches()
            return syntax.Conditional(self.span(start), subject, branches) if branches else None
        elements = self._inline_elements()
        if len(elements) > 1 and _CLOSE.match(self.text, self.position):
            return syntax.Alternatives(self.span(start), frozenset({"stopping"}), elements)
        self.position = inside
        if value := self.expression():
            return syntax.Print(value.at, value)
        return None

    def _condition(self) -> Expression | None:
        """An expression and its colon."""
        start = self.position
        if value := self.expression():
            self.refuse_increment(value)
            if self.take(":"):
                return value
        self.position = start
        return None

    def _inline(self) -> Weave:
        start = self.position
        parts = self.content()
        return Weave(self.span(start), parts)

    def _inline_elements(self) -> list[Weave]:
        elements = [self._inline()]
        while self.take("|"):
            elements.append(self._inline())
        return elements if elements[0].items or len(elements) > 1 else []

    def _listed_elements(self) -> list[Weave]:
        elements = []
        self.skip_blank_lines()
        while self.match(_DASH):
            elements.append(self.block())
        return elements

    def _inline_branches(self) -> list[Branch]:
        bodies = self._inline_elements()
        if bodies and not bodies[0].items:
            self.error("ink needs something before this `|`, if only a space", self.span(self.position))
        if len(bodies) > 2 and not bodies[-1].items:
            bodies.pop()
        if len(bodies) > 2 or (len(bodies) == 2 and not bodies[1].items and self.text.endswith("||", 0, self.position)):
            self.error("a condition can have only two outcomes: `{condition: yes|no}`", bodies[-1].at)
        return [Branch(body.at, None, index > 0, body) for index, body in enumerate(bodies)]

    def _listed_branches(self, subject: Expression | None) -> list[Branch]:
        self.skip_blank_lines()
        if subject and not _DASH.match(self.text, self.position):
            return self._block_and_else(subject)
        branches = []
        while branch := self._branch():
            branches.append(branch)
        for index, branch in enumerate(branches):
            is_last = branch is branches[-1]
            if branch.test:
                continue
            if not is_last and (not subject or len(branches) > 2):
                message = "`else` must be the last branch" if branch.is_else else "this branch has no condition"
                self.error(message, branch.at, None if branch.is_else else "write `- condition:`; is the `:` missing?")
            elif not subject and len(branches) == 1:
                self.error("this block has no condition", branch.at, "write `- condition:`; is the `:` missing?")
            branch.is_else = branch.is_else or index > 0
        if subject and len(branches) == 1 and branches[0].is_else:
            branches.insert(0, Branch(subject.at, None, False, Weave(subject.at, [])))
        return branches

    def _block_and_else(self, subject: Expression) -> list[Branch]:
        body = self.block()
        if not body.items:
            self.error("there is nothing in this block", subject.at)
        branches = [Branch(subject.at, None, False, body)]
        while branch := self._branch():
            if not branch.is_else or len(branches) > 1:
                help = "a gather cannot stand inside braces; for several conditions, leave the line of `{` empty"
                self.error("after `{condition:` and its lines, only one `- else:` can follow", branch.at, help)
            branches.append(branch)
        return branches

    def _branch(self) -> Branch | None:
        if not (dash := self.match(_DASH)):
            return None
        is_else = self.match(_ELSE) is not None
        test = None if is_else else self._condition()
        at = self.span(self.text.index("-", dash.start()))
        body = self.block()
        if not test and not body.items:
            self.error("there is nothing in this branch", at)
        return Branch(at, test, is_else, body)
