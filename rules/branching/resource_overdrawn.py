from collections.abc import Iterator

from storylint.plugin import BranchingAnalysis, Fault, Related, Severity, Unchecked, listed, rule


@rule("resource-overdrawn", Severity.WARNING, needs_proofs=True)
def resource_overdrawn(story: BranchingAnalysis) -> Iterator[Fault | Unchecked]:
    """A choice tests a number, takes more than it tested for, and leaves a player below zero.

    The finding has the playthrough. Relationships are left alone, and so is a number of which the story at once asks
    whether it has run out. A price that is worked out during play is tried on one way to the choice only.

    ## Fails
    ```ink story.ink
    VAR coins = 2
    * {coins >= 2} [Pay the fare]
      ~ coins -= 3
    * [Walk]
    - -> END
    ```

    ## Passes
    ```ink story.ink
    VAR coins = 2
    * {coins >= 2} [Pay the fare]
      ~ coins -= 2
    * [Walk]
    - -> END
    ```
    """
    found, unsettled = story.answers.overdrafts
    if unsettled:
        yield Unchecked(f"there are too many ways to come to {listed(map(story.words.choice, unsettled))}")
    for each in found:
        name = each.term.name
        yield Fault(
            f"{story.words.choice(each.choice)} tests that `{name}` is at least {each.tested} but takes {each.taken}, "
            f"which can leave a player with {each.left}",
            each.choice.at or story.verdicts.home,
            f"test for {each.taken}, or take no more than {each.tested}",
            (Related(each.at, "it is taken here"),) if each.at else (),
            subject=f"{each.choice.node}/{each.choice.name} {name}",
            witness=each.witness,
        )
