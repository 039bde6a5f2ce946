"""Small random scenarios. Each draws on a few families of constructs, so that its conditions and effects meet."""

import os
from random import Random

PLACES = ("yard", "mill", "ford")
LAST_TIME_THAT_MATTERS = 4 * 3600
FAMILIES = ("item", "flag", "trait", "relationship", "place", "state", "environment", "npc", "time", "event")
IS_LONG_RUN = "STORYLINT_RANDOM_SCENARIOS" in os.environ
SEEDS = range(int(os.environ.get("STORYLINT_RANDOM_SCENARIOS", "60")))


class Author:
    def __init__(self, seed):
        self.random = random = Random(seed)
        self.families = random.sample(FAMILIES, random.randint(1, 4))
        if "event" in self.families:
            self.families += ["event", "time"]
        if {"environment", "npc"} & {*self.families}:
            self.families.append("place")
        self.nodes = [f"n{n}" for n in range(random.randint(2, 9))]
        self.loops = random.choice((0.05, 0.3, 0.6))
        self.guards = random.choice((0.25, 0.5, 0.7))

    def pick(self, *values):
        return self.random.choice(values)

    def chance(self, odds):
        return self.random.random() < odds

    def maybe(self, odds, **fields):
        return fields if self.chance(odds) else {}

    def span(self):
        amount, unit = self.pick((0, "minutes"), (20, "minutes"), (30, "minutes"), (1, "hours"), (1.5, "hours"))
        return {"amount": amount, "unit": unit}

    def bound(self, subject, **fields):
        end = self.pick("minimum", "minimum", "maximum")
        return {"type": f"{subject}_{end}", **fields, end: self.pick(-2, 0, 1, 2, 2.5, 3, 5, 8)}

    def delta(self):
        return self.pick(-2, -1, 1, 1, 1, 2, 3, 0.5)

    def condition(self, depth=0):
        pick = self.pick
        if depth < 2 and self.chance(0.25):
            parts = [self.condition(depth + 1) for _ in range(pick(1, 2, 2, 3))]
            return {"type": pick("all_of", "all_of", "any_of", "none_of"), "conditions": parts}
        place = pick(*PLACES)
        match pick(*self.families):
            case "item":
                return {"type": pick("has_item", "has_item", "missing_item"), "item": pick("key", "rope", "map")}
            case "flag":
                return {"type": pick("flag_set", "flag_not_set"), "flag": pick("met", "paid", "seen")}
            case "trait":
                return self.bound("trait", trait=pick("nerve", "wit"))
            case "relationship":
                return self.bound("relationship", npc="ada")
            case "place":
                return {"type": "at_location", "location": place}
            case "state" if self.chance(0.5):
                return {"type": pick("location_flag_set", "location_flag_not_set"), "location": "mill", "flag": "lit"}
            case "state":
                return self.bound("location_property", location="mill", property="grain")
            case "environment":
                fields = {"property": "air", **self.maybe(0.5, location=place)}
                is_so = {"type": "environment_is", **fields, "value": pick("fog", "clear", 2)}
                return pick(is_so, self.bound("environment", **fields))
            case "npc":
                kind = pick("npc_at_location", "npc_not_at_location")
                return {"type": kind, "npc": "ada", "location": pick(place, "current")}
            case "time":
                return {
                    "type": pick("time_elapsed_minimum", "time_elapsed_maximum"),
                    "amount": pick(1, 2, 4),
                    "unit": "hours",
                }
        return {"type": pick("event_triggered", "event_not_triggered"), "event_id": self.event()}

    def event(self):
        return self.pick("bell", "bell", "flood", "raid")

    def effects(self, depth=0):
        return [self.effect(depth) for _ in range(self.pick(0, 1, 1, 2, 3))]

    def effect(self, depth):
        pick = self.pick
        if self.chance(0.03):
            return pick(
                {"type": "character_dies"}, {"type": "character_departs"}, {"type": "add_history", "entry": "x"}
            )
        place = pick(*PLACES)
        change = pick({"delta": self.delta()}, {"delta": self.delta()}, {"value": pick(0, 2, 4)})
        verb = "modify" if "delta" in change else "set"
        match pick(*self.families):
            case "item":
                return {"type": pick("gain_item", "gain_item", "lose_item"), "item": pick("key", "rope", "map")}
            case "flag":
                flag = {"flag": pick("met", "paid", "seen")}
                return pick({"type": "set_flag", **flag, "value": self.chance(0.9)}, {"type": "clear_flag", **flag})
            case "trait":
                return {"type": f"{verb}_trait", "trait": pick("nerve", "wit"), **change}
            case "relationship":
                return {"type": "modify_relationship", "npc": "ada", "delta": self.delta()}
            case "place":
                return {"type": "move_to", "location": place, **self.maybe(0.15, instant=True)}
            case "state" if self.chance(0.5):
                flag = {"location": "mill", "flag": "lit"}
                return pick(
                    {"type": "set_location_flag", **flag, "value": True}, {"type": "clear_location_flag", **flag}
                )
            case "state":
                return {"type": f"{verb}_location_property", "location": "mill", "property": "grain", **change}
            case "environment":
                fields = {"property": "air", **self.maybe(0.5, location=place)}
                weather = {"type": "set_environment", **fields, "value": pick("fog", "clear")}
                return pick(weather, {"type": f"{verb}_environment", **fields, **change})
            case "npc":
                return {"type": "move_npc", "npc": "ada", "location": pick(place, "current")}
            case "time":
                return {"type": "advance_time", **self.span()}
            case "event" if depth < 2 and self.chance(0.6):
                body = self.effects(depth + 1)
                return {"type": "schedule_event", "event_id": self.event(), "delay": self.span(), "consequences": body}
        return {"type": pick("trigger_event", "cancel_event"), "event_id": self.event()}

    def target(self, position):
        if self.chance(self.loops):
            return self.pick(*self.nodes)
        later = self.nodes[position + 1 : position + 4]
        return self.pick(*later) if later and self.chance(0.8) else self.pick(*["won", "lost"] * 9, "unwritten")

    def option(self, position, number):
        option = {"id": f"o{number}", "text": "Go", "consequence": self.effects()}
        option |= self.maybe(self.guards, precondition=self.condition())
        if self.chance(0.1):
            outcomes = self.random.sample(("discovery", "constraint", "limbo"), self.pick(0, 1, 2, 3))
            return option | {"next": "improvise", "outcome_nodes": {each: self.target(position) for each in outcomes}}
        return option | self.maybe(0.98, next_node=self.target(position))

    def node(self, position):
        options = [self.option(position, number) for number in range(self.pick(1, 2, 2, 3, 3, 4))]
        node = {"narrative": "Here.", **self.maybe(0.98, choice={"prompt": "Well?", "options": options})}
        node |= self.maybe(0.2, on_enter=self.effects()) | self.maybe(0.1, elapsed_since_previous=self.span())
        if self.chance(0.2 if position else 0.02):
            node |= {"precondition": self.condition(), **self.maybe(0.5, blocked_next_node=self.target(position))}
        return node

    def location(self, name):
        ways = [
            {"target": to, **self.maybe(0.7, travel_minutes=self.pick(10, 45))} for to in PLACES if self.chance(0.5)
        ]
        return {"id": name, "name": name, "connections": ways, **self.maybe(0.15, precondition=self.condition())}

    def scenario(self):
        maybe = self.maybe
        events = [
            {"event_id": self.event(), "trigger_at": self.pick(0, 1800, 3600, 7200), "consequences": self.effects(1)}
            for _ in range(self.pick(0, 1, 2) if "event" in self.families else 0)
        ]
        mill = {"flags": maybe(0.3, lit=True), "properties": maybe(0.5, grain=2), "environment": maybe(0.5, air="fog")}
        travel = maybe(0.5, default_travel_minutes=20) | maybe(0.1, auto_apply_on_move=False)
        return {
            "name": "Random",
            "start_node": "n0",
            "initial_character": {
                "traits": {"nerve": self.pick(0, 1, 4), **maybe(0.7, wit=1)},
                "relationships": maybe(0.5, ada=1),
                "inventory": ["key"] * self.chance(0.4),
                "flags": maybe(0.3, met=True),
            },
            "initial_world": {
                **maybe(0.9, current_location="yard"),
                **maybe(0.2, time=1800),
                **maybe(0.1, triggered_events=["raid"]),
                "flags": maybe(0.2, paid=True),
                "npc_locations": maybe(0.6, ada="mill"),
                "locations": [self.location(name) for name in PLACES],
                "location_state": {"mill": mill, "yard": {"environment": maybe(0.5, air=2)}},
                "scheduled_events": events,
            },
            **maybe(0.5, travel_config=travel),
            "nodes": {name: self.node(position) for position, name in enumerate(self.nodes)},
            "endings": {
                "won": {"type": "victory", "narrative": "Won."},
                "lost": {"type": "death", "narrative": "Lost."},
            },
        }
