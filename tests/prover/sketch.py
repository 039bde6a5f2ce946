"""Shorthand for writing scenarios in tests."""

import json


def has(item):
    return {"type": "has_item", "item": item}


def lacks(item):
    return {"type": "missing_item", "item": item}


def flag(name):
    return {"type": "flag_set", "flag": name}


def no_flag(name):
    return {"type": "flag_not_set", "flag": name}


def at_least(trait, minimum):
    return {"type": "trait_minimum", "trait": trait, "minimum": minimum}


def at_most(trait, maximum):
    return {"type": "trait_maximum", "trait": trait, "maximum": maximum}


def before(event):
    return {"type": "event_not_triggered", "event_id": event}


def every(*conditions):
    return {"type": "all_of", "conditions": conditions}


def gain(item):
    return {"type": "gain_item", "item": item}


def lose(item):
    return {"type": "lose_item", "item": item}


def mark(name):
    return {"type": "set_flag", "flag": name, "value": True}


def add(trait, delta=1):
    return {"type": "modify_trait", "trait": trait, "delta": delta}


def wait(hours):
    return {"type": "advance_time", "amount": hours, "unit": "hours"}


def schedule(event, hours, *effects):
    delay = {"amount": hours, "unit": "hours"}
    return {"type": "schedule_event", "event_id": event, "delay": delay, "consequences": effects}


def go(name, target, *effects, when=None):
    option = {"id": name, "text": "Go", "next_node": target, "consequence": effects}
    return option | ({"precondition": when} if when else {})


def node(*options, **fields):
    return {"narrative": "Here.", "choice": {"prompt": "Well?", "options": options}, **fields}


def scenario(nodes, traits=None, inventory=(), endings=("end",), **top):
    """Play starts at the first node. A node may be given as the list of its options."""
    return {
        "name": "Sketch",
        "start_node": next(iter(nodes)),
        "initial_character": {"traits": traits or {}, "inventory": inventory},
        "nodes": {name: node(*each) if isinstance(each, list) else each for name, each in nodes.items()},
        "endings": {name: {"type": "victory", "narrative": "Done."} for name in endings},
        **top,
    }


def files(written):
    return {"story.yaml": "\n".join(f"{key}: {json.dumps(value)}" for key, value in written.items())}


def story(nodes, **fields):
    return files(scenario(nodes, **fields))


def within(budget, analysis):
    analysis.budget = budget
    return analysis.proofs


def path(witness):
    return [f"{step.node}/{step.option}{'!' * bool(step.remark)}" for step in witness]
