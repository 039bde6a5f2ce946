from collections.abc import Iterator

from storylint.plugin import Fault, ManuscriptAnalysis, Related, Severity, Unchecked, chapter_list, counted, rule

_RUNNING = 3
_DECLARE = "or declare the `beats` if the words missed them"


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
        if quota.need == "optional" or not (quota.per_chapter or quota.every):
            continue
        faults = (*_in_each_chapter(story, quota.beat), *_at_intervals(story, quota.beat))
        yield from (fault for fault in faults if quota.need == "required" or not fault.estimated)
        if unchecked := [entry.number for entry in beats.course(quota) if not entry.standing.is_checked]:
            name = beats.name(quota.beat)
            yield Unchecked(f"the lexicon has no words to find `{name}` by in {chapter_list(unchecked)}")
    short = [number for number, chapter in story.numbered.items() if not beats.of(chapter).is_judged]
    if short and beats.has_genre:
        yield Unchecked(f"there is too little prose in {chapter_list(short)} to estimate beats")


def _in_each_chapter(story: ManuscriptAnalysis, beat: str) -> Iterator[Fault]:
    quota = story.beats.genre.quota(beat)
    if not quota.per_chapter or not (least := quota.per_chapter[0]):
        return
    name, wish = story.beats.name(quota.beat), f"{_wish(story, quota.need)} at least {least} in each chapter"
    told: set[int] = set()
    for stretch in story.beats.plain_absences(quota, _RUNNING):
        if guessed := [entry for entry in stretch if entry.beats.estimated]:
            told.update(entry.number for entry in guessed)
            yield Fault(
                f"no `{name}` beat was found in {chapter_list(entry.number for entry in stretch)}; {wish}",
                guessed[0].beats.at,
                f"give these chapters such a moment, {_DECLARE}",
                tuple(Related(entry.beats.at, f"none found in chapter {entry.number}") for entry in guessed[1:]),
                subject=f"{beat} from chapter {stretch[0].number}",
                severity=Severity.WARNING,
                estimated=True,
                chapter=guessed[0].number,
                alike=f"no `{name}` beat was found for three or more chapters running, from {{chapters}}; {wish}",
            )
    for number, chapter, standing in story.beats.course(quota):
        if standing.is_checked and standing.count < least and number not in told:
            count = counted(standing.count, f"`{name}` beat") if standing.count else f"no `{name}` beat"
            verb = "seems to have" if chapter.estimated else "declares"
            yield Fault(
                f"chapter {number} {verb} {'only ' * bool(standing.count)}{count}; {wish}",
                chapter.at,
                f"add such a moment, {_DECLARE}" if chapter.estimated else "add such a moment, and declare it",
                subject=f"{beat} in chapter {number}",
                severity=_severity(quota.need),
                estimated=chapter.estimated,
                chapter=number,
                alike=f"{{chapters}} {'seem' if chapter.estimated else 'are'} short of `{name}` beats; {wish}",
                because=(f"misspelt-beat:{beat}:{number}",),
            )


def _at_intervals(story: ManuscriptAnalysis, beat: str) -> Iterator[Fault]:
    quota = story.beats.genre.quota(beat)
    if not quota.every:
        return
    name, longest = story.beats.name(quota.beat), quota.every[1]
    wish = f"{_wish(story, quota.need)} one at least every {counted(longest, 'chapter')}"
    for stretch in story.beats.overdue(quota, longest):
        declared = not any(entry.beats.estimated for entry in stretch)
        due = stretch[longest - 1]
        where = chapter_list(entry.number for entry in stretch)
        yield Fault(
            f"no `{name}` beat {'is declared' if declared else 'was found'} in {where}; {wish}",
            due.beats.at,
            f"write one by chapter {due.number}, {'and declare it' if declared else _DECLARE}",
            subject=f"{beat} from chapter {stretch[0].number}",
            severity=_severity(quota.need),
            estimated=not declared,
            chapter=due.number,
            alike=f"a `{name}` beat {'is' if declared else 'seems'} overdue at {{chapters}}; {wish}",
            because=tuple(f"misspelt-beat:{beat}:{entry.number}" for entry in stretch),
        )


def _wish(story: ManuscriptAnalysis, need: str) -> str:
    return f"{story.beats.genre.id} {'needs' if need == 'required' else 'does best with'}"


def _severity(need: str) -> Severity | None:
    return None if need == "required" else Severity.NOTE
