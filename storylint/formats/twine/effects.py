"""What unknown code could do to a story."""

import re
from dataclasses import dataclass, field, fields

_MARKUP = re.compile(r"\[\[|<<[a-zA-Z=-]|data-passage|passage-name|\((?:link|click|go-?to|display|set|put)[\w-]*:")
_VARIABLE = re.compile(r"(?<![\w$])[$_][A-Za-z$][\w$]*")
_SETS = re.compile(
    r"(?i)<<(?:set|unset|run|for|cycle|\w+box|textarea|radiobutton)\b|\]\[|data-setter|\((?:set|put|move):"
)
_GOES = re.compile(
    r"""(?ix) (?:<<(?:goto|link|button|choice|click|actions)\b | \[\[ | (?:data-passage|passage-name)=
    | \((?:go-?to|redirect|link[\w-]*goto|click-?goto):) """
)
_SHOWS = re.compile(r"(?i)<<(?:include|display)\b|\(display:")
_WHOLE_LINK = re.compile(r"\[\[(?:[^\[\]\n]{0,300}?(?:\||->))?([^\[\]|\n$<]{1,300})\](?:\]|(?=\[))")
_WHOLE_JUMP = re.compile(r"""(?:<<goto\s+|\(go-?to:\s*|data-passage=)(["'])([^"'\n$]{1,300})\1(?!\s*\+)""")
_CALLS = re.compile(r"<<([A-Za-z][\w-]*)")

ANY = "*"
"""In a set of names: any name at all."""
VISITS = "visits"
"""Among the variables: the record of the passages visited."""
SETUP = "setup"
"""Among the variables: all that SugarCube's `setup` object holds."""


@dataclass(eq=False)
class Effects:
    writes: set[str] = field(default_factory=set)
    """Variables that it may set."""
    reads: set[str] = field(default_factory=set)
    """Variables that it may read. An array or object that it reads it may also change."""
    goes_to: set[str] = field(default_factory=set)
    shows: set[str] = field(default_factory=set)
    """Passages whose markup it may run without going there."""
    calls: set[str] = field(default_factory=set)
    """Macros and widgets that it may run."""
    texts: set[str] = field(default_factory=set)
    """Every string in it."""
    macros: set[str] = field(default_factory=set)
    """The macros that it defines."""
    starts: set[str] = field(default_factory=set)
    imports: set[str] = field(default_factory=set)
    """The addresses of scripts that it loads."""
    is_deferred: bool = False
    """It makes functions, which may run at any later time."""
    redirects: bool = False
    """It may send any link to one of `goes_to`."""
    leaves: bool = False
    """It may undo, restart, or go to another site."""
    rewrites: bool = False
    """It may add passages or change how markup is read."""

    def update(self, other: "Effects") -> None:
        for each in fields(self):
            setattr(self, each.name, getattr(self, each.name) | getattr(other, each.name))

    def add_text(self, text: str) -> None:
        """A string, which may be run as markup or be a piece of some."""
        self.texts.add(text)
        if not has_markup(text):
            return
        variables = set(_VARIABLE.findall(text))
        self.reads |= variables
        self.calls.update(_CALLS.findall(text))
        if _SETS.search(text):
            self.writes |= variables or {ANY}
        targets = [found[1].strip() for found in _WHOLE_LINK.finditer(text)]
        targets += [found[2] for found in _WHOLE_JUMP.finditer(text)]
        self.goes_to.update(targets, [ANY] if len(_GOES.findall(text)) > len(targets) else [])
        if _SHOWS.search(text):
            self.shows.add(ANY)


def has_markup(text: str) -> bool:
    return _MARKUP.search(text) is not None


def anything() -> Effects:
    return Effects({ANY}, {ANY}, {ANY}, {ANY}, {ANY}, macros={ANY}, is_deferred=True, leaves=True)
