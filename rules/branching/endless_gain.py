from collections.abc import Iterator
from dataclasses import replace

from storylint.plugin import BranchingAnalysis, Fault, Related, Severity, rule


@rule("endless-gain", Severity.NOTE, needs_proofs=True)
def endless_gain(story: BranchingAnalysis) -> Iterator[Fault]:
    """A reward that a choice or a place asks for can be taken again and again at no cost.

    storylint plays the loop 30 times, or up to 300 where the story tests for higher figures. A cost is any number that
    falls, or time on a clock that the story tests. Loops that need luck or more than six choices are not found.

    ## Fails
    ```ink story.ink
    VAR coins = 0
    - (quay)
    + [Pick up the dropped coin]
      ~ coins++
      -> quay
    + {coins >= 5} [Take a cabin] -> END
    ```

    ## Passes
    ```ink story.ink
    VAR coins = 4
    - (quay)
    * [Pick up the dropped coin]
      ~ coins++
      -> quay
    + {coins >= 5} [Take a cabin] -> END
    ```
    """
    for each in story.answers.endless_gains:
        name, steps = each.term.name, list(each.witness)
        steps[-each.round] = replace(steps[-each.round], remark="repeat from here")
        places = ((each.at, "it is given here"), (each.tested_at, f"`{name}` is asked for here"))
        yield Fault(
            f"{story.words.choice(each.choice)} can be taken again and again at no cost, "
            f"and raises `{name}` by {each.amount} each time",
            each.choice.at or story.verdicts.home,
            "let it be taken once, or give it a cost",
            tuple(Related(at, words) for at, words in places if at),
            subject=f"{each.choice.node}/{each.choice.name} {name}",
            witness=tuple(steps),
        )
