from collections.abc import Iterator

from storylint.plugin import Fault, Related, ScenarioAnalysis, Severity, rule


@rule("duplicate-option-id", Severity.WARNING)
def duplicate_option_id(story: ScenarioAnalysis) -> Iterator[Fault]:
    """Two options of one node have the same id.

    Saves, playthroughs and reports name a choice by its id, so they cannot tell the two apart.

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
            - {id: sail, text: Row, next_node: home}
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
            - {id: sail, text: Sail, next_node: home}
            - {id: row, text: Row, next_node: home}
    endings:
      home: {type: victory, narrative: You sail home.}
    ```
    """
    for node in story.structure.nodes:
        firsts = {option.id: option for option in reversed(node.options)}
        for option in node.options:
            if firsts[option.id] is not option:
                yield Fault(
                    f"`{node.id}` has another option with the id `{option.id}`",
                    option.span,
                    "rename one of them",
                    (Related(firsts[option.id].span, "first used here"),),
                )
