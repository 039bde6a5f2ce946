"""Variables that nothing sets, and texts that a variable is tested for and never given."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from storylint.formats.twine.lowering.facts import Facts
from storylint.formats.twine.lowering.inference import Kind
from storylint.formats.twine.lowering.unknown_code import UnknownCode
from storylint.formats.twine.parsed import ParsedStory
from storylint.formats.twine.symbols import Use
from storylint.formats.twine.tree import Constant, Operation, Variable
from storylint.model import causes
from storylint.model.wording import listed
from storylint.source.problem import Problem, Related
from storylint.source.spelling import near_twin

_GIVEN = ("$args", "$contents")
_MOST_SUGGESTED = 200


def unset_variables(story: ParsedStory, unknown: UnknownCode, uses: Sequence[Use]) -> Iterator[Problem]:
    written = {use.name: use for use in reversed(uses) if use.role == "write"}
    reads: dict[str, list[Use]] = defaultdict(list)
    for use in uses:
        if use.kind == "variable" and use.name[0] == "$" and use.name not in written and use.name not in _GIVEN:
            reads[use.name].append(use)
    for count, (name, found) in enumerate(reads.items()):
        twin = near_twin(name, written) if count < _MOST_SUGGESTED else None
        first, *others = sorted(found, key=lambda use: use.role == "print")
        if unknown.writer_of(name):
            continue
        is_prose = first.role == "print" and not twin
        shows = "0" if story.is_harlowe else "undefined" if first.role == "read" else "shown as it is written"
        yield Problem(
            "variable-never-set",
            f"`{name}` is never set, so it is always {shows}",
            first.at,
            f"did you mean `{twin}`?"
            if twin
            else "set it before it is used" + (", or write `$$` for a dollar sign" if is_prose else ""),
            (
                *(Related(use.at, "also used here") for use in others),
                *([Related(written[twin].at, f"`{twin}` is set here")] if twin else []),
            ),
            explains=(
                causes.never_set(name),
                *(causes.not_understood(use.at) for use in found),
                *([causes.never_read(twin)] if twin else []),
            ),
            severity="note" if is_prose and not story.is_harlowe else None,
        )


def unset_texts(facts: Facts) -> Iterator[Problem]:
    """Only for a variable all of whose texts are written out in the story."""
    tests: dict[tuple[str, str], list[Operation]] = defaultdict(list)
    for item in facts.items:
        match item:
            case Operation("==" | "~=", (Variable(name), Constant(str(text)))) if name[0] == "$" and text:
                possible = facts.types.variables[name]
                is_closed = possible.kinds & Kind.TEXT and not possible.kinds & ~(
                    Kind.TEXT | Kind.OTHER | Kind.BOOLEAN | Kind.NUMBER
                )
                is_coerced = (
                    item.operator == "~=" and possible.kinds & (Kind.BOOLEAN | Kind.NUMBER) and not text.isalpha()
                )
                if is_closed and not is_coerced and text not in possible.texts:
                    tests[name, text].append(item)
    for (name, text), (first, *others) in tests.items():
        texts = sorted(facts.types.variables[name].texts)
        twin = near_twin(text, texts)
        values = listed((f'`"{each}"`' for each in texts if len(each) < 60), "or")
        yield Problem(
            "variable-never-set",
            f'`{name}` is never set to `"{text}"`, so this test always fails',
            first.at,
            f'did you mean `"{twin}"`?' if twin else f"the story only ever sets it to {values or 'other texts'}",
            tuple(Related(each.at, "also tested here") for each in others),
            explains=tuple(causes.shut(each.at) for each in (first, *others)),
        )
