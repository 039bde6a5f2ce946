from collections.abc import Iterator

from storylint.plugin import BranchingAnalysis, Fault, Related, Severity, quoted, rule


@rule("route-narrowed", Severity.WARNING, needs_proofs=True)
def route_narrowed(story: BranchingAnalysis) -> Iterator[Fault]:
    """Every way to an ending now takes a choice that could be avoided at the revision given to `--since`.

    The finding has an old playthrough that avoided it, and stands at the step where that now fails. In ink and Twine an
    ending is a place where play stops. A choice that is new to the story is not reported.

    ## Fails
    ```ink story.ink (before)
    VAR coins = 2
    * [Pick a pocket]
      ~ coins += 5
    * [Queue]
    - * {coins >= 2} [Pay the fare] -> aboard
    * [Walk] -> END
    == aboard
    The ferry sails. -> END
    ```
    ```ink story.ink
    VAR coins = 2
    * [Pick a pocket]
      ~ coins += 5
    * [Queue]
    - * {coins >= 3} [Pay the fare] -> aboard
    * [Walk] -> END
    == aboard
    The ferry sails. -> END
    ```

    ## Passes
    ```ink story.ink (before)
    VAR coins = 2
    * {coins >= 2} [Pay the fare] -> END
    ```
    ```ink story.ink
    VAR coins = 3
    * {coins >= 3} [Pay the fare] -> END
    ```
    """
    for endings, choices, way in story.changes.narrowed() if story.changes else ():
        names = quoted((each.name for each in endings), "or")
        failure = (Related(way.at, f"the old way fails here: {way.failure}"),) if way.at else ()
        yield Fault(
            f"every way to {names} now takes {quoted(each.name for each in choices)}"
            + ("" if way.at else f"; {way.failure}"),
            way.at or endings[0].at or story.verdicts.home,
            "undo what shut the other ways, or open a new one",
            (*failure, *(Related(each.at, f"`{each.name}` can no longer be avoided") for each in choices if each.at)),
            subject=f"{names} {sorted(each.name for each in choices)}",
            witness=way.witness,
        )
