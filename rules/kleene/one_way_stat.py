from collections.abc import Iterator

from storylint.plugin import Fault, ScenarioAnalysis, Severity, rule


@rule("one-way-stat", Severity.NOTE, advice=True)
def one_way_stat(story: ScenarioAnalysis, *, min_changes: int = 3) -> Iterator[Fault]:
    """A trait or a relationship only ever rises, or only ever falls.

    Nothing can be won back, or nothing is at risk. That suits a score, but not a quality that the player should feel
    they are steering. A stat with fewer than `min_changes` changes is left alone.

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
            - {id: board, text: Board, consequence: [{type: modify_trait, trait: nerve, delta: 1}], next_node: across}
            - {id: row, text: Row, consequence: [{type: modify_trait, trait: nerve, delta: 2}], next_node: across}
            - {id: swim, text: Swim, consequence: [{type: modify_trait, trait: nerve, delta: 3}], next_node: across}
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
            - {id: board, text: Board, consequence: [{type: modify_trait, trait: nerve, delta: -1}], next_node: across}
            - {id: row, text: Row, consequence: [{type: modify_trait, trait: nerve, delta: 2}], next_node: across}
            - {id: swim, text: Swim, consequence: [{type: modify_trait, trait: nerve, delta: 3}], next_node: across}
    endings:
      across: {narrative: You reach the far bank., type: victory}
    ```
    """
    if story.structure.unwritten:
        return
    in_play = story.design.linked.nodes
    for stat in story.design.stats:
        changes = [delta for delta in stat.deltas if delta.site.node is None or delta.site.node.id in in_play]
        if stat.direction in ("rises", "falls") and len(changes) >= max(min_changes, 1):
            kind, name, _ = stat.variable
            remedy = "costs some of it" if stat.direction == "rises" else "wins some of it back"
            yield Fault(
                f"the {kind} `{name}` only ever {stat.direction}",
                changes[0].effect.span,
                help=f"unless it is meant as a tally, add a choice that {remedy}",
            )
