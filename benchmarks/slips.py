"""Measures the checks on the prose: `python -m benchmarks.slips {recall,rate,list,cast,planted,cost} PATH...`.

recall   the share of a proofreader's fixes that are found; PATH is a folder of books with their `fixes.tsv`
rate     findings in 100,000 words of finished books
list     each finding in its context, as rows to label
cast     the same for the checks that need a cast: those who speak most often, all dead after the first chapter
planted  the share of random cuts, lost quotation marks and mistyped names that are found
cost     the processor time of these checks, against that of all the others
"""

import argparse
import contextlib
import csv
import random
import re
import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

import storylint
from storylint.analysis.manuscript import ManuscriptAnalysis
from storylint.engine.cache import Cache
from storylint.engine.run import Request, Run

RULES = (
    *("unbalanced-quote", "name-variant", "dead-character-speaks", "cut-off-chapter", "looping-text", "doubled-word"),
    *("mixed-quote-style", "mixed-script", "named-before-introduction", "shrinking-paragraphs"),
)
RULE_OF = {"quote": "unbalanced-quote", "name": "name-variant", "doubled": "doubled-word"}


def manuscripts(path: Path) -> Iterator[ManuscriptAnalysis]:
    return (story for _, story in Run(Request((path,))).stories() if isinstance(story, ManuscriptAnalysis))


def recall(folder: Path) -> None:
    """A fix is found if its rule points at its line. A misspelt name counts once, however often it was mended."""
    places = {
        (finding.rule, place.span.path, place.line)
        for book in folder.iterdir()
        if book.is_dir()
        for finding in storylint.check(book, select=RULES)
        for place in (finding, *finding.related)
    }
    found = defaultdict(lambda: defaultdict(bool))
    with (folder / "fixes.tsv").open(encoding="utf-8") as file:
        for number, fix in enumerate(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)):
            rule, path = RULE_OF[fix["kind"].partition("-")[0]], (folder / fix["file"]).absolute()
            row, key = rule, number
            if rule == "name-variant":
                pairs = zip(*(re.findall(r"\w+", fix[side]) for side in ("faulty", "corrected")), strict=False)
                written, name = next(pair for pair in pairs if pair[0] != pair[1])
                is_there = any(re.search(rf"\b{name}\b", each.read_text("utf-8")) for each in path.parent.glob("*.md"))
                row, key = rule if is_there else f"{rule}, never spelt right", (path.parent, written)
            found[row][key] |= (rule, path, int(fix["line"])) in places
    for row, fixes in sorted(found.items()):
        print(f"{row}: {sum(fixes.values())} of {len(fixes)}")


def rate(paths: list[Path]) -> None:
    words, findings = 0, Counter()
    for path in paths:
        words += sum(story.text.length(chapter) for story in manuscripts(path) for chapter in story.chapters)
        findings.update(f"{each.severity}[{each.rule}]" for each in storylint.check(path, select=RULES))
    print(
        f"{findings.total()} in {words:,} words, {findings.total() / words * 100_000:.2f} in 100,000: {dict(findings)}"
    )


def listing(paths: list[Path]) -> None:
    for path in paths:
        try:
            report = storylint.check(path, select=RULES)
        except storylint.StorylintError:
            continue
        print_rows(report, path)


def cast(paths: list[Path]) -> None:
    for path in paths:
        with contextlib.suppress(storylint.StorylintError):
            sheets = {
                story.manuscript.root / "characters" / f"{name}.md": f"---\nname: {name}\ndies: 1\n---\n"
                for story in manuscripts(path)
                for name in story.slips.likely_cast()
            }
            print_rows(Run(Request((path,), ("dead-character-speaks", "name-variant"), buffers=sheets)).check(), path)


def print_rows(findings: Iterable[storylint.Finding], path: Path) -> None:
    for each in findings:
        text, start = each.span.source.text, each.span.start
        context = f"{text[max(0, start - 60) : start]}⟦{text[start : start + 110]}"
        place = f"{path.name}/{each.span.path.name}:{each.line}"
        print(each.severity, each.rule, place, each.message, repr(context), sep="\t")


def planted(paths: list[Path], trials: int = 20) -> None:
    chance, cache = random.Random(1), Cache()
    tried, found = Counter(), Counter()
    for path in paths:
        chapters = [chapter for story in manuscripts(path) for chapter in story.chapters if chapter.paragraphs]
        for chapter in chance.choices(chapters, k=trials):
            text = chapter.source.text
            faulty = {"cut-off-chapter": text[: chance.randrange(chapter.paragraphs[0].span.start, len(text))]}
            if marks := [each.start() for each in re.finditer(r'[“”"]', chapter.extent.text)]:
                at = chapter.extent.start + chance.choice(marks)
                faulty["unbalanced-quote"] = text[:at] + text[at + 1 :]
            if names := list(re.finditer(r"(?<=said )[A-Z][a-z]{3,}", chapter.extent.text)):
                name = chance.choice(names)
                at = chapter.extent.start + chance.randrange(name.start() + 1, name.end())
                slip = chance.choice(["", text[at] * 2, chance.choice("aeiou".replace(text[at], ""))])
                faulty["name-variant"] = text[:at] + slip + text[at + 1 :]
            for rule, changed in faulty.items():
                before, after = (
                    Run(Request((path,), (rule,), buffers={chapter.path: each}), cache).check()
                    for each in (text, changed)
                )
                tried[rule] += 1
                found[rule] += sum(1 + len(x.related) for x in after) > sum(1 + len(x.related) for x in before)
    for rule, count in tried.items():
        print(f"{rule}: {found[rule]} of {count}")


def cost(paths: list[Path], rounds: int = 3) -> None:
    def seconds(path: Path, ignore: tuple[str, ...]) -> float:
        started = time.process_time()
        storylint.check(path, ignore=ignore)
        return time.process_time() - started

    for path in paths:
        timings = [(seconds(path, ()), seconds(path, RULES)) for _ in range(rounds)]
        every, others = map(min, zip(*timings, strict=True))
        print(f"{path.name}: {every / others:.2f} times as long with these checks as without")


def main() -> None:
    commands = {
        "recall": lambda paths: recall(paths[0]),
        "rate": rate,
        "list": listing,
        "cast": cast,
        "planted": planted,
        "cost": cost,
    }
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("figure", choices=commands)
    parser.add_argument("paths", nargs="+", type=Path)
    arguments = parser.parse_args()
    commands[arguments.figure](arguments.paths)


if __name__ == "__main__":
    main()
