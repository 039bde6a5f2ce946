from collections.abc import Iterator

from storylint.plugin import Fault, ScenarioAnalysis, Severity, listed, rule


@rule("incomplete-grid", Severity.NOTE, needs_proofs=True, advice=True)
def incomplete_grid(story: ScenarioAnalysis) -> Iterator[Fault]:
    """A corner of the decision grid has no choice that a player can make.

    The corners are Triumph (acting succeeds), Rebuff (acting is barred or fails), Escape (retreating succeeds) and
    Fate (retreating ends in death). The Bronze tier needs all four. Only scenarios that tag their options with `cell`
    are held to this; `storylint analyze --only grid` shows the grid of any. The rule waits until every ending can be
    reached, since an ending that is cut off may be all that is missing.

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
            - {id: board, text: Board, cell: chooses, next_node: across}
            - {id: swim, text: Swim, cell: chooses, next_node: drowned}
    endings:
      across: {narrative: You reach the far bank., type: victory}
      drowned: {narrative: The river keeps you., type: death}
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
            - {id: board, text: Board, cell: chooses, next_node: across}
            - {id: swim, text: Swim, cell: chooses, next_node: drowned}
            - {id: home, text: Go home, cell: avoids, next_node: ashore}
            - {id: hide, text: Hide under the pier, cell: avoids, next_node: drowned}
    endings:
      across: {narrative: You reach the far bank., type: victory}
      drowned: {narrative: The river keeps you., type: death}
      ashore: {narrative: You never cross., type: unchanged}
    ```
    """
    if story.structure.unwritten or not any(option.cell for _, option in story.design.linked.choices):
        return
    if len(story.design.playable.endings) < len(story.scenario.endings):
        return
    grid = story.design.grid
    if grid.tier is not None and grid.missing_corners:
        yield Fault(
            f"the decision grid has no {listed((cell.title() for cell in grid.missing_corners), 'or')}, "
            "which the Bronze tier needs",
            story.scenario.span,
            help="; ".join(f"for {cell.title()}, {grid.advice(cell)}" for cell in grid.missing_corners),
            subject="grid",
            estimated=True,
        )
