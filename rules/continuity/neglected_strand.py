from collections.abc import Iterator

from storylint.plugin import Fault, ManuscriptAnalysis, Severity, rule


@rule("neglected-strand", Severity.NOTE, advice=True)
def neglected_strand(story: ManuscriptAnalysis, *, fire: int = 10, constellation: int = 15) -> Iterator[Fault]:
    """The relationships or the world have led no chapter for too long.

    The fire strand may rest for `fire` chapters, and the constellation strand for `constellation`. Only chapters whose
    strand is recorded count.

    ## Fails
    ```markdown chapter_{1..3}.md
    Mara walked on, and it was day {n}.
    ```
    ```yaml storylint.yaml
    rules:
      neglected-strand: {fire: 2}
    ```
    ```json .webnovel/state.json
    {"strand_tracker": {"history": [
      {"chapter": 1, "dominant": "quest"}, {"chapter": 2, "dominant": "quest"},
      {"chapter": 3, "dominant": "quest"}
    ]}}
    ```

    ## Passes
    ```markdown chapter_{1..3}.md
    Mara walked on, and it was day {n}.
    ```
    ```yaml storylint.yaml
    rules:
      neglected-strand: {fire: 2}
    ```
    ```json .webnovel/state.json
    {"strand_tracker": {"history": [
      {"chapter": 1, "dominant": "quest"}, {"chapter": 2, "dominant": "fire"},
      {"chapter": 3, "dominant": "quest"}
    ]}}
    ```
    """
    records = story.continuity
    for strand, meaning, most in (("fire", "relationships", fire), ("constellation", "world", constellation)):
        for stretch in records.strands.without(strand):
            if stretch.length > most:
                yield records.fault(
                    f"the {strand} strand is absent from chapters {stretch.first.chapter}-{stretch.last}, "
                    f"{stretch.length} in a row where the limit is {most}",
                    stretch.first.origin,
                    stretch.first.chapter,
                    f"give a chapter to the {meaning}",
                    subject=f"{strand} {stretch.first.chapter}",
                )
