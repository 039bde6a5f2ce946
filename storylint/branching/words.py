"""The words in which findings speak of a story."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence

from storylint.branching.needs import Need
from storylint.model.severity import Severity
from storylint.model.wording import counted, listed, quoted
from storylint.program.blocks import Block, Choice, Goal, Place
from storylint.program.expressions import Doubt, Expression, Variable
from storylint.program.values import UNKNOWN, Value

_LONGEST_QUOTE = 60


class Words:
    """A format subclasses this, and overrides what it says in its own way."""

    node = "node"
    option = "option"
    link = "link"
    """What leads to a node."""
    stranded = "stands where play never comes"
    """What follows "it", for a choice or a text that nothing leads to."""
    lost_call = "lies on a way that play never takes"
    """What follows "it", for what comes after a call that never returns."""
    stuck = Severity.ERROR
    """How grave it is that a player cannot finish. It is no error where the endings are a guess."""
    declare_ending = ""
    """How to say that play is meant to stop at a node, to complete "give it a way out, or ..."."""

    gist: str | None = None
    """Sums up the findings about what is shut, once they are folded into a cause. With None, each is spelt out."""
    folds_pasted_guards = False
    """Whether a condition that shuts things in several places, in the same words, is one cause."""

    def may_be_ending(self, asks: Collection[Block], has_shut_exit: bool) -> bool:
        """Whether a trap in which play waits at these blocks may well be meant."""
        return False

    def noun(self, place: str) -> str:
        """What a node of this name is."""
        return self.node

    def nodes(self, places: Iterable[str]) -> str:
        """Such as "3 knots and 1 stitch"."""
        kinds = Counter(map(self.noun, places))
        return listed(counted(count, noun, plural(noun)) for noun, count in kinds.items()) or counted(0, self.node)

    def choice(self, choice: Choice) -> str:
        return quote(choice.name) + (f" in `{choice.node}`" if choice.node else "")

    def goal(self, goal: Place | Choice) -> str:
        return self.choice(goal) if isinstance(goal, Choice) else f"`{goal.name}`"

    def goals(self, goals: Collection[Place | Choice]) -> str:
        """Such as "3 choices and the knot `cellar`". Text is mentioned only where there is nothing else."""
        nodes = [goal.name for goal in goals if isinstance(goal, Place) and goal.kind != "text"]
        choices = sum(isinstance(goal, Choice) for goal in goals)
        parts = [counted(choices, self.option)] if choices else []
        if len(nodes) > 2 or len(nouns := set(map(self.noun, nodes))) > 1:
            parts.append(self.nodes(nodes))
        elif nodes:
            parts.append(f"the {plural(*nouns) if len(nodes) > 1 else nouns.pop()} {quoted(nodes)}")
        return listed(parts) or counted(len(goals), "piece of text", "pieces of text")

    def text(self, value: Value) -> str | None:
        """What the player reads, given the value of `Offer.text`."""
        return value if isinstance(value, str) else None

    def value(self, variable: Variable, value: Value) -> str | None:
        """None for a value that is not worth showing."""
        if isinstance(value, bool):
            return str(value).lower()
        if isinstance(value, str):
            return f'"{value}"' if len(value) <= _LONGEST_QUOTE else None
        return str(value) if isinstance(value, int | float) else None

    def need(self, need: Need) -> str:
        """What follows "needs". The source is quoted, unless the `note` of the `Written` is a text to use instead."""
        if not (written := need.written):
            return "a condition"
        words = written.note if isinstance(written.note, str) else quote(written.at.readable)
        return words if need.wanted else f"{words} to be false"

    def unmet(self, needs: Sequence[Need]) -> str:
        """What follows "it", for a choice that is shut to a player just now."""
        return f"needs {listed(map(self.need, needs))}"

    def reason(self, needs: Sequence[Need], obstacle: str) -> str:
        """What follows "it", given the needs that cannot be met together, and why not."""
        if len(needs) > 1 or needs[0].wanted:
            return f"needs {listed(map(self.need, needs))}; {obstacle}"
        passed_by = f"is always passed by, since {self.need(needs[0]._replace(wanted=True))} always holds here"
        return (
            f"{passed_by} ({obstacle.replace(' here', '')})"
            if needs[0].bound and obstacle != self.never(needs[0])
            else passed_by
        )

    def never(self, need: Need) -> str:
        """That no player meets the need here."""
        return "that is never so here"

    def nearest(self, variable: Variable, number: int, is_highest: bool, is_attained: bool) -> str:
        """How near to a bound a player can come."""
        if not is_attained:
            return f"it is never {'above' if is_highest else 'below'} {self.value(variable, number)} here"
        return f"the {'most' if is_highest else 'least'} possible here is {self.value(variable, number)}"

    def circumstances(self, need: Need, value: Callable[[Expression], Value]) -> Iterator[str]:
        """How a player stands who does not meet the need. Each phrase begins with a preposition."""
        variables = need.variables
        values = [
            None if each.hidden or value(each) is UNKNOWN else self.value(each, value(each)) for each in variables
        ]
        if variables and all(values):
            yield from (f"with `{each.name}` at {shown}" for each, shown in zip(variables, values, strict=True))
        elif need.written and not isinstance(need.written.note, str):
            yield f"while {quote(need.written.at.readable)} is {'false' if need.wanted else 'true'}"

    def unknown(self, doubts: Sequence[Doubt]) -> tuple[str, str]:
        """What follows "it depends on", and what to do about that."""
        things = listed(dict.fromkeys(doubt.what for doubt in doubts if doubt.what), most=3) or "code"
        return f"{things}, which storylint cannot follow", "play these parts through yourself"

    def causes(self, goal: Goal) -> tuple[str, ...]:
        """Further causes under which to fold the finding about a goal."""
        return ()


def quote(source: str) -> str:
    line = " ".join(source.split())
    return f"`{line if len(line) <= _LONGEST_QUOTE else line[: _LONGEST_QUOTE - 3] + '...'}`"


def plural(noun: str) -> str:
    return noun + ("es" if noun.endswith("ch") else "s")
