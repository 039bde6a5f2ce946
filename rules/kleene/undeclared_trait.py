from collections.abc import Iterator

from storylint.plugin import Fault, Kind, Related, ScenarioAnalysis, Severity, causes, near_twin, rule, suggestion


@rule("undeclared-trait", Severity.WARNING)
def undeclared_trait(story: ScenarioAnalysis) -> Iterator[Fault]:
    """A trait is used, but has no starting value.

    It is taken to start at 0. More often than not the name is misspelt, and the changes go to a trait that nothing
    tests.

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
            - id: sail
              text: Sail
              consequence:
                - {type: modify_trait, trait: nevre, delta: 1}
              next_node: home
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
            - id: sail
              text: Sail
              consequence:
                - {type: modify_trait, trait: nerve, delta: 1}
              next_node: home
    endings:
      home: {type: victory, narrative: You sail home.}
    ```
    """
    usage = story.structure.usage
    traits = usage.variables(Kind.TRAIT)
    declared = [trait.name for trait in traits if trait in usage.starting]
    where = "`initial_character.traits`" if story.scenario.has_conditions else "`state`"
    omission = () if declared else ("no-traits",)  # To declare none at all is one fault.
    for trait in traits:
        if trait not in usage.starting:
            first, *others = usage.spans_of(trait)
            names = filter(None, (trait.name, near_twin(trait.name, declared)))
            yield Fault(
                f"the trait `{trait.name}` is not declared, so it starts at 0",
                first,
                suggestion(trait.name, declared) or f"give it a starting value under {where}",
                tuple(Related(span, "also used here") for span in others),
                explains=(*omission, *(causes.never_true(trait._replace(name=name)) for name in names)),
                because=(causes.mixed_up(trait.name), causes.misplaced(trait.name), *omission),
            )
