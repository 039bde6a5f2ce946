from collections.abc import Iterator

from storylint.plugin import Fault, Related, ScenarioAnalysis, Severity, Span, causes, rule

_REPORTED = ("budget", "not understood")


@rule("undecided", Severity.WARNING, needs_proofs=True)
def undecided(story: ScenarioAnalysis) -> Iterator[Fault]:
    """storylint could neither show a way to something nor prove that there is none.

    Either it depends on a condition or a consequence that storylint does not understand, or the search ran out of
    steps. There is one finding for each such condition or consequence, which is listed under its `schema-violation`
    if it has one, and one for all that ran out of steps. What depends on something listed under `external`, or on
    the unwritten part of a draft, is not reported.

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
              precondition: {type: time_elapsed_minimum, amount: 1, unit: hours, since: dusk}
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
    proofs = story.proofs
    questions: dict[Span | None, list[Related]] = {}
    for place, option, proof in proofs.undecided():
        if proof.doubt in _REPORTED:
            what = f"choose `{option.id}` in `{place.id}`" if option else f"reach `{place.id}`"
            unknown = None if proof.doubt == "budget" else proofs.unknowns.behind(place, option)
            questions.setdefault(unknown, []).append(Related((option or place).span, f"whether a player can {what}"))
    traps = proofs.soft_locks
    if traps.doubt in _REPORTED:
        unknown = None if traps.doubt == "budget" else proofs.unknowns.around(traps.unsettled)
        questions.setdefault(unknown, []).extend(
            Related(node.span, f"whether a player can be trapped in `{node.id}`") for node in traps.unsettled
        )
    for unknown, (first, *others) in questions.items():
        related = tuple(Related(other.at, f"nor {other.message}") for other in others)
        yield _not_understood(first, related, unknown) if unknown else _out_of_steps(first, related)


def _not_understood(question: Related, related: tuple[Related, ...], unknown: Span) -> Fault:
    return Fault(
        f"could not decide {question.message}: "
        "it depends on a condition or a consequence that storylint does not understand",
        question.at,
        "mend that condition or consequence, or play this part through yourself",
        (Related(unknown, "this is not understood"), *related),
        subject=question.message,
        because=(causes.not_understood(unknown),),
    )


def _out_of_steps(question: Related, related: tuple[Related, ...]) -> Fault:
    return Fault(
        f"could not decide {question.message}: there are too many ways to play to settle it",
        question.at,
        "play this part through yourself; counters that a loop can both raise and lower are the usual cause",
        related,
        subject="budget",
    )
