from collections.abc import Iterator

from storylint.plugin import BranchingAnalysis, Fault, Related, ScenarioAnalysis, Severity, quoted, rule


@rule("unwritten-target", Severity.NOTE)
def unwritten_target(story: BranchingAnalysis) -> Iterator[Fault]:
    """A draft links to nodes that are still to be written.

    With `draft: true` in the settings, a link to a missing id is no error unless it looks like a slip for one that
    exists. This one note lists those links, and whatever the missing nodes might still supply: flags, items,
    events, and links to the nodes and endings that nothing reaches yet.

    ## Fails
    ```yaml storylint.yaml
    draft: true
    ```

    ```yaml story.yaml
    name: The Ferry
    start_node: quay
    nodes:
      quay:
        narrative: The last ferry waits.
        choice:
          options:
            - {id: board, text: Board, next_node: deck}
    endings:
      home: {type: victory, narrative: You sail home.}
    ```

    ## Passes
    ```yaml storylint.yaml
    draft: true
    ```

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
    yield from story.problems("unwritten-target")
    if not isinstance(story, ScenarioAnalysis) or not (structure := story.structure).unwritten:
        return
    first, *others = (
        Related(edge.link.span, f"`{name}` is still to be written")
        for name, target in structure.unwritten.items()
        for edge in target.edges
    )
    for gap in structure.awaited():
        others.append(Related(gap.uses[0], f"nothing supplies the {gap.variable.kind} `{gap.variable.name}` yet"))
    for name in structure.attribution.orphans:
        if place := story.scenario.place(name):
            others.append(Related(place.span, f"nothing leads to `{name}` yet"))
    yield Fault(
        f"still to write: {quoted(structure.unwritten)}",
        first.at,
        "take `draft: true` out of the settings when the scenario is finished",
        tuple(others),
        subject="draft",
    )
