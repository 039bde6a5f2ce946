from collections.abc import Iterator

from storylint.plugin import Fault, Related, ScenarioAnalysis, Severity, causes, rule


@rule("flag-trait-mixup", Severity.WARNING)
def flag_trait_mixup(story: ScenarioAnalysis) -> Iterator[Fault]:
    """One name is used both as a flag and as a trait.

    Flags and traits are kept apart, so changing one does nothing to the other. A flag and a trait that share a name
    are fine if the trait is declared and the flag is set.

    ## Fails
    ```yaml story.yaml
    name: The Ferry
    initial_character: {flags: {nerve: false}}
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
    for flag, trait in story.structure.mixups():
        stray, usual = sorted((flag, trait), key=lambda variable: len(usage.spans_of(variable)))
        first, *others = usage.spans_of(stray)
        yield Fault(
            f"`{flag.name}` is a {stray.kind} here and a {usual.kind} elsewhere, and the two do not affect each other",
            first,
            "make it a trait throughout if it counts something, or else a flag throughout",
            (
                *(Related(span, f"also a {stray.kind} here") for span in others),
                Related(usage.spans_of(usual)[0], f"a {usual.kind} here"),
            ),
            subject=flag.name,
            explains=(causes.mixed_up(flag.name), causes.never_true(trait)),
            because=(causes.numbered_flag(flag.name),),
        )
