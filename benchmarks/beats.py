"""Precision and recall of estimated beats, against the model-labelled chapters of labels/beats.tsv.

A label is a moment: the lines over which one beat plays. A reported beat is right when it lies in a moment of its
kind, and a moment is found when such a beat lies in it. Only the beats of the chapter's genre and the universal ones
were labelled, so only those are scored.
"""

from collections import Counter, defaultdict
from pathlib import Path

from benchmarks.labelled_works import Row, arguments, as_story, labelled, share

UNIVERSAL = ("tension", "curiosity", "poignancy")


def score(path: Path, moments: list[Row], show_errors: bool) -> Counter[tuple[str, str]]:
    """Counts by beat and outcome."""
    story = as_story(path.read_text(encoding="utf-8"), moments[0]["genre"])
    scored = {*UNIVERSAL, *(quota.beat for quota in story.beats.genre.quotas)}
    reported = [beat for beat in story.beats.chapters[0].found if beat.id in scored]
    wanted = [(row["beat"], range(int(row["first"]), int(row["last"]) + 1)) for row in moments if row["beat"]]
    counts = Counter[tuple[str, str]]()
    for beat in reported:
        is_right = any(name == beat.id and beat.at.line in lines for name, lines in wanted)
        counts.update({(beat.id, "reported"): 1, (beat.id, "right"): is_right})
        if show_errors and not is_right:
            print(f"false  {path.name}:{beat.at.line} {beat.id} {' / '.join(beat.cues)}")
    for name, lines in wanted:
        is_found = any(beat.id == name and beat.at.line in lines for beat in reported)
        counts.update({(name, "moments"): 1, (name, "found"): is_found})
        if show_errors and not is_found:
            print(f"missed {path.name}:{lines[0]}-{lines[-1]} {name}")
    return counts


def summary(counts: Counter[tuple[str, str]], beats: list[str]) -> str:
    right, reported, found, moments = (
        sum(counts[beat, outcome] for beat in beats) for outcome in ("right", "reported", "found", "moments")
    )
    return f"precision {share(right, reported):26} recall {share(found, moments)}"


def main() -> None:
    chosen = arguments(__doc__)
    chapters: dict[str, dict[Path, list[Row]]] = defaultdict(lambda: defaultdict(list))
    for path, row in labelled("beats.tsv", chosen):
        chapters[row["language"]][path].append(row)
    for language, files in chapters.items():
        counts = sum((score(path, rows, chosen.errors) for path, rows in files.items()), Counter())
        beats = sorted({beat for beat, _ in counts})
        print(f"{f'{language}, {len(files)} chapters':18} {summary(counts, beats)}")
        for beat in beats:
            print(f"  {beat:16} {summary(counts, [beat])}")


if __name__ == "__main__":
    main()
