"""Macros that do not exist, and SugarCube conditions that do not mean what they say."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from storylint.formats.twine.harlowe import macros as harlowe
from storylint.formats.twine.parsed import ParsedStory
from storylint.formats.twine.sugarcube import macros as sugarcube
from storylint.formats.twine.sugarcube.expressions import IS_NOT_UNTIL
from storylint.formats.twine.tree import FOREIGN_HELP, Assignment, Call, Constant, Expression, If, Operation, Variable
from storylint.formats.twine.walking import walk
from storylint.model import causes
from storylint.source.problem import Problem, Related
from storylint.source.spelling import near_twin

_IS_NOT = re.compile(r"\bis\s+not\b")
_EQUALITIES = ("==", "~=", "!=", "!~")


def twin_of(call: Call, story: ParsedStory) -> str | None:
    if story.is_harlowe:
        return near_twin(harlowe.canonical(call.name), harlowe.KNOWN)
    return near_twin(call.name.removeprefix("/"), [*sugarcube.KNOWN, "else", "elseif", *story.widgets])


def unknown_macros(story: ParsedStory, calls: Sequence[Call]) -> Iterator[Problem]:
    by_name: dict[str, list[Call]] = defaultdict(list)
    for call in calls:
        by_name[call.name].append(call)
    is_harlowe = story.is_harlowe
    for name, (first, *others) in by_name.items():
        form = "`({}:)`" if is_harlowe else "`<</{}>>`" if name[0] == "/" else "`<<{}>>`"
        twin = twin_of(first, story)
        as_prose = (
            "if it is prose, put a space after the bracket" if is_harlowe else "define it as a widget, or remove it"
        )
        yield Problem(
            "unknown-macro",
            f"there is no macro {form.format(name.removeprefix('/'))}, so the player is shown an error",
            first.at,
            f"did you mean {form.format(twin)}?" if twin else as_prose,
            tuple(Related(each.at, "also here") for each in others),
        )


def with_foreign_macros_merged(problems: Sequence[Problem]) -> Iterator[Problem]:
    """Macros of the other story format have one cause, however many they are."""
    foreign = [problem for problem in problems if problem.help == FOREIGN_HELP]
    yield from (problem for problem in problems if problem.help != FOREIGN_HELP)
    if foreign:
        explains = tuple(cause for problem in foreign for cause in problem.explains)
        yield replace(
            foreign[0], related=tuple(Related(each.at, "also here") for each in foreign[1:]), explains=explains
        )


def misread_conditions(story: ParsedStory, may_assign: bool) -> Iterator[Problem]:
    """`may_assign` says that a script has switched off the engine's own check."""
    branches = (
        branch
        for markup in story.markup.values()
        for node in walk(markup.body)
        if isinstance(node, If)
        for branch in node.branches
    )
    is_new = story.format.version >= IS_NOT_UNTIL
    for branch in branches:
        for part in _conjuncts(branch.condition):
            explains = (causes.shut(part.at), causes.shut(branch.condition.at))
            match part:
                case Assignment(value=value) if _is_meant_as_test(value):
                    # Twee is built with the newest version at hand, whichever it names.
                    is_refused = story.is_published and not is_new and not may_assign
                    outcome = (
                        "SugarCube shows an error, and no branch" if is_refused else f"it sets `{part.variable.name}`"
                    )
                    yield Problem(
                        "assignment-in-condition",
                        f"this assigns where it should compare: {outcome}",
                        part.at,
                        "write `is`",
                        explains=explains,
                        severity=None if is_refused else "warning",
                    )
                case Operation("==", (_, Operation("not"))) if is_new and _IS_NOT.search(part.at.readable):
                    message = "since version 2.37, SugarCube reads `is not` as `is` and then `not`"
                    if not _is_boolean_test(part):
                        yield Problem("misread-condition", message, part.at, "write `isnot`", explains=explains)
        for item in walk([branch.condition]):
            match item:
                case Operation(
                    "||", (Operation(sign, (Variable(name), Constant())), Constant(str() | float()) as bare)
                ) if sign in _EQUALITIES and bare.value:
                    message = "this is always true, since the value after `or` is not compared with anything"
                    help = f"repeat `{name}` and the comparison after `or`"
                    yield Problem(
                        "misread-condition",
                        message,
                        item.at,
                        help,
                        explains=(causes.shut(item.at), causes.shut(branch.condition.at)),
                    )


def _conjuncts(condition: Expression) -> Iterator[Expression]:
    if isinstance(condition, Operation) and condition.operator in ("&&", "||", "not"):
        yield from (part for operand in condition.operands for part in _conjuncts(operand))
    else:
        yield condition


def _is_meant_as_test(value: Expression) -> bool:
    """To assign the result of a call and test it at once is an idiom."""
    return isinstance(next(_conjuncts(value)), Constant | Variable)


def _is_boolean_test(test: Operation) -> bool:
    """`is not true` comes to the same for a variable that is true or false."""
    return any(isinstance(each, Constant) and isinstance(each.value, bool) for each in walk(test.operands[1:]))
