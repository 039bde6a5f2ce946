"""A plain player that tries everything. It reads the scenario as written and shares no code with storylint."""

SECONDS = {"seconds": 1, "minutes": 60, "hours": 3600, "days": 86400}
OUTCOMES = ("discovery", "constraint", "limbo")


def seconds(block):
    return block["amount"] * SECONDS[block.get("unit", "hours")]


class Game:
    """One moment of one game. `facts` holds whatever is not false, zero or absent."""

    def __init__(self, scenario):
        self.scenario = scenario
        character, world = scenario.get("initial_character", {}), scenario.get("initial_world", {})
        self.locations = {location["id"]: location for location in world.get("locations", [])}
        self.node = None
        self.clock = world.get("time", 0)
        self.queue = []
        self.facts = {"place": world.get("current_location")}
        for kind, values in (
            ("trait", character.get("traits", {})),
            ("relationship", character.get("relationships", {})),
            ("flag", {**world.get("flags", {}), **character.get("flags", {})}),
            ("item", dict.fromkeys(character.get("inventory", []), True)),
            ("npc", world.get("npc_locations", {})),
            ("event", dict.fromkeys(world.get("triggered_events", []), True)),
        ):
            self.facts.update({(kind, name): value for name, value in values.items()})
        for place, state in world.get("location_state", {}).items():
            for kind in ("flags", "properties", "environment"):
                self.facts.update({(kind, place, name): value for name, value in state.get(kind, {}).items()})
        for event in world.get("scheduled_events", []):
            self.schedule(event["event_id"], event["trigger_at"], event["consequences"])
        self.arrive(scenario["start_node"])

    def copy(self):
        other = object.__new__(Game)
        other.__dict__.update(self.__dict__, facts=dict(self.facts), queue=list(self.queue))
        return other

    def key(self, last_time_that_matters):
        facts = frozenset(item for item in self.facts.items() if item[1] or item[0][0] == "environment")
        queue = tuple((name, due - self.clock, id(body)) for name, due, body in self.queue)
        return self.node, facts, queue, min(self.clock, last_time_that_matters + 1)

    @property
    def options(self):
        is_node = self.node in self.scenario["nodes"] and self.node not in self.scenario["endings"]
        return self.scenario["nodes"][self.node].get("choice", {}).get("options", []) if is_node else []

    @property
    def is_over(self):
        """At an ending, a broken link, a dead end or the grave."""
        return not self.options

    def moves(self):
        for option in self.options:
            moves = (each["location"] for each in option.get("consequence", []) if each["type"] == "move_to")
            gates = [option, *(self.locations.get(place, {}) for place in moves)]
            if all(self.holds(each["precondition"]) for each in gates if "precondition" in each):
                yield from ((option["id"], outcome) for outcome in (OUTCOMES if "next" in option else [None]))

    def after(self, option_id, outcome):
        option = next(option for option in self.options if option["id"] == option_id)
        game = self.copy()
        game.do(option.get("consequence", []))
        game.fire_due()
        if target := option.get("outcome_nodes", {}).get(outcome) if outcome else option.get("next_node"):
            game.arrive(target)
        return game

    def arrive(self, target):
        turned_away = set()
        while target is not None and target not in turned_away:
            node = None if target in self.scenario["endings"] else self.scenario["nodes"].get(target)
            if node and "elapsed_since_previous" in node:
                self.clock += seconds(node["elapsed_since_previous"])
            self.fire_due()
            if node is None or self.facts.get("dead"):
                self.node = "(death)" if node else target
                return
            if "precondition" not in node or self.holds(node["precondition"]):
                self.node = target
                self.do(node.get("on_enter", []))
                self.fire_due()
                return
            turned_away.add(target)
            target = node.get("blocked_next_node")

    def schedule(self, name, due, body):
        if all(other is not body for *_, other in self.queue):
            self.queue.append((name, due, body))

    def fire_due(self):
        while due := [entry for entry in self.queue if entry[1] <= self.clock]:
            self.fire(due)

    def fire(self, entries):
        if entry := min(entries, key=lambda entry: entry[1], default=None):
            self.queue = [other for other in self.queue if other is not entry]
            self.facts["event", entry[0]] = True
            self.do(entry[2])

    def where(self, block):
        place = block.get("location", "current")
        return self.facts["place"] if place == "current" else place

    def holds(self, test):
        get = self.facts.get
        match test["type"].split("_"):
            case [mode, "of"]:
                results = [self.holds(part) for part in test["conditions"]]
                return {"all": all(results), "any": any(results), "none": not any(results)}[mode]
            case [verb, "item"]:
                return bool(get(("item", test["item"]))) == (verb == "has")
            case ["flag", *words]:
                return bool(get(("flag", test["flag"]))) == (words == ["set"])
            case ["location", "flag", *words]:
                return bool(get(("flags", self.where(test), test["flag"]))) == (words == ["set"])
            case ["event", *words]:
                return bool(get(("event", test["event_id"]))) == (words == ["triggered"])
            case ["at", "location"]:
                return self.facts["place"] == test["location"]
            case ["npc", first, *_]:
                place = get(("npc", test["npc"]))
                return (place is not None and place == self.where(test)) == (first == "at")
            case ["environment", "is"]:
                return get(("environment", self.where(test), test["property"])) == test["value"]
            case ["environment", bound]:
                value = get(("environment", self.where(test), test["property"]))
            case ["trait", bound]:
                value = get(("trait", test["trait"]), 0)
            case ["relationship", bound]:
                value = get(("relationship", test["npc"]), 0)
            case ["location", "property", bound]:
                value = get(("properties", self.where(test), test["property"]), 0)
            case ["time", "elapsed", bound]:
                value = self.clock
        if value is None or isinstance(value, str):
            return False
        limit = seconds(test) if "amount" in test else test[bound]
        return value >= limit if bound == "minimum" else value <= limit

    def do(self, effects):
        for effect in effects:
            verb, *words = effect["type"].split("_")
            match verb, *words:
                case ("move", "to"):
                    self.travel(effect)
                case ("move", "npc"):
                    self.facts["npc", effect["npc"]] = self.where(effect)
                case ("advance", "time"):
                    self.clock += seconds(effect)
                case ("character", _):
                    self.facts["dead"] = True
                case ("schedule", "event"):
                    self.schedule(effect["event_id"], self.clock + seconds(effect["delay"]), effect["consequences"])
                case ("trigger", "event"):
                    self.fire([entry for entry in self.queue if entry[0] == effect["event_id"]])
                case ("cancel", "event"):
                    self.queue = [entry for entry in self.queue if entry[0] != effect["event_id"]]
                case ("add", "history"):
                    pass
                case _:
                    self.change(verb, self.subject("_".join(words), effect), effect)

    def subject(self, kind, effect):
        if kind in ("item", "flag", "trait"):
            return kind, effect[kind]
        if kind == "relationship":
            return kind, effect["npc"]
        if kind == "location_flag":
            return "flags", self.where(effect), effect["flag"]
        return "environment" if kind == "environment" else "properties", self.where(effect), effect["property"]

    def change(self, verb, subject, effect):
        if verb == "modify":
            old = self.facts.get(subject, 0)
            self.facts[subject] = (0 if isinstance(old, str) else old) + effect["delta"]
        else:
            self.facts[subject] = verb in ("gain", "set") and effect.get("value", True)

    def travel(self, move):
        config = self.scenario.get("travel_config")
        if config is not None and config.get("auto_apply_on_move", True) and not move.get("instant"):
            ways = self.locations.get(self.facts["place"], {}).get("connections", [])
            way = next((way for way in ways if way["target"] == move["location"]), {})
            self.clock += 60 * way.get("travel_minutes", config.get("default_travel_minutes", 30))
        self.facts["place"] = move["location"]


