"""Turns a SugarCube passage into its tree."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from storylint.formats.twine.container.text import Text
from storylint.formats.twine.context import Context
from storylint.formats.twine.html_tags import attributes, behaviour, visible
from storylint.formats.twine.javascript.scripts import effects_of
from storylint.formats.twine.javascript.syntax import ESCAPE, unescape
from storylint.formats.twine.limits import too_nested
from storylint.formats.twine.links import links_with_open_quote, near_links
from storylint.formats.twine.sugarcube.arguments import Arguments
from storylint.formats.twine.sugarcube.expressions import VARIABLE
from storylint.formats.twine.sugarcube.macros import CONTAINERS, KNOWN, link, macro
from storylint.formats.twine.sugarcube.tags import CHILDREN, Tag, find_tags, tag_at
from storylint.formats.twine.tree import (
    FOREIGN_HELP,
    MAX_NESTING,
    Body,
    Call,
    Constant,
    Evaluate,
    Include,
    Markup,
    Node,
    Prose,
    Region,
    Script,
    Variable,
)
from storylint.formats.twine.walking import walk
from storylint.source.problem import Problem

_MARKUP = re.compile(
    rf"""(?P<macro><<)
  | (?P<link>\[\[(?!\[)|\[[<>]?(?i:img)\[)
  | (?P<hidden>/\*|/%|<!--|\"\"\"|\{{\{{\{{|<(?i:nowiki|html)>|<(?i:style|script)\b[^<>]{{0,2000}}+>)
  | (?P<text>\$\$|__|(?:https?|mailto|data):[^\s'"<\[]++)
  | (?P<variable>(?a:{VARIABLE}(?:\.[A-Za-z$_][\w$]*+|\[(?:\d++|"[^"\n]*+"|'[^'\n]*+'|{VARIABLE})\])*+))
  | (?P<style>@@(?P<names>(?:\s*+[#.][\w-]++)++\s*+;)?)
  | (?P<tag><(?P<element>/?[A-Za-z][\w-]*+)(?:\s(?:"[^"]*+"|'[^']*+'|[^'"<>])*+|/)?>)""",
    re.VERBOSE,
)
"""In prose a name ends at the first letter outside ASCII, so Chinese needs no space after it."""
_CLOSERS = {"/*": "*/", "/%": "%/", "<!--": "-->", '"""': '"""', "{{{": "}}}"}
_HARLOWE = re.compile(r"\((?:set|put|if|else-?if|else|unless|display|go-?to|link-[\w-]+):(?=\s*(?:$|[\"')]))")
_FILLED = re.compile(r"""data-(?:init-)?passage\s*=\s*(["'])([^"'\n]{1,300})\1""")
_MEDIA = ("audio", "img", "source", "track", "video")
_PARENTS = {child: parent for parent, children in CHILDREN.items() for child in children}


class _Element(NamedTuple):
    """An HTML element or `@@` style that is still open, and the position of its first node."""

    name: str
    selectors: tuple[str, ...]
    first: int


def parse(text: Text, context: Context, spans_lines: bool) -> Markup:
    """`spans_lines` is for a passage whose line breaks are dropped. Raises UnreadableError."""
    markup = Markup()
    markup.body = _Parser(text, context, markup, 0, spans_lines).body(0, len(text.value))
    return markup


def parse_interface(text: Text, context: Context) -> Markup:
    """`StoryInterface` is plain HTML, in which `data-passage` fills an element with a passage, if there is one."""
    scripts = [node for node in walk(parse(text, context, True).body) if isinstance(node, Script)]
    named = (Constant(found[2], text.span(*found.span(2))) for found in _FILLED.finditer(text.value))
    return Markup((*scripts, *(Include(name, name.at) for name in named if name.value in context.passages)))


class _Parser:
    def __init__(self, text: Text, context: Context, markup: Markup, depth: int, spans_lines: bool) -> None:
        self._text, self._context, self._markup, self._depth = text, context, markup, depth
        self._arguments = Arguments(text, context, self._inner, spans_lines or "<<nobr" in text.value)
        self._tags = find_tags(text, context.budget)
        self._absent: set[str] = set()

    def body(self, start: int, end: int) -> Body:
        if self._depth > MAX_NESTING:
            raise too_nested(self._text.span(start, start))
        self._depth += 1
        outer_scripts, self._arguments.scripts = self._arguments.scripts, []
        nodes: list[Node] = []
        elements: list[_Element] = []
        shown = position = start
        while found := _MARKUP.search(self._text.value, position, end):
            self._context.budget.spend(self._text, position)
            made, position = self._read(found, end)
            if made is not None:
                nodes += (*self._prose(shown, found.start()), *self._arguments.scripts, *made)
                self._arguments.scripts, shown = [], position
                self._track(found, nodes, elements)
        nodes += self._prose(shown, end)
        self._arguments.scripts = outer_scripts
        self._depth -= 1
        return tuple(nodes)

    def _read(self, found: re.Match[str], end: int) -> tuple[Body | None, int]:
        """What the markup stands for, or None if it is mere text; and where it ends."""
        start, after = found.span()
        match found.lastgroup:
            case "macro":
                tag = self._tags.get(start) or tag_at(self._text, start, self._context.budget)
                if tag and tag.end <= end:
                    return self._macro(tag, end)
                self._cut_short(start, end)
            case "link" if brackets := self._arguments.brackets(start, end):
                if not brackets.target:
                    return (), brackets.end
                setter = self._arguments.statements(*brackets.setter) if brackets.setter else ()
                read = self._arguments.reads(*brackets.label) if brackets.label != brackets.target else None
                label = " ".join(self._text.value[slice(*brackets.label)].split())
                made = link(
                    label, self._arguments.target(*brackets.target), setter, self._text.span(start, brackets.end)
                )
                return ((Evaluate(read), made) if read else (made,)), brackets.end
            case "hidden":
                return self._hidden(found, end)
            case "variable" if found[0][0] == "$" or not self._text.value[start - 1 : start].isalnum():
                is_plain = re.fullmatch(VARIABLE, found[0])
                at = self._text.span(start, after)
                value = Variable(found[0], at) if is_plain else self._arguments.expression(start, after)
                return (Evaluate(value, is_printed=True, is_naked=True),), after
            case "style":
                return (), after
            case "tag":
                return tuple(self._tag(found, end)), after
        return None, after

    def _prose(self, start: int, end: int) -> Iterator[Prose]:
        written = self._text.value[start:end]
        if words := visible(written.strip("\\ \n\t")):
            if foreign := _HARLOWE.search(self._text.value, start, end):
                message, help = "this is a Harlowe macro, which SugarCube shows as text", FOREIGN_HELP
                self._markup.problems.append(
                    Problem("syntax-error", message, self._text.span(*foreign.span()), help, severity="warning")
                )
                self._markup.is_garbled = True
            if "]" in written:
                self._markup.problems += near_links(self._text, start, end, self._context.passages)
                self._markup.problems += links_with_open_quote(self._text, start, end, self._context.passages)
            first = end - len(written.lstrip("\\ \n\t"))
            yield Prose(words, self._text.span(first, start + len(written.rstrip("\\ \n\t"))))

    def _hidden(self, found: re.Match[str], end: int) -> tuple[Body | None, int]:
        """A comment, or a stretch in which markup means nothing."""
        element = re.match(r"<(\w+)", found[0])
        closer = f"</{element[1]}>" if element else _CLOSERS[found[0]]
        stop = -1 if closer in self._absent else self._text.value.find(closer, found.end())
        if stop < 0:
            self._absent.add(closer)
        if not 0 <= stop < end:
            self._context.budget.spend(self._text, found.start(), max(stop - end, 0) // 1000)
            return None, found.end()
        inside, at = self._text.value[found.end() : stop], self._text.span(found.start(), stop + len(closer))
        kind = element[1].lower() if element else found[0]
        if kind in ("script", "html"):
            effects = effects_of(inside, self._context.budget)
            if source := attributes(self._text, *found.span()).get("src"):
                effects.imports.add(self._text.value[slice(*source)])
            return (Script(effects, at),), stop + len(closer)
        is_shown = kind in ('"""', "{{{", "nowiki")
        return ((Prose(visible(inside), at),) if is_shown else ()), stop + len(closer)

    def _macro(self, tag: Tag, end: int) -> tuple[Body, int]:
        name, at = tag.name, self._text.span(tag.start, tag.end)
        closer = tag.closer if tag.closer and tag.closer.end <= end else None
        if name not in KNOWN or name in self._context.redefined:
            closed = name[1:] if name[0] == "/" else name.removeprefix("end")
            if closed != name and closed in CONTAINERS and closed not in self._context.redefined:
                self._report(
                    tag, f"`<<{name}>>` has no `<<{closed}>>` to close", f"remove it, or add the `<<{closed}>>`"
                )
            elif name in _PARENTS and not self._context.redefined:
                self._report(
                    tag, f"`<<{name}>>` stands outside any `<<{_PARENTS[name]}>>`", "look for a closing tag above it"
                )
            else:
                values = tuple(self._arguments.of(tag))
                contents = self.body(tag.end, closer.start) if closer else None
                return (Call(name, values, contents, at),), (closer or tag).end
            return (), tag.end
        if name in CONTAINERS and not closer:
            self._report(tag, f"`<<{name}>>` is never closed", f"add `<</{name}>>` where it should end")
            return (), tag.end
        for child in tag.children:
            if child.name == "else" and child.arguments[0] != child.arguments[1]:
                self._report(child, "`<<else>>` takes no condition", "write `<<elseif ...>>`, as one word")
            elif child.name == "else" and child is not tag.children[-1]:
                self._report(
                    child, "`<<else>>` must be the last clause of its `<<if>>`", "move it, or write `<<elseif>>`"
                )
        return tuple(macro(tag, self._arguments, self.body)), closer.end if closer and name in CONTAINERS else tag.end

    def _cut_short(self, start: int, end: int) -> None:
        found = re.compile(r"(?a)<<(/?(\w+))").match(self._text.value, start, end)
        if found and found[2] in KNOWN:
            tag = Tag(found[1], start, (start, start), found.end())
            self._report(tag, f"`<<{found[1]}` is never closed", "end it with `>>`")

    def _tag(self, found: re.Match[str], end: int) -> Iterator[Node]:
        text, at = self._text, self._text.span(*found.span())
        values = attributes(text, *found.span())
        computed = {
            name.removeprefix("@").removeprefix("sc-eval:"): self._arguments.expression(*place)
            for name, place in values.items()
            if name.startswith(("@", "sc-eval:"))
        }
        target = computed.pop("data-passage", None)
        yield from map(Evaluate, computed.values())
        place = values.get("data-passage")
        target = self._arguments.target(*place) if place and place[0] < place[1] else target
        if not target or found["element"].lower() in _MEDIA or found["element"].lower() == "image":
            yield from behaviour(text, *found.span(), self._context.budget)
            return
        stop = text.value.find(f"</{found['element']}", found.end(), min(end, found.end() + 2000))
        label = visible(text.value[found.end() : stop]) if stop > 0 else ""
        setter = self._arguments.statements(*values["data-setter"]) if "data-setter" in values else ()
        yield from (each for each in behaviour(text, *found.span(), self._context.budget) if isinstance(each, Script))
        yield link(label or text.between(target.at), target, setter, at)

    def _track(self, found: re.Match[str], nodes: list[Node], elements: list[_Element]) -> None:
        """Gathers the nodes of an element that has an id or a class into a region."""
        if found.lastgroup == "style":
            name = "/@@" if not found["names"] and elements and elements[-1].name == "@@" else "@@"
            selectors = re.findall(r"[#.][\w-]+", found["names"] or "")
        elif found.lastgroup == "tag":
            name, values = found["element"].lower(), attributes(self._text, *found.span())
            selectors = [
                sign + word
                for key, sign in (("id", "#"), ("class", "."))
                for word in self._text.value[slice(*values.get(key, (0, 0)))].split()
            ]
        else:
            return
        if name[0] != "/":
            elements[:] = [*elements[-MAX_NESTING:], _Element(name, tuple(selectors), len(nodes))]
        elif any(each.name == name[1:] for each in elements):
            while (closed := elements.pop()).name != name[1:]:
                pass
            if closed.selectors and len(elements) < MAX_NESTING // 8:
                nodes[closed.first :] = [Region(closed.selectors, tuple(nodes[closed.first :]))]

    def _inner(self, start: int, end: int) -> Body:
        """Markup inside a string. It may be a mere piece, so its slips are not reported."""
        text = self._text.unescaped(start, end, ESCAPE, unescape)
        return _Parser(text, self._context, Markup(), self._depth + 8, False).body(0, len(text.value))

    def _report(self, tag: Tag, message: str, help: str) -> None:
        """Only the first, since the others mostly follow from it."""
        if not self._markup.is_garbled:
            self._markup.problems.append(Problem("syntax-error", message, self._text.span(tag.start, tag.end), help))
        self._markup.is_garbled = True
