from collections.abc import Iterator

from storylint.plugin import (
    Fault,
    ManuscriptAnalysis,
    Related,
    Severity,
    Unchecked,
    chapter_list,
    clauses,
    rule,
    term,
    tr,
    trn,
)

_RUNNING = 3


@rule("beat-deficit", Severity.WARNING, advice="genre")
def beat_deficit(story: ManuscriptAnalysis) -> Iterator[Fault | Unchecked]:
    """A chapter, or a stretch of chapters, lacks a beat that the genre asks for.

    Readers of a genre come for its beats: a romance wants a heart-flutter in each chapter and a push-pull at least
    every five. A shortfall in declared `beats` is a warning, or a note if the genre only recommends the beat. One in
    beats estimated from the text is a note, unless three chapters running show no sign of a beat that is required in
    each: not even scattered cues, or for `tension`, a tense scene. Without a known genre, nothing is required.

    ## Fails
    ```yaml storylint.yaml
    genre: romance
    ```
    ```markdown chapter_1.md
    ---
    beats: [jealousy]
    ---
    Ines counted the crates while Tomas laughed with the ferryman's daughter.
    ```

    ## Passes
    ```yaml storylint.yaml
    genre: romance
    ```
    ```markdown chapter_1.md
    ---
    beats: [heart-flutter]
    ---
    Tomas took the crate from her arms, and Ines forgot her count.
    ```
    """
    beats = story.beats
    for quota in beats.genre.quotas:
        if quota.need == "optional" or not quota.has_limits:
            continue
        faults = (*_in_each_chapter(story, quota.beat), *_at_intervals(story, quota.beat))
        yield from (fault for fault in faults if quota.need == "required" or not fault.estimated)
        if unchecked := [entry.number for entry in beats.course(quota) if not entry.standing.is_checked]:
            name = beats.name(quota.beat)
            yield Unchecked(
                tr(
                    "the lexicon has no words to find `{name}` by in {chapters}",
                    name=name,
                    chapters=chapter_list(unchecked),
                )
            )
    if beats.has_genre and (short := beats.too_short):
        yield Unchecked(tr("there is too little prose in {chapters} to estimate beats", chapters=chapter_list(short)))


def _in_each_chapter(story: ManuscriptAnalysis, beat: str) -> Iterator[Fault]:
    quota = story.beats.genre.quota(beat)
    if not quota.per_chapter or not (least := quota.per_chapter[0]):
        return
    name, genre = story.beats.name(quota.beat), term("genre", story.beats.genre.id)
    wish = (
        tr("{genre} needs at least {least} in each chapter", genre=genre, least=least)
        if quota.need == "required"
        else tr("{genre} does best with at least {least} in each chapter", genre=genre, least=least)
    )
    told: set[int] = set()
    for stretch in story.beats.plain_absences(quota, _RUNNING):
        if guessed := [entry for entry in stretch if entry.beats.estimated]:
            told.update(entry.number for entry in guessed)
            yield Fault(
                tr(
                    "no `{name}` beat was found in {chapters}; {wish}",
                    name=name,
                    chapters=chapter_list(entry.number for entry in stretch),
                    wish=wish,
                ),
                guessed[0].beats.at,
                tr("give these chapters such a moment, or declare the `beats` if the words missed them"),
                tuple(
                    Related(entry.beats.at, tr("none found in chapter {chapter}", chapter=entry.number))
                    for entry in guessed[1:]
                ),
                subject=f"{beat} from chapter {stretch[0].number}",
                severity=Severity.WARNING,
                estimated=True,
                chapter=guessed[0].number,
                alike=tr(
                    "no `{name}` beat was found for three or more chapters running, from {chapters}; {wish}",
                    name=name,
                    wish=wish,
                ),
            )
    for number, chapter, standing in story.beats.course(quota):
        if standing.is_checked and standing.count < least and number not in told:
            yield Fault(
                clauses((_shortfall(number, name, standing.count, chapter.estimated), wish)),
                chapter.at,
                tr("add such a moment, or declare the `beats` if the words missed them")
                if chapter.estimated
                else tr("add such a moment, and declare it"),
                subject=f"{beat} in chapter {number}",
                severity=_severity(quota.need),
                estimated=chapter.estimated,
                chapter=number,
                alike=tr("{chapters} seem short of `{name}` beats; {wish}", name=name, wish=wish)
                if chapter.estimated
                else tr("{chapters} are short of `{name}` beats; {wish}", name=name, wish=wish),
                because=(f"misspelt-beat:{beat}:{number}",),
            )


def _at_intervals(story: ManuscriptAnalysis, beat: str) -> Iterator[Fault]:
    quota = story.beats.genre.quota(beat)
    if not quota.every:
        return
    name, longest = story.beats.name(quota.beat), quota.every[1]
    genre = term("genre", story.beats.genre.id)
    wish = (
        trn(
            "{genre} needs one at least every {count:,} chapter",
            "{genre} needs one at least every {count:,} chapters",
            longest,
            genre=genre,
        )
        if quota.need == "required"
        else trn(
            "{genre} does best with one at least every {count:,} chapter",
            "{genre} does best with one at least every {count:,} chapters",
            longest,
            genre=genre,
        )
    )
    for stretch in story.beats.overdue(quota, longest):
        declared = not any(entry.beats.estimated for entry in stretch)
        due = stretch[longest - 1]
        if declared:
            message = tr(
                "no `{name}` beat is declared in {chapters}; {wish}",
                name=name,
                chapters=chapter_list(entry.number for entry in stretch),
                wish=wish,
            )
            help = tr("write one by chapter {chapter}, and declare it", chapter=due.number)
            alike = tr("a `{name}` beat is overdue at {chapters}; {wish}", name=name, wish=wish)
        else:
            message = tr(
                "no `{name}` beat was found in {chapters}; {wish}",
                name=name,
                chapters=chapter_list(entry.number for entry in stretch),
                wish=wish,
            )
            help = tr(
                "write one by chapter {chapter}, or declare the `beats` if the words missed them", chapter=due.number
            )
            alike = tr("a `{name}` beat seems overdue at {chapters}; {wish}", name=name, wish=wish)
        yield Fault(
            message,
            due.beats.at,
            help,
            subject=f"{beat} from chapter {stretch[0].number}",
            severity=_severity(quota.need),
            estimated=not declared,
            chapter=due.number,
            alike=alike,
            because=tuple(f"misspelt-beat:{beat}:{entry.number}" for entry in stretch),
        )


def _shortfall(chapter: int, beat: str, count: int, estimated: bool) -> str:
    if not count:
        return (
            tr("chapter {chapter} seems to have no `{beat}` beat", chapter=chapter, beat=beat)
            if estimated
            else tr("chapter {chapter} declares no `{beat}` beat", chapter=chapter, beat=beat)
        )
    if estimated:
        return trn(
            "chapter {chapter} seems to have only {count} `{beat}` beat",
            "chapter {chapter} seems to have only {count} `{beat}` beats",
            count,
            chapter=chapter,
            beat=beat,
        )
    return trn(
        "chapter {chapter} declares only {count} `{beat}` beat",
        "chapter {chapter} declares only {count} `{beat}` beats",
        count,
        chapter=chapter,
        beat=beat,
    )


def _severity(need: str) -> Severity | None:
    return None if need == "required" else Severity.NOTE
