from collections.abc import Iterator

from storylint.plugin import Fault, ScenarioAnalysis, Severity, quoted, rule

_TYPES = {"victory", "transcendence", "unchanged", "death"}
_WANTED = (("victory", "transcendence"), ("death",))


@rule("missing-ending-type", Severity.NOTE, advice=True)
def missing_ending_type(story: ScenarioAnalysis) -> Iterator[Fault]:
    """No ending is a death, or none is a victory or a transcendence.

    Choices weigh more when the story can be both won and lost. The rule is silent when some ending has none of the
    four known types, since that one may be the ending in question, and in a draft that has parts still to write.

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
    endings = list(story.scenario.endings.values())
    types = {ending.type for ending in endings}
    if not endings or not types <= _TYPES or story.structure.unwritten:
        return
    for wanted in _WANTED:
        if types.isdisjoint(wanted):
            yield Fault(
                f"no ending has the type {quoted(wanted, 'or')}",
                endings[0].span,
                help="choices weigh more when the story can be both won and lost",
            )
