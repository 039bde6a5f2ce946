from collections.abc import Iterator

from storylint.plugin import Fault, Related, ScenarioAnalysis, Severity, causes, rule


@rule("ambiguous-id", Severity.WARNING)
def ambiguous_id(story: ScenarioAnalysis) -> Iterator[Fault]:
    """A node and an ending have the same id.

    Every link with that id goes to the ending, so the node is never played.

    ## Fails
    ```yaml story.yaml
    name: The Ferry
    start_node: quay
    nodes:
      quay:
        narrative: The last ferry waits.
        choice:
          options:
            - {id: sail, text: Sail, next_node: home}
      home:
        narrative: The door is open.
        choice:
          options:
            - {id: enter, text: Go in, next_node: home}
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
            - {id: sail, text: Sail, next_node: porch}
      porch:
        narrative: The door is open.
        choice:
          options:
            - {id: enter, text: Go in, next_node: home}
    endings:
      home: {type: victory, narrative: You sail home.}
    ```
    """
    for name, node in story.scenario.nodes.items():
        if ending := story.scenario.endings.get(name):
            yield Fault(
                f"`{name}` is also the id of an ending, so this node is never played",
                node.span,
                "rename one of them",
                (Related(ending.span, "links go to this ending"),),
                explains=(causes.shadowed(name),),
            )
