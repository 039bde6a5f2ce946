from collections.abc import Iterator

from storylint.plugin import BranchingAnalysis, Fault, ScenarioAnalysis, Severity, causes, rule


@rule("dead-end", Severity.ERROR)
def dead_end(story: BranchingAnalysis) -> Iterator[Fault]:
    """A node has no options, and is not an ending.

    A player who comes to it can neither go on nor finish. In Kleene, a node in which the character dies or departs is
    no exception: play ends only on the next arrival. In Twine it is a linked passage that is still empty. ink reports
    such a place as a `runtime-error`.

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
            - {id: board, text: Board, next_node: deck}
      deck:
        narrative: The wind rises.
        choice:
          options:
            - {id: sail, text: Sail, next_node: home}
    endings:
      home: {type: victory, narrative: You sail home.}
    ```
    """
    yield from story.problems("dead-end")
    if not isinstance(story, ScenarioAnalysis):
        return
    ending = "move it under `endings`" if story.scenario.has_conditions else "give it `type: ending`"
    for node in story.structure.nodes:
        if not node.options:
            yield Fault(
                f"`{node.id}` has no options and is not an ending, so play stops there",
                node.span,
                f"give it an option, or {ending}",
                explains=(causes.unlinked(node.id),),
                because=(causes.malformed(node.id),),
            )
