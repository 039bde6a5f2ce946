from collections.abc import Iterator

from storylint.plugin import Fault, Node, ScenarioAnalysis, Severity, causes, rule


@rule("gated-start", Severity.ERROR)
def gated_start(story: ScenarioAnalysis) -> Iterator[Fault]:
    """The start node has a `precondition`.

    A game refuses to start at a gated node, even if the condition holds.

    ## Fails
    ```yaml story.yaml
    name: The Ferry
    initial_character: {inventory: [ticket]}
    start_node: quay
    nodes:
      quay:
        narrative: The last ferry waits.
        precondition: {type: has_item, item: ticket}
        choice:
          options:
            - {id: sail, text: Sail, next_node: home}
    endings:
      home: {type: victory, narrative: You sail home.}
    ```

    ## Passes
    ```yaml story.yaml
    name: The Ferry
    initial_character: {inventory: [ticket]}
    start_node: quay
    nodes:
      quay:
        narrative: The last ferry waits.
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
    start = story.scenario.start
    node = story.scenario.place(start.target) if start else None
    if isinstance(node, Node) and node.gate:
        yield Fault(
            f"the start node `{node.id}` has a `precondition`, so the game refuses to start",
            node.gate.span,
            "move the condition to the options that it should shut",
            explains=(causes.GATED_START,),
        )
