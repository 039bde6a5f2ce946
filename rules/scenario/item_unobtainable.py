from collections.abc import Iterator

from storylint.plugin import Fault, Kind, ScenarioAnalysis, Severity, causes, rule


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
    structure = story.structure
    for gap in structure.gaps(Kind.ITEM):
        name = gap.variable.name
        help = "give it with `gain_item`, or put it in the starting `inventory`"
        if gap.self_locked:
            message = f"the item `{name}` is needed before it can be gained"
            help = "give it somewhere that a player can reach without it"
        elif gap.sources:
            message, help = (
                f"the item `{name}` is given only where no player can come",
                "open a way to where that happens",
            )
        elif gap.needs:
            message = f"the item `{name}` is needed but never given"
        elif gap.other_tests:
            message = f"the item `{name}` is never given, so this test of it changes nothing"
        else:
            message = f"the item `{name}` is lost but never given"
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
