from collections.abc import Iterator

from storylint.plugin import Fault, Kind, Related, ScenarioAnalysis, Severity, near_twin, rule


@rule("npc-never-checked", Severity.NOTE, advice=True)
def npc_never_checked(story: ScenarioAnalysis) -> Iterator[Fault]:
    """A character is moved, but no precondition asks where they are.

    The move then opens and shuts nothing. Often a test was planned and never written.

    ## Fails
    ```yaml story.yaml
    name: The Ferry
    initial_character: {name: Ida}
    initial_world: {current_location: quay, npc_locations: {ferryman: inn}}
    start_node: quay
    nodes:
      quay:
        narrative: The last ferry is loading.
        choice:
          prompt: What now?
          options:
            - {id: ring, text: Ring, consequence: [{type: move_npc, npc: ferryman, location: quay}], next_node: quay}
            - {id: board, text: Board, next_node: across}
    endings:
      across: {narrative: You reach the far bank., type: victory}
    ```

    ## Passes
    ```yaml story.yaml
    name: The Ferry
    initial_character: {name: Ida}
    initial_world: {current_location: quay, npc_locations: {ferryman: inn}}
    start_node: quay
    nodes:
      quay:
        narrative: The last ferry is loading.
        choice:
          prompt: What now?
          options:
            - {id: ring, text: Ring, consequence: [{type: move_npc, npc: ferryman, location: quay}], next_node: quay}
            - id: board
              text: Board
              precondition: {type: npc_at_location, npc: ferryman, location: quay}
              next_node: across
    endings:
      across: {narrative: You reach the far bank., type: victory}
    ```
    """
    if story.structure.unwritten:
        return
    usage, in_play = story.structure.usage, story.design.linked.nodes
    for npc in usage.variables(Kind.NPC):
        moves = [effect for effect, site in usage.writes_of(npc) if site.node is None or site.node.id in in_play]
        if moves and not usage.reads_of(npc) and npc.name not in usage.maybe_read:
            twin = near_twin(npc.name, usage.names(Kind.NPC))
            help = "test it with `npc_at_location`, if the move should open or shut something"
            yield Fault(
                f"`{npc.name}` is moved, but no precondition asks where they are",
                moves[0].span,
                help=f"did you mean `{twin}`?" if twin else help,
                related=tuple(Related(move.span, "also moved here") for move in moves[1:]),
            )
