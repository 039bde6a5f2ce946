from collections.abc import Iterator

from storylint.plugin import Fault, ScenarioAnalysis, Severity, causes, rule


@rule("unused-arrival-item", Severity.NOTE)
def unused_arrival_item(story: ScenarioAnalysis) -> Iterator[Fault]:
    """A node's `on_enter` gives an item that is named nowhere else.

    The player does not choose to take it, and nothing asks for it or takes it away. It may be a keepsake, or a slip
    for another item's name.

    ## Fails
    ```yaml story.yaml
    name: The Ferry
    start_node: quay
    nodes:
      quay:
        narrative: A stranger presses a ticket into your hand.
        on_enter:
          - {type: gain_item, item: ticket}
        choice:
          options:
            - {id: sail, text: Sail, next_node: home}
    endings:
      home: {type: victory, narrative: You sail home.}
    ```

    ## Passes
    ```yaml story.yaml
    name: The Ferry
    start_node: quay
    nodes:
      quay:
        narrative: A stranger presses a ticket into your hand.
        on_enter:
          - {type: gain_item, item: ticket}
        choice:
          options:
            - {id: sail, text: Sail, precondition: {type: has_item, item: ticket}, next_node: home}
    endings:
      home: {type: victory, narrative: You sail home.}
    ```
    """
    usage = story.structure.usage
    for item in story.structure.lone_arrival_items():
        [(gift, site), *_] = usage.writes_of(item)
        yield Fault(
            f"`{site}` gives the item `{item.name}` on arrival, and nothing else names it",
            gift.span,
            "let a later `precondition` ask for it, or remove it",
            because=(causes.misspelt(item),),
        )
