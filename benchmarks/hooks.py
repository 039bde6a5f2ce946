"""How estimated hooks agree with the model-labelled passages of labels/hooks.tsv.

A passage is a chapter cut off after a line: its real ending (`end`), or a place in its middle (`middle`). Endings
are labelled with a hook type or NONE; of the middles, only the quiet ones are kept.
"""

from collections import Counter, defaultdict

from benchmarks.labelled_works import arguments, as_story, labelled, share


def main() -> None:
    chosen = arguments(__doc__)
    languages: dict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
    for path, row in labelled("hooks.tsv", chosen):
        text = "\n".join(path.read_text(encoding="utf-8").split("\n")[: int(row["line"])])
        [hook] = as_story(text + "\n").hooks.chapters
        truth = "hook" if row["hook"] != "NONE" else f"quiet {row['place']}"
        said = {True: "hook", False: "none", None: "unsure"}[hook.present]
        for language in (row["language"], "all"):
            languages[language].update(
                [(truth, said)] + [("type", "right")] * (said == truth and hook.type == row["hook"])
            )
        if chosen.errors and said != "unsure" and (said == "hook") != (truth == "hook"):
            print(f"{path.name}:{row['line']} is a {truth}, called {said}: {' / '.join(hook.cues)}")
    for language, counts in sorted(languages.items()):
        print(language)
        for truth in ("hook", "quiet end", "quiet middle"):
            hooks, none, unsure = (counts[truth, said] for said in ("hook", "none", "unsure"))
            print(f"  {truth:13} {hooks + none + unsure:3}: {hooks:3} called hook, {none:3} none, {unsure:3} unsure")
        called = {said: sum(count for (_, each), count in counts.items() if each == said) for said in ("hook", "none")}
        print(f"  right when it says hook: {share(counts['hook', 'hook'], called['hook'])}")
        print(f"  right when it says none: {share(called['none'] - counts['hook', 'none'], called['none'])}")
        print(f"  type of a found hook:    {share(counts['type', 'right'], counts['hook', 'hook'])}")


if __name__ == "__main__":
    main()
