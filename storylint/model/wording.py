"""Small phrases that messages share."""

from collections.abc import Iterable


def counted(count: int, noun: str, plural: str | None = None) -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def listed(words: Iterable[str], last: str = "and", most: int = 6) -> str:
    """`a, b and c`, cut short after `most`."""
    items = list(words)
    if len(items) > most:
        items = [*items[: most - 1], f"{len(items) - most + 1} more"]
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def quoted(names: Iterable[str], last: str = "and") -> str:
    return listed((f"`{name}`" for name in names), last)


def runs(numbers: Iterable[int]) -> list[tuple[int, int]]:
    """The first and last of each stretch of consecutive numbers."""
    found: list[tuple[int, int]] = []
    for number in sorted(set(numbers)):
        if found and found[-1][1] == number - 1:
            found[-1] = (found[-1][0], number)
        else:
            found.append((number, number))
    return found


def chapter_list(numbers: Iterable[int]) -> str:
    """`chapter 4`, or `chapters 1-3, 7 and 9`."""
    return chapter_runs(runs(numbers))


def chapter_runs(stretches: list[tuple[int, int]]) -> str:
    parts = [str(first) if first == last else f"{first}-{last}" for first, last in stretches]
    is_one = len(stretches) == 1 and stretches[0][0] == stretches[0][1]
    return f"chapter{'' if is_one else 's'} {listed(parts, most=8)}"
