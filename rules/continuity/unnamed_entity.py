from collections.abc import Iterator

from storylint.plugin import Fault, ManuscriptAnalysis, Severity, quoted, rule


@rule("unnamed-entity", Severity.NOTE)
def unnamed_entity(story: ManuscriptAnalysis) -> Iterator[Fault]:
    """An entity has only its id for a name, and the prose never names it so.

    A tool stored `shenhe` where the story says `沈禾`. Such an entity cannot be found in the chapters, so nothing can
    tell when it was last seen there.

    ## Fails
    ```markdown 第1章.md
    沈禾走下渡船。
    ```
    ```json .webnovel/state.json
    {"progress": {"current_chapter": 1}}
    ```
    ```sql .webnovel/index.db
    CREATE TABLE entities (id, canonical_name);
    INSERT INTO entities VALUES ('shenhe', 'shenhe');
    ```

    ## Passes
    ```markdown 第1章.md
    沈禾走下渡船。
    ```
    ```json .webnovel/state.json
    {"progress": {"current_chapter": 1}}
    ```
    ```sql .webnovel/index.db
    CREATE TABLE entities (id, canonical_name);
    INSERT INTO entities VALUES ('shenhe', '沈禾');
    ```
    """
    records = story.continuity
    if members := records.unnamed():
        verb = "has only its id for a name" if len(members) == 1 else "have only their ids for names"
        yield records.fault(
            f"{quoted(member.id for member in members)} {verb}, which the prose never uses",
            members[0].records[0].origin,
            None,
            "record the name that the story uses, as the entity's name or as an alias",
            subject="entities",
        )
