import pytest

from storylint.engine.run import Request, Run

SHUT_OPTIONS_AND_TRAPS = {
    "advanced": (["approach_sanctum", "wait_guardian", "continue"], ["tapestry_knowledge"]),
    "banking": ([], []),
    "basic": (["examine_first"], []),
    "dragon_quest": (
        ["speak_dragon_tongue", "strike_with_forged", "desperate_plea", "speak_desperately", "call_dragon_ally"],
        [],
    ),
    "dragon_quest_12h": (["call_dragon_ally"], []),
    "dragon_quest_early": (["flee_fails"], []),
    "intermediate": (["demand_entry"], []),
    "intermediate_misindented": (["demand_entry", "negotiate"], []),
    "minimal": ([], []),
    "nightclub": ([], []),
    "temporal": ([], []),
    "the_yabba": ([], ["desert_walk"]),
    "the_yabba_duplicate": ([], ["desert_walk"]),
    "zork_mini": (["read_leaflet_first"], ["kitchen_explored"]),
}


@pytest.mark.parametrize("name", SHUT_OPTIONS_AND_TRAPS)
def test_everything_is_decided(corpus, name):
    [(_, story)] = Run(Request((corpus / "scenarios" / f"{name}.yaml",))).stories()
    proofs = story.proofs
    assert [each for each in (*proofs.places(), *proofs.options()) if each[-1].verdict == "undecided"] == []
    assert proofs.soft_locks.doubt is None
    shut = [option.id for _, option, proof in proofs.options() if proof.reason]
    assert (shut, [trap.node.id for trap in proofs.soft_locks.found]) == SHUT_OPTIONS_AND_TRAPS[name]
