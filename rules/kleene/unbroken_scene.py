from collections.abc import Iterator

from storylint.plugin import Fault, Related, ScenarioAnalysis, Severity, quoted, rule


@rule("unbroken-scene", Severity.NOTE, advice=True)
def unbroken_scene(story: ScenarioAnalysis, *, min_nodes: int = 5) -> Iterator[Fault]:
    """Play can run through five or more nodes without a scene break.

    A scene breaks at a node marked `scene_break`, and when the player moves or time passes. Only the longest run is
    reported, and only in a scenario that marks some of its breaks. `min_nodes` is the length that counts as long.

    ## Fails
    ```yaml story.yaml
    name: The Ferry
    initial_character: {name: Ida, traits: {nerve: 3}}
    initial_world: {current_location: quay}
    start_node: quay
    nodes:
      quay: {narrative: Fog., scene_break: true, choice: {prompt: Next, options: [{id: a, text: Go, next_node: ramp}]}}
      ramp: {narrative: Planks., choice: {prompt: Next, options: [{id: a, text: Go, next_node: deck}]}}
      deck: {narrative: Ropes., choice: {prompt: Next, options: [{id: a, text: Go, next_node: hold}]}}
      hold: {narrative: Crates., choice: {prompt: Next, options: [{id: a, text: Go, next_node: bunk}]}}
      bunk: {narrative: Straw., choice: {prompt: Next, options: [{id: a, text: Go, next_node: across}]}}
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
      quay: {narrative: Fog., scene_break: true, choice: {prompt: Next, options: [{id: a, text: Go, next_node: ramp}]}}
      ramp: {narrative: Planks., choice: {prompt: Next, options: [{id: a, text: Go, next_node: deck}]}}
      deck: {narrative: Ropes., choice: {prompt: Next, options: [{id: a, text: Go, next_node: hold}]}}
      hold: {narrative: Dark., scene_break: true, choice: {prompt: Next, options: [{id: a, text: Go, next_node: bunk}]}}
      bunk: {narrative: Straw., choice: {prompt: Next, options: [{id: a, text: Go, next_node: across}]}}
    endings:
      across: {narrative: You reach the far bank., type: victory}
    ```
    """
    if not any(node.scene_break for node in story.design.linked.nodes.values()):
        return
    run = story.design.scenes.longest
    if len(run) >= min_nodes:
        yield Fault(
            f"links run through {len(run)} nodes without a scene break: {quoted(node.id for node in run)}",
            run[0].span,
            help="set `scene_break: true` where the scene turns",
            related=(Related(run[-1].span, "the run ends here"),),
            subject=run[0].id,
        )