class Survey:
    """Every game that can follow from one, as far as `most` of them."""

    def __init__(self, first, most, last_time_that_matters):
        self.games = [first]
        self.reached = set()
        numbers = {first.key(last_time_that_matters): 0}
        sources = [[]]
        played = 0
        while played < min(len(self.games), most):
            game = self.games[played]
            self.reached.add((game.node, None))
            for option, outcome in game.moves():
                self.reached.add((game.node, option))
                after = game.after(option, outcome)
                if (index := numbers.setdefault(after.key(last_time_that_matters), len(numbers))) == len(self.games):
                    self.games.append(after)
                    sources.append([])
                sources[index].append(played)
            played += 1
        self.is_complete = played == len(self.games)
        self.can_finish = any(game.is_over for game in self.games)
        hopeful = [index for index, game in enumerate(self.games) if game.is_over or index >= played]
        seen = set(hopeful)
        for index in hopeful:
            hopeful += set(sources[index]) - seen
            seen.update(sources[index])
        self.has_trap = len(seen) < len(self.games)


def replay(scenario, witness):
    """The game before each step and after the last."""
    games = [Game(scenario)]
    for step in witness:
        assert games[-1].node == step.node
        assert (step.option, step.outcome) in games[-1].moves()
        games.append(games[-1].after(step.option, step.outcome))
    return games
