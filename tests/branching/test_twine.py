"""The rules for every format, where a lowering acts on a link or a jump far from the author's condition."""

import pytest

HEAD = """\
:: StoryData
{"format": "SugarCube", "format-version": "2.37.3", "start": "Quay"}

:: StoryInit
<<set $gold to 0>>

:: Quay
[[Dig|Gate][$gold += 2]] [[Rest|Gate]]

:: Home
The end.

:: Vault
You are rich. The end.

:: Gate
[[Home]]
"""


@pytest.mark.parametrize(
    "way",
    ['<<goto "Vault">>', '<<linkreplace "Knock">>[[Vault]]<</linkreplace>>', "<<timed 2s>>[[Vault]]<</timed>>"],
)
def test_the_authors_condition_is_blamed(lint, way):
    story = f"{HEAD}<<if $gold gte 5>>{way}<</if>>\n"
    [finding] = lint({"story.twee": story}, "impossible-option", "unreachable-node", "dead-text")
    assert "it needs `$gold gte 5`; the most possible here is 2" in finding.message


def test_an_unset_variable_and_its_unread_twin_are_one_finding(lint):
    story = f"{HEAD}<<set $lantern to true>><<if $lantren>>[[Vault]]<</if>>\n"
    [finding] = lint({"story.twee": story}, "branching")
    assert (finding.rule, finding.help) == ("variable-never-set", "did you mean `$lantern`?")


def test_a_computed_link_does_not_make_a_cause_of_every_dead_passage(lint):
    rooms = ":: Attic\n[[Roof]]\n\n:: Roof\nThe end.\n"
    story = (
        f'{HEAD}<<set $next to either("Ho", "Vau")>><<set $next += $next is "Ho" ? "me" : "lt">>[[On|$next]]\n\n{rooms}'
    )
    [finding] = lint({"story.twee": story}, "unreachable-node")
    assert finding.message.startswith("no link leads to `Attic`, which also cuts off 1 link and the passage `Roof`")
