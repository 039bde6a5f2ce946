from collections.abc import Iterator

from storylint.plugin import Fault, Kind, ScenarioAnalysis, Severity, causes, rule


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
    structure = story.structure
    for gap in structure.gaps(Kind.LOCATION_FLAG):
        name = f"`{gap.variable.name}` of `{gap.variable.place}`"
        help = "set it with `set_location_flag`, or in the location's `initial_state`"
        if gap.self_locked:
            message = f"the flag {name} is needed before it can be set"
            help = "set it somewhere that a player can reach without it"
        elif gap.sources:
            message, help = f"the flag {name} is set only where no player can come", "open a way to where that happens"
        elif gap.needs:
            message = f"the flag {name} is needed but never set"
        elif gap.other_tests:
            message = f"the flag {name} is never set, so this test of it changes nothing"
        else:
            message = f"the flag {name} is cleared but never set"
        yield Fault(
            message + structure.stakes(causes.never_true(gap.variable)),
            gap.uses[0],
            gap.hint or help,
            gap.related,
            subject=name,
            severity=None if gap.needs else Severity.WARNING,
            explains=gap.explains,
            because=gap.because,
        )
