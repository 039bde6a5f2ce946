"""Scores estimated tension against model-labelled scenes of Korean and Chinese serials.

    python -m benchmarks.tension_serials FOLDER...

The scenes in labels/tension.tsv were drawn at random from those of a few hundred characters, and labelled before
their estimates were seen. Each FOLDER is a copy of one of these works, under this name:

    cafe    kjaylee/eastsea-blog at 3b8b556
    fox     jimmylegendary/fox100-novel at 9d76fa9
    moshi   zhuRuan/webnovel-writer-opencode at 84a1b05, the folder that holds `.webnovel`
    poding  6Kmfi6HP/Claude------ at 9f46ad9
"""

import csv
import sys
from collections import defaultdict
from pathlib import Path
from statistics import fmean

from benchmarks.tension import chapters_of, spearman


def main(folders):
    estimates = {
        (Path(chapter["path"]).resolve(), scene["line"]): scene["tension"]
        for folder in folders.values()
        for chapter in chapters_of(folder)
        for scene in chapter["scenes"]
    }
    pairs = defaultdict(list)
    with (Path(__file__).parent / "labels" / "tension.tsv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            if row["work"] in folders:
                place = folders[row["work"]] / row["file"], int(row["line"])
                if place in estimates:
                    pairs[row["language"]].append((estimates[place], int(row["tension"])))
                else:
                    print(f"left out, since no scene starts there: {row['work']}/{row['file']}:{row['line']}")
    for language, found in pairs.items():
        estimated, labelled = zip(*found, strict=True)
        print(
            f"{language}: {len(found)} scenes, Spearman {spearman(estimated, labelled):.2f},"
            f" mean error {fmean(abs(a - b) for a, b in found):.1f} points,"
            f" mean {fmean(estimated):.1f} against {fmean(labelled):.1f} labelled"
        )


if __name__ == "__main__":
    if not sys.argv[1:]:
        sys.exit(__doc__)
    main({Path(name).name: Path(name).resolve() for name in sys.argv[1:]})
