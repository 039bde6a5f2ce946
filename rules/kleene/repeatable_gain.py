from collections.abc import Iterator

from storylint.plugin import Fault, Related, ScenarioAnalysis, Severity, Unchecked, causes, quoted, rule


@rule("repeatable-gain", Severity.WARNING, needs_proofs=True)
def repeatable_gain(story: ScenarioAnalysis) -> Iterator[Fault | Unchecked]:
    """An option gives a reward and then runs into a gate that may be shut.

    A blocked player keeps the reward and is offered the same options again, so the reward can be collected over and
    over. An option that the gate's own condition guards, or that shuts itself once taken, is fine.

    ## Fails
    ```yaml story.yaml
    name: The Ferry
    initial_character: {traits: {nerve: 0}}
    start_node: quay
    nodes:
      quay:
        narrative: The last ferry waits.
        choice:
          options:
            - id: board
              text: Board
              consequence:
                - {type: modify_trait, trait: nerve, delta: 1}
              next_node: deck
            - {id: buy, text: Buy a ticket, consequence: [{type: gain_item, item: ticket}], next_node: quay}
      deck:
        narrative: The wind rises.
        precondition: {type: has_item, item: ticket}
        choice:
          options:
            - {id: sail, text: Sail, next_node: home}
    endings:
      home: {type: victory, narrative: You sail home.}
    ```

    ## Passes
    ```yaml story.yaml
    name: The Ferry
    initial_character: {traits: {nerve: 0}}
    start_node: quay
    nodes:
      quay:
        narrative: The last ferry waits.
        choice:
          options:
            - id: board
              text: Board
              precondition: {type: has_item, item: ticket}
              consequence:
                - {type: modify_trait, trait: nerve, delta: 1}
              next_node: deck
            - {id: buy, text: Buy a ticket, consequence: [{type: gain_item, item: ticket}], next_node: quay}
      deck:
        narrative: The wind rises.
        precondition: {type: has_item, item: ticket}
        choice:
          options:
            - {id: sail, text: Sail, next_node: home}
    endings:
      home: {type: victory, narrative: You sail home.}
    ```
    """
    found, unsettled = story.probes.repeatable_gains()
    if unsettled:
        yield Unchecked(f"there are too many ways to come to {quoted(str(gain.site) for gain in unsettled)}")
    for first, *others in found:
        gated = first.gated
        yield Fault(
            f"while `{gated.id}` is shut, `{first.site}` can be chosen again and again "
            f"to raise `{first.gain.variable.name}`",
            first.gain.span,
            f"move the gain to the `on_enter` of `{gated.id}`, or give the option the same `precondition`",
            (
                Related(gated.span, "a player who is turned away here keeps the gain"),
                *(Related(other.gain.span, f"so can `{other.site}`") for other in others),
            ),
            subject=gated.id,
            because=(causes.unreached(gated.id),),
        )
