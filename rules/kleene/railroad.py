from collections.abc import Iterator

from storylint.plugin import Fault, ScenarioAnalysis, Severity, causes, quoted, rule


@rule("railroad", Severity.NOTE, advice=True)
def railroad(story: ScenarioAnalysis, *, min_nodes: int = 3) -> Iterator[Fault]:
    """Three or more nodes in a row leave the player nothing to decide.

    Each has one way on, or options that all do the same thing, so the player is reading rather than playing. Options
    that share a target but change different things are a real decision, and end the run. Raise `min_nodes` to allow
    longer runs.

    ## Fails
    ```yaml story.yaml
    name: The Ferry
    initial_character: {name: Ida, traits: {nerve: 3}}
    initial_world: {current_location: quay}
    start_node: quay
    nodes:
      quay:
        narrative: The last ferry is loading.
        choice:
          prompt: What now?
          options:
            - {id: board, text: Board, next_node: deck}
      deck:
        narrative: The ropes come off.
        choice:
          prompt: What now?
          options:
            - {id: descend, text: Go below, next_node: cabin}
      cabin:
        narrative: The bunk is narrow.
        choice:
          prompt: What now?
          options:
            - {id: sleep, text: Sleep, next_node: across}
    endings:
      across: {narrative: You reach the far bank., type: victory}
    ```

    ## Passes
    ```yaml story.yaml
    name: The Ferry
    initial_character: {name: Ida, traits: {nerve: 3}}
    initial_world: {current_location: quay}
    start_node: quay
    nodes:
      quay:
        narrative: The last ferry is loading.
        choice:
          prompt: What now?
          options:
            - {id: board, text: Board, next_node: across}
            - {id: swim, text: Swim, next_node: drowned}
    endings:
      across: {narrative: You reach the far bank., type: victory}
      drowned: {narrative: The river keeps you., type: death}
    ```
    """
    for run in story.design.railroads:
        if len(run) >= min_nodes:
            names = [node.id for node in run]
            yield Fault(
                f"the player decides nothing for {len(run)} nodes in a row: {quoted(names)}",
                run[0].span,
                help="give one of them a choice that matters, or join them into one passage",
                subject=run[0].id,
                explains=tuple(f"no-choice:{name}" for name in names),
                because=tuple(map(causes.malformed, names)),
            )
