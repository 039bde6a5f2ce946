from collections.abc import Iterator

from storylint.plugin import Fault, Related, ScenarioAnalysis, Severity, quoted, rule


@rule("soft-lock", Severity.ERROR, needs_proofs=True)
def soft_lock(story: ScenarioAnalysis) -> Iterator[Fault]:
    """A player can get into a state from which no ending can be reached.

    It may be a node with every option shut, a loop with no exit, or a door whose key was given away long before.
    Each trap is one finding, with a playthrough in which the point of no return is marked. It is a warning where
    free text could still get the player out. A broken link or a node without options has its own finding instead.

    ## Fails
    ```yaml story.yaml
    name: The Ferry
    start_node: quay
    initial_character:
      inventory: [ticket]
    nodes:
      quay:
        narrative: A stranger offers to buy your ticket.
        choice:
          options:
            - id: sell
              text: Sell it
              consequence:
                - {type: lose_item, item: ticket}
              next_node: gangway
            - {id: keep, text: Keep it, next_node: gangway}
      gangway:
        narrative: The purser holds out a hand.
        choice:
          options:
            - id: board
              text: Board
              precondition: {type: has_item, item: ticket}
              next_node: home
    endings:
      home: {type: victory, narrative: You sail home.}
    ```

    ## Passes
    ```yaml story.yaml
    name: The Ferry
    start_node: quay
    initial_character:
      inventory: [ticket]
    nodes:
      quay:
        narrative: A stranger offers to buy your ticket.
        choice:
          options:
            - id: sell
              text: Sell it
              consequence:
                - {type: lose_item, item: ticket}
              next_node: gangway
            - {id: keep, text: Keep it, next_node: gangway}
      gangway:
        narrative: The purser holds out a hand.
        choice:
          options:
            - id: board
              text: Board
              precondition: {type: has_item, item: ticket}
              next_node: home
            - {id: stay, text: Turn back, next_node: ashore}
    endings:
      home: {type: victory, narrative: You sail home.}
      ashore: {type: unchanged, narrative: You watch it go.}
    ```
    """
    for trap in story.proofs.soft_locks.found:
        name = trap.node.id
        player = " ".join(filter(None, (f"a player who reaches `{name}`", trap.state)))
        if not trap.has_options:
            message = f"{player} is offered no option, and can never finish"
            help = f"give `{name}` an option that is open to every player"
        else:
            message = f"{player} can never finish"
            where = quoted((node.id for node in (trap.node, *trap.others)), "or")
            help = f"give {where} a way out" + (" that is open to every player" if trap.state else "")
        related = [
            Related(step.at, f"after `{step.option}` in `{step.node}`, no ending can be reached")
            for step in trap.witness
            if step.remark and step.at
        ]
        related += [Related(option.span, f"`{option.id}` is shut") for option in trap.shut]
        yield Fault(
            message + story.structure.caveats(trap.finishing),
            trap.node.span,
            help,
            tuple(related),
            subject=name,
            severity=Severity.WARNING if trap.finishing.free_text else None,
            because=trap.finishing.because,
            witness=trap.witness,
        )
