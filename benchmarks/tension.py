"""Scores estimated tension against readers' ratings of suspense.

    python -m benchmarks.tension CORPUS

CORPUS holds `labelled/gothic-suspense.tsv` (labels by Guhr and Algee-Hewitt, 2023) and `manuscripts/`.
"""

import csv
import itertools
import sys
import tempfile
import time
from bisect import bisect_left, bisect_right
from collections import defaultdict
from pathlib import Path
from statistics import correlation, fmean

import storylint
from storylint.engine.run import Request, Run
from storylint.manuscript.tension.estimate import Blend, estimate
from storylint.manuscript.tension.lexicon import lexicon
from storylint.manuscript.tension.scan import scan

BOOKS = ("cranford", "hound-of-the-baskervilles", "treasure-island", "necromancers-apprentice")
GRID = [Blend(*values) for values in itertools.product((0, 1, 2), (0, 0.25, 0.5), (0, 0.2, 0.4), (300, 600, 1200))]


def spearman(first, second):
    def ranks(values):
        ordered = sorted(values)
        return [bisect_left(ordered, value) + bisect_right(ordered, value) for value in values]

    return correlation(ranks(first), ranks(second))


def rated_works(corpus):
    """Each work's texts, and their ratings."""
    works = defaultdict(lambda: ([], []))
    with (corpus / "labelled" / "gothic-suspense.tsv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            works[row["work"]][0].append(row["text"])
            works[row["work"]][1].append(float(row["suspense"]))
    return works


def chapters_of(path):
    return [chapter for story in storylint.analyze(path, only="chapters")["stories"] for chapter in story["chapters"]]


def through_the_product(texts, ratings):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "chapter_1.md").write_text("# Chapter 1\n\n" + "\n\n---\n\n".join(texts), encoding="utf-8")
        [chapter] = chapters_of(folder)
    return spearman([scene["tension"] for scene in chapter["scenes"]], ratings)


def held_out(works):
    """Each work's score with the blend that does best on the other three."""
    matched = {name: [lexicon("en").find(text) for text in texts] for name, (texts, _) in works.items()}
    scores = {
        (blend, name): spearman([each.level for each in estimate(matched[name], "en", blend)], ratings)
        for blend in GRID
        for name, (_, ratings) in works.items()
    }
    return {
        name: scores[max(GRID, key=lambda blend: sum(scores[blend, other] for other in works if other != name)), name]
        for name in works
    }


def scanning_time(corpus):
    stories = Run(Request(tuple(corpus / "manuscripts" / book for book in BOOKS))).stories()
    chapters = [chapter for _, story in stories for chapter in story.chapters]
    size = sum(len(paragraph.text) for chapter in chapters for paragraph in chapter.paragraphs)
    started = time.process_time()
    for chapter in chapters:
        scan(chapter, ())
    return size, time.process_time() - started


def main(corpus):
    works = rated_works(corpus)
    shipped = {name: through_the_product(*work) for name, work in works.items()}
    for title, scores in (("as shipped", shipped), ("work held out", held_out(works))):
        each = ", ".join(f"{name} {score:.2f}" for name, score in scores.items())
        print(f"Spearman, {title}: mean {fmean(scores.values()):.3f} ({each})")
    for book in BOOKS:
        means = [chapter["average_tension"] for chapter in chapters_of(corpus / "manuscripts" / book)]
        print(f"{book}: mean {fmean(means):.1f}, chapters from {min(means):.1f} to {max(means):.1f}")
    print("scanning {:,} characters: {:.2f} s of CPU time".format(*scanning_time(corpus)))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
