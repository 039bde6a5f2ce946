from collections.abc import Iterator

from storylint.plugin import BranchingAnalysis, Fault, Related, Severity, rule


@rule("expectation-failed", Severity.ERROR, needs_proofs=True)
def expectation_failed(story: BranchingAnalysis) -> Iterator[Fault]:
    """The story breaks one of the expectations in its settings.

    What should `never` happen has its playthrough, and what should be `possible` has the reason why it is not. A
    condition with a slip in it fails too, since it tests nothing. It is a warning if the playthrough starts where
    storylint only assumes that a host game may.

    ## Fails
    ```yaml storylint.yaml
    expect:
      - never: at(aboard) and not paid
    ```
    ```ink story.ink
    VAR paid = false
    * [Pay the purser]
      ~ paid = true
    * [Slip past him]
    - -> aboard
    == aboard
    The ferry sails. -> END
    ```

    ## Passes
    ```yaml storylint.yaml
    expect:
      - never: at(aboard) and not paid
    ```
    ```ink story.ink
    VAR paid = false
    * [Pay the purser]
      ~ paid = true
    * [Slip past him] He catches your sleeve. -> END
    - -> aboard
    == aboard
    The ferry sails. -> END
    ```
    """
    judged, unreadable = story.expectations
    for expectation, message, at, help in unreadable:
        yield Fault(
            f"this expectation cannot be put to `{story.path.name}`: {message}",
            at,
            help,
            subject=f"{story.path.name} {expectation.condition.text} {message}",
        )
    for expectation, answer in (each for each in judged if each.has_failed):
        if expectation.is_wanted:
            message, there = answer.reason or "it never holds", "the way is shut here"
        else:
            message, there = answer.state, "it comes about here"
        named = Related(answer.subject or story.verdicts.home, "about this" if answer.subject else "in this story")
        is_assumed = bool(answer.playthrough and answer.playthrough.entry.name) and not story.is_host_declared
        yield Fault(
            f"expected {expectation}, but {message}{answer.proviso}",
            expectation.condition.span,
            "mend the story, or change the expectation if this is meant",
            (Related(answer.at, there) if answer.at else named,),
            subject=f"{story.path.name} {expectation.is_wanted} {expectation.condition.text}",
            severity=Severity.WARNING if is_assumed else None,
            witness=answer.witness,
        )
