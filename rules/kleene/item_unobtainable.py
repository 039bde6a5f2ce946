from collections.abc import Iterator

from storylint.plugin import Fault, Kind, ScenarioAnalysis, Severity, causes, rule

_SUPPLY_IT = "give it with `gain_item`, or put it in the starting `inventory`"
_WORDING = {
    "self-locked": ("is needed before it can be gained", "give it somewhere that a player can reach without it"),
    "out of reach": ("is given only where no player can come", "open a way to where that happens"),
    "needed": ("is needed but never given", _SUPPLY_IT),
    "tested": ("is never given, so this test of it changes nothing", _SUPPLY_IT),
    "removed": ("is lost but never given", _SUPPLY_IT),
}


@rule("item-unobtainable", Severity.ERROR)
def item_unobtainable(story: ScenarioAnalysis) -> Iterator[Fault]:
    """An item is needed, but no player can get it.

    It is not in the starting inventory, and either nothing gives it or it is given only behind a door that needs
    it. A location's `items` list gives nothing. An item that is only required to be missing, or only lost, shuts
    nothing and is a warning. List an item under `external.items` if it comes from outside the file.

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
              precondition: {type: has_item, item: ticket}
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
                - {type: gain_item, item: ticket}
              next_node: deck
      deck:
        narrative: The wind rises.
        choice:
          options:
            - id: sail
              text: Sail
              precondition: {type: has_item, item: ticket}
              next_node: home
    endings:
      home: {type: victory, narrative: You sail home.}
    ```
    """
    for gap in story.structure.gaps(Kind.ITEM):
        fault, help = _WORDING[gap.case]
        stakes = story.structure.stakes(causes.never_true(gap.variable))
        yield gap.fault(f"the item `{gap.variable.name}` {fault}{stakes}", help)
