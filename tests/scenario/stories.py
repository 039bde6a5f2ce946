"""Builds small scenario files. Each node is written on a line of its own."""

import json


def story(nodes, endings=("home",), draft=False, **top):
    """`nodes` maps an id to its options, or to a node. The first is the start."""
    top = {"name": "Test", "start_node": next(iter(nodes)), **top}
    types = endings if isinstance(endings, dict) else dict.fromkeys(endings, "victory")
    lines = [f"{key}: {_flow(value)}" for key, value in top.items()]
    lines.append("nodes:")
    lines += [f"  {name}: {_flow(node(*each) if isinstance(each, list) else each)}" for name, each in nodes.items()]
    lines.append("endings:")
    lines += [f"  {name}: {_flow({'type': kind, 'narrative': 'The end.'})}" for name, kind in types.items()]
    return {"story.yaml": "\n".join(lines) + "\n", **({"storylint.yaml": "draft: true\n"} if draft else {})}


def node(*options, gate=None, redirect=None, **keys):
    keys |= {"precondition": gate, "blocked_narrative": "Shut."} if gate else {}
    keys |= {"blocked_next_node": redirect} if redirect else {}
    numbered = [{"id": f"o{position}", **option} for position, option in enumerate(options, 1)]
    return {"narrative": "Here.", **keys, "choice": {"options": numbered}}


def go(target, *effects, when=None, **keys):
    keys |= {"next_node": target} if target else {}
    keys |= {"precondition": when} if when else {}
    return {"text": "Go", "consequence": list(effects), **keys}


def improvise(permits=("ask",), blocks=("shout",), **outcomes):
    context = {"permits": permits, "blocks": blocks}
    return {"text": "Talk", "next": "improvise", "improvise_context": context, "outcome_nodes": outcomes}


def block(type, **fields):
    return {"type": type, **fields}


def flag(name):
    return block("flag_set", flag=name)


def no_flag(name):
    return block("flag_not_set", flag=name)


def set_flag(name):
    return block("set_flag", flag=name)


def has(item):
    return block("has_item", item=item)


def gain(item):
    return block("gain_item", item=item)


def at_least(trait, minimum):
    return block("trait_minimum", trait=trait, minimum=minimum)


def add(trait, delta):
    return block("modify_trait", trait=trait, delta=delta)


def wait(hours):
    return block("advance_time", amount=hours, unit="hours")


def schedule(event, hours, *effects):
    return block("schedule_event", event_id=event, delay={"amount": hours, "unit": "hours"}, consequences=effects)


def combined(mode, *conditions):
    return block(f"{mode}_of", conditions=conditions)


def brief(findings):
    """Each finding's rule, severity and the word that it points at."""
    return [(finding.rule, str(finding.severity), finding.span.text) for finding in findings]


def related(finding):
    return sorted(place.span.text for place in finding.related)


def _flow(value):
    return json.dumps(value, ensure_ascii=False)
