from collections.abc import Iterator

from storylint.plugin import Fault, Kind, ScenarioAnalysis, Severity, causes, rule

_SUPPLY_IT = "set it with `set_flag`, or list it under `external.flags` if it comes from outside this file"
_WORDING = {
    "self-locked": ("is needed before it can be set", "set it somewhere that a player can reach without it"),
    "out of reach": ("is set only where no player can come", "open a way to where that happens"),
    "needed": ("is needed but never set", _SUPPLY_IT),
    "tested": ("is never set, so this test of it changes nothing", _SUPPLY_IT),
    "removed": ("is cleared but never set", _SUPPLY_IT),
}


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
    for gap in story.structure.gaps(Kind.FLAG):
        fault, help = _WORDING[gap.case]
        stakes = story.structure.stakes(causes.never_true(gap.variable))
        yield gap.fault(f"the flag `{gap.variable.name}` {fault}{stakes}", help, causes.mixed_up(gap.variable.name))
