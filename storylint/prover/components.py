"""Strongly connected components, by Tarjan. The prover finds them among many thousands of numbered states."""

from collections.abc import Callable, Iterable, Iterator


def components(roots: Iterable[int], successors: Callable[[int], Iterable[int]]) -> list[list[int]]:
    """Those that the roots reach, each before the ones it leads to, with its members in reverse postorder."""
    index: dict[int, int] = {}
    low: dict[int, int] = {}
    finished: list[int] = []
    found: list[list[int]] = []
    path: list[tuple[int, Iterator[int], int]] = []

    def open_up(vertex: int) -> None:
        low[vertex] = index[vertex] = len(index)
        path.append((vertex, iter(successors(vertex)), len(finished)))

    for root in roots:
        if root not in index:
            open_up(root)
        while path:
            vertex, rest, mark = path[-1]
            for other in rest:
                if other not in index:
                    open_up(other)
                    break
                if other in low:
                    low[vertex] = min(low[vertex], low[other])
            else:
                path.pop()
                finished.append(vertex)
                if low[vertex] == index[vertex]:
                    found.append(finished[mark:][::-1])
                    del finished[mark:]
                    for member in found[-1]:
                        del low[member]
                else:
                    low[path[-1][0]] = min(low[path[-1][0]], low[vertex])
    return found[::-1]
