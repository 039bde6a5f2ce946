"""Rename and completion, without a server."""

from pathlib import Path

import pytest

from storylint.engine.fixing import apply_edits
from storylint.formats.kleene.reader.file import read_scenario
from storylint.lsp.completion import complete
from storylint.lsp.names import Symbol, SymbolTable
from storylint.lsp.rename import RenameError, rename
from storylint.source.files import Files, absolute
from storylint.source.text import Source
from tests.lsp.stories import VAULT

PLACES = ["lobby", "corridor", "vault", "rich", "caught"]
LOCATION_FLAG = "            - type: set_location_flag\n              location: hall\n              flag: {}\n"


def read(text):
    path = absolute("s.yaml")
    return read_scenario(Files({path: text}), path).scenario


def renamed(text, sort, old, new):
    return apply_edits(text, rename(SymbolTable(read(text)), Symbol(sort, old), new))


@pytest.mark.parametrize("name", ["007", "no", "null", "it's over", 'a "b", [c]: #d', "*x", "被捕 🚨", "a\\b", "1e3"])
def test_any_name_is_written_so_that_it_reads_back(name):
    scenario = read(renamed(VAULT, "place", "caught", name))
    assert list(scenario.endings) == ["rich", name]
    links = [link.target for node in scenario.nodes.values() for option in node.options for link in option.links]
    assert links == ["corridor", name, "vault", name, "rich", name]


def test_rename_reaches_every_mention_and_nothing_else():
    text = VAULT.replace("nodes:", "external: {flags: [alarm_off], items: [keycard], entries: [vault]}\nnodes:")
    assert renamed(text, "flag", "alarm_off", "quiet") == text.replace("alarm_off", "quiet")
    assert renamed(text, "item", "keycard", "alarm_off") == text.replace("keycard", "alarm_off")
    assert renamed(text, "place", "vault", "safe") == text.replace("vault", "safe")
    other = LOCATION_FLAG.format("alarm_off")
    text = VAULT.replace("          next_node: corridor", f"{other}          next_node: corridor")
    assert other in renamed(text, "flag", "alarm_off", "quiet")


@pytest.mark.parametrize(
    ("text", "sort", "old", "new", "reason"),
    [
        (VAULT, "place", "vault", " ", "at least one character"),
        (VAULT, "place", "vault", "a\nb", "on one line"),
        (VAULT.replace("flag_set", "flag_is"), "flag", "alarm_off", "quiet", "block on line 42, which cannot be read"),
        (VAULT.replace("next_node: vault", "next: vault"), "place", "vault", "improvise", "in other ways too"),
        (
            VAULT.replace("gain_item, item: ", "gain_item, item: &k ").replace("set, flag: alarm_off", "set, flag: *k"),
            *("item", "keycard", "pass", "in other ways too"),
        ),
    ],
)
def test_a_rename_that_would_do_harm_is_refused(text, sort, old, new, reason):
    with pytest.raises(RenameError, match=reason):
        renamed(text, sort, old, new)


def completions(old, typed, last_read=None):
    marked = VAULT.replace(old, typed.replace("|", "§"), 1)
    return complete(Source(Path("s.yaml"), marked.replace("§", "")), marked.index("§"), last_read)


@pytest.mark.parametrize("last_read", [None, read(VAULT)], ids=["never read", "read before"])
@pytest.mark.parametrize(
    ("old", "typed", "expected"),
    [
        ("start_node: lobby", "start_node: |", PLACES),
        ("next_node: rich", "outcome_nodes: {discovery: r|", PLACES),
        ("flag: alarm_off}", "flag: al|", ["alarm_off"]),
        ("has_item, item: keycard}", 'has_item, item: "k|', ["keycard"]),
        ("  flags:", "  inventory: [rope, |\n  flags:", ["keycard"]),
        ("  flags:", "  inventory:\n  - |\n  flags:", ["keycard"]),
        ("          next_node: corridor", LOCATION_FLAG.format("|"), []),
        ("next_node: is painted", "next_node: |", []),
        ("text: Shout", "text: |", []),
        ("next_node: rich", "# next_node: |", []),
    ],
)
def test_names_are_offered_where_they_belong(old, typed, expected, last_read):
    assert [each.name for each in completions(old, typed, last_read)] == expected


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("next_node:|", "next_node: rich"),
        ("next_node: r|xx", "next_node: rich"),
        ("next_node: 'r|'", "next_node: 'rich'"),
    ],
)
def test_a_completion_replaces_the_word_being_typed(typed, expected):
    [found] = [each for each in completions("next_node: rich", typed) if each.name == "rich"]
    assert apply_edits(found.at.source.text, [found]) == VAULT.replace("next_node: rich", expected)
