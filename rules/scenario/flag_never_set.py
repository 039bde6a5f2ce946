from collections.abc import Iterator

from storylint.plugin import Fault, Kind, ScenarioAnalysis, Severity, causes, rule


@rule("flag-never-set", Severity.ERROR)
def flag_never_set(story: ScenarioAnalysis) -> Iterator[Fault]:
    """A flag is tested, but no play can set it.

    Whatever needs the flag is shut for good. A flag that is only required to be unset, or only cleared, shuts
    nothing and is a warning. Free text may set flags that begin with `improv_`, so those are left alone; so are
    those listed under `external.flags`.

    ## Fails
    ```yaml story.yaml
    name: The Ferry
    start_node: quay
    nodes:
      quay:
        narrative: The last ferry waits.
        choice:
          options:
            - {id: board, text: Board, next_node: deck}
      deck:
        narrative: The wind rises.
        choice:
          options:
            - id: sail
              text: Sail
              precondition: {type: flag_set, flag: paid}
              next_node: home
    endings:
      home: {type: victory, narrative: You sail home.}
    ```

    ## Passes
    ```yaml story.yaml
    name: The Ferry
    start_node: quay
    nodes:
      quay:
        narrative: The last ferry waits.
        choice:
          options:
            - id: board
              text: Board
              consequence:
                - {type: set_flag, flag: paid}
              next_node: deck
      deck:
        narrative: The wind rises.
        choice:
          options:
            - id: sail
              text: Sail
              precondition: {type: flag_set, flag: paid}
              next_node: home
    endings:
      home: {type: victory, narrative: You sail home.}
    ```
    """
    structure = story.structure
    for gap in structure.gaps(Kind.FLAG):
        name = gap.variable.name
        help = "set it with `set_flag`, or list it under `external.flags` if it comes from outside this file"
        if gap.self_locked:
            message = f"the flag `{name}` is needed before it can be set"
            help = "set it somewhere that a player can reach without it"
        elif gap.sources:
            message, help = (
                f"the flag `{name}` is set only where no player can come",
                "open a way to where that happens",
            )
        elif gap.needs:
            message = f"the flag `{name}` is needed but never set"
        elif gap.other_tests:
            message = f"the flag `{name}` is never set, so this test of it changes nothing"
        else:
            message = f"the flag `{name}` is cleared but never set"
        yield Fault(
            message + structure.stakes(causes.never_true(gap.variable)),
            gap.uses[0],
            gap.hint or help,
            gap.related,
            subject=name,
            severity=None if gap.needs else Severity.WARNING,
            explains=gap.explains,
            because=(*gap.because, causes.mixed_up(name)),
        )
