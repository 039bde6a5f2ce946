"""What the beat and hook benchmarks share: their labels, and the works that those point into."""

import argparse
import csv
import math
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from storylint.analysis.manuscript import ManuscriptAnalysis
from storylint.engine.run import Request, Run

Row = dict[str, str]


def arguments(description: str | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("works", nargs="+", type=Path, help="the works' folders, named as the labels name them")
    parser.add_argument("--set", choices=("held-out", "development"), default="held-out")
    parser.add_argument("--errors", action="store_true", help="list each disagreement with the labels")
    return parser.parse_args()


def labelled(name: str, chosen: argparse.Namespace) -> Iterator[tuple[Path, Row]]:
    """Each label of the chosen set with its file. Works that were not given are named and left out."""
    folders = {folder.resolve().name: folder for folder in chosen.works}
    with (Path(__file__).parent / "labels" / name).open(encoding="utf-8", newline="") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if row["set"] == chosen.set]
    if missing := sorted({row["work"] for row in rows} - folders.keys()):
        print(f"left out, as no folder has their name: {', '.join(missing)}", file=sys.stderr)
    return ((folders[row["work"]] / row["file"], row) for row in rows if row["work"] in folders)


def as_story(text: str, genre: str = "") -> ManuscriptAnalysis:
    """The text as a story of one chapter, read as storylint reads any other."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "chapter_1.md").write_text(text, encoding="utf-8")
        (folder / "storylint.yaml").write_text(f"genre: {genre or 'universal'}\n", encoding="utf-8")
        [(_, story)] = Run(Request((folder,))).stories()
    assert isinstance(story, ManuscriptAnalysis)
    return story


def share(hits: int, total: int) -> str:
    """A proportion with its 95% Wilson interval."""
    if not total:
        return "none"
    z = 1.96
    middle = (hits + z * z / 2) / (total + z * z)
    half = z * math.sqrt(hits * (total - hits) / total + z * z / 4) / (total + z * z)
    return f"{hits / total:.0%} ({hits}/{total}; {max(middle - half, 0):.0%}-{middle + half:.0%})"
