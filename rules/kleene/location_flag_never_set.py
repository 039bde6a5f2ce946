from collections.abc import Iterator

from storylint.plugin import Fault, Kind, ScenarioAnalysis, Severity, causes, rule

_SUPPLY_IT = "set it with `set_location_flag`, or in the location's `initial_state`"
_WORDING = {
    "self-locked": ("is needed before it can be set", "set it somewhere that a player can reach without it"),
    "out of reach": ("is set only where no player can come", "open a way to where that happens"),
    "needed": ("is needed but never set", _SUPPLY_IT),
    "tested": ("is never set, so this test of it changes nothing", _SUPPLY_IT),
    "removed": ("is cleared but never set", _SUPPLY_IT),
}


@rule("location-flag-never-set", Severity.ERROR)
def location_flag_never_set(story: ScenarioAnalysis) -> Iterator[Fault]:
    """A flag of a location is tested, but no play can set it.

    Each location has flags of its own, so setting the flag elsewhere does not count. A flag that is only required
    to be unset, or only cleared, shuts nothing and is a warning.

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
              precondition: {type: location_flag_set, location: tower, flag: lit}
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
                - {type: set_location_flag, location: tower, flag: lit}
              next_node: deck
      deck:
        narrative: The wind rises.
        choice:
          options:
            - id: sail
              text: Sail
              precondition: {type: location_flag_set, location: tower, flag: lit}
              next_node: home
    endings:
      home: {type: victory, narrative: You sail home.}
    ```
    """
    for gap in story.structure.gaps(Kind.LOCATION_FLAG):
        fault, help = _WORDING[gap.case]
        stakes = story.structure.stakes(causes.never_true(gap.variable))
        yield gap.fault(
            f"the flag `{gap.variable.name}` of `{gap.variable.place}` {fault}{stakes}",
            help,
            causes.misspelt(gap.variable),
        )
