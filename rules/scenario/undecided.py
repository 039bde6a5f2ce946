from collections.abc import Iterator

from storylint.plugin import Fault, Related, ScenarioAnalysis, Severity, rule

_WHY = {
    "not understood": (
        "it depends on a condition or a consequence that storylint does not understand",
        "mend that condition or consequence, or play this part through yourself",
    ),
    "budget": (
        "there are too many ways to play to settle it",
        "play this part through yourself; counters that a loop can both raise and lower are the usual cause",
    ),
}


@rule("undecided", Severity.WARNING, needs_proofs=True)
def undecided(story: ScenarioAnalysis) -> Iterator[Fault]:
    """storylint could neither show a way to something nor prove that there is none.

    Either it depends on a condition or a consequence that storylint does not understand, or the search ran out of
    steps. There is one finding for each of the two, with the other places related to it. What depends on something
    listed under `external`, or on the unwritten part of a draft, is not reported.

    ## Fails
    ```yaml story.yaml
    name: The Ferry
    start_node: quay
    nodes:
      quay:
        narrative: The last ferry waits.
        choice:
          options:
            - id: stow_away
              text: Stow away
              precondition: {type: dice_roll, sides: 6}
              next_node: home
            - {id: sail, text: Pay and sail, next_node: home}
    endings:
      home: {type: victory, narrative: You sail home.}
    ```

    ## Passes
    ```yaml story.yaml
    name: The Ferry
    start_node: quay
    nodes:
      quay:
        narrative: The last ferry waits.
        choice:
          options:
            - {id: stow_away, text: Stow away, next_node: home}
            - {id: sail, text: Pay and sail, next_node: home}
    endings:
      home: {type: victory, narrative: You sail home.}
    ```
    """
    questions: dict[str | None, list[Related]] = {}
    for place, option, proof in story.proofs.undecided():
        what = f"choose `{option.id}` in `{place.id}`" if option else f"reach `{place.id}`"
        questions.setdefault(proof.doubt, []).append(Related((option or place).span, f"whether a player can {what}"))
    traps = story.proofs.soft_locks
    for node in traps.unsettled:
        questions.setdefault(traps.doubt, []).append(
            Related(node.span, f"whether a player can be trapped in `{node.id}`")
        )
    for doubt, (why, help) in _WHY.items():
        if doubt in questions:
            first, *others = questions[doubt]
            related = tuple(Related(other.at, f"nor {other.message}") for other in others)
            yield Fault(f"could not decide {first.message}: {why}", first.at, help, related, subject=doubt)
