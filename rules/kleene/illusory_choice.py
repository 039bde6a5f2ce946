from collections.abc import Iterator

from storylint.plugin import Fault, Related, ScenarioAnalysis, Severity, quoted, rule


@rule("illusory-choice", Severity.NOTE, advice=True)
def illusory_choice(story: ScenarioAnalysis) -> Iterator[Fault]:
    """Options of one node lead to the same place and change the same things.

    Whichever the player picks, the rest of the story is the same. Options that share a target are fine when they
    differ in their consequences or in their preconditions.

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
            - {id: board, text: Board, next_node: across}
            - {id: swim, text: Swim, next_node: across}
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
            - id: swim
              text: Swim
              consequence: [{type: modify_trait, trait: nerve, delta: 1}]
              next_node: across
    endings:
      across: {narrative: You reach the far bank., type: victory}
    ```
    """
    for illusion in story.design.illusions:
        first, *others = illusion.options
        names = quoted(option.id for option in illusion.options)
        change = "change the same things" if first.effects else "change nothing"
        aside = ", so only their words differ" if any(option.narrative for option in illusion.options) else ""
        yield Fault(
            f"in `{illusion.node.id}`, {names} {'all' if others[1:] else 'both'} lead to `{illusion.target}` "
            f"and {change}{aside}",
            first.span,
            help="give each a consequence or a target of its own, or merge them",
            subject=f"{illusion.node.id} {illusion.target} {first.id}",
            related=tuple(Related(option.span, f"the same as `{first.id}`") for option in others),
        )
