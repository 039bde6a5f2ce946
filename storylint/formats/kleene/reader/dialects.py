"""Translates the older and looser spellings of the Kleene format into the current one, keeping every span."""

from storylint.formats.kleene.reader.deviations import Deviations
from storylint.formats.kleene.reader.logic import SECONDS
from storylint.model import causes
from storylint.source.spelling import near_twin
from storylint.source.tree import Entry, Mapping, Scalar, Sequence, Value, scalars_in

_ENDING_TYPES = ("victory", "unchanged", "death", "transcendence")
_STANDARD_TYPES = "the standard types are " + ", ".join(_ENDING_TYPES)
_CELLS = {"revelation": "constraint", "barrier": "rebuff"}
_FIELD_ALIASES = {
    "modify_trait": {"amount": "delta"},
    "modify_relationship": {"amount": "delta", "target": "npc"},
    "modify_location_property": {"amount": "delta"},
    "modify_environment": {"amount": "delta"},
    "relationship_minimum": {"target": "npc"},
    "relationship_maximum": {"target": "npc"},
    "move_npc": {"target": "npc"},
    "advance_time": {"delta": "amount"},
    "schedule_event": {"consequence": "consequences"},
}


def modernise(top: Mapping, deviations: Deviations) -> None:
    """Rewrites the tree in place. A block that an alias repeats is rewritten on the first visit."""
    translator = _Translator(deviations)
    translator.rename(top, "title", "name", "at the top of the file")
    translator.rename(top, "initial_node", "start_node", "at the top of the file")
    if not top.get("name") and not near_twin("name", top.entries):
        message = "there is no `name`, so the scenario goes by the name of its file"
        deviations.add(message, top.span.first_line(), "add a `name` at the top")
    if "start_node" not in top and top.mapping("nodes").entries and not near_twin("start_node", top.entries):
        first = next(iter(top.mapping("nodes").entries.values())).key
        message = f"there is no `start_node`, so play is taken to start at the first node, `{first.text}`"
        deviations.add(message, first.span, f"add `start_node: {first.text}`", rule="missing-start")
    world = top.mapping("initial_world")
    for flags in (top.mapping("initial_character").mapping("flags"), world.mapping("flags")):
        for name in flags.entries:
            translator.flag_value(flags, name, name)
    for location in world.mappings("locations"):
        translator.precondition(location)
    for event in world.mappings("scheduled_events"):
        translator.consequences(event, "consequences")
    for _, node in top.mapping("nodes").entries.values():
        if isinstance(node, Mapping):
            translator.node(node)
    for key, ending in top.mapping("endings").entries.values():
        if isinstance(ending, Mapping):
            translator.ending(key, ending)


def _word(text: str, like: Value) -> Scalar:
    return Scalar(text, text, like.span.first_line())


def _join(block: Mapping, old: str, new: str) -> None:
    """Moves a list to another key. Where both keys are given, neither list is lost."""
    key, value = block.entries.get(new, block.entries[old])
    block.entries[new] = Entry(key, Sequence(block.items(new) + block.items(old), value.span))
    del block.entries[old]


class _Translator:
    def __init__(self, deviations: Deviations) -> None:
        self.deviations = deviations

    def rename(self, block: Mapping, old: str, new: str, where: str) -> None:
        if old in block and new not in block:
            entry = block.entries[new] = block.entries.pop(old)
            self.deviations.add(f"`{old}` {where} is read as `{new}`", entry.key.span, f"write `{new}`", write=new)

    def node(self, node: Mapping) -> None:
        for old in ("consequence", "consequences"):
            self.arrival_effects(node, old)
        self.precondition(node)
        self.consequences(node, "on_enter")
        self.loose_options(node)
        for option in node.mapping("choice").mappings("options"):
            self.option(option)

    def arrival_effects(self, node: Mapping, old: str) -> None:
        if node.get(old):
            message = f"play does not look for `{old}` on a node; storylint takes it to mean `on_enter`"
            help, write = ("join it to `on_enter`", None) if "on_enter" in node else ("write `on_enter`", "on_enter")
            self.deviations.add(message, node.entries[old].key.span, help, write=write, rule="ignored-key")
            _join(node, old, "on_enter")

    def loose_options(self, node: Mapping) -> None:
        choice = node.mapping("choice")
        for key in ("options", "choices", "choice"):
            if isinstance(node.get(key), Sequence) and "options" not in choice:
                entry = node.entries.pop(key)
                block = Mapping({**choice.entries, "options": entry}, entry.value.span)
                node.entries["choice"] = Entry(entry.key, block)
                message = f"the options are directly under `{key}`, where play does not look for them"
                help = "write `choice:`, with the list under `options:` inside it"
                if key == "options":
                    message = "`options` is directly under the node, where play does not look for it"
                    help = "indent it under `choice:`"
                self.deviations.add(message, entry.key.span, help, rule="schema-violation")
                return

    def option(self, option: Mapping) -> None:
        self.rename(option, "consequences", "consequence", "on an option")
        if "consequences" in option:
            message = "`consequences` on an option is read as more of `consequence`"
            self.deviations.add(message, option.entries["consequences"].key.span, "join the two lists")
            _join(option, "consequences", "consequence")
        if "id" not in option:
            message = "options without an `id` are named by their position: `#1`, `#2`"
            self.deviations.add(message, option.span.first_line(), "give each option an `id`")
        target = option.scalar("next")
        if target and target.text != "improvise" and not near_twin(target.text, ["improvise"]):
            self.rename(option, "next", "next_node", "with the id of a node")
        if (cell := option.scalar("cell")) and (current := _CELLS.get(cell.text)):
            option.entries["cell"] = Entry(option.entries["cell"].key, _word(current, cell))
            message = f"the cell `{cell.text}` is now called `{current}`"
            self.deviations.add(message, cell.span, f"write `{current}`", write=current)
        self.unfollowed_links(option)
        self.rename(option.mapping("outcome_nodes"), "revelation", "constraint", "in `outcome_nodes`")
        self.precondition(option)
        self.consequences(option, "consequence")

    def unfollowed_links(self, option: Mapping) -> None:
        if not option.get("next_node"):
            return
        if option.text("next") == "improvise":
            key, help = "next_node", "remove it, or move its target under `outcome_nodes`"
            message = "`next_node` is never followed from an option with `next: improvise`"
        else:
            key, help = "outcome_nodes", "remove it, or write `next: improvise` in place of `next_node`"
            message = "`outcome_nodes` is followed only from an option with `next: improvise`"
        if unread := option.get(key):
            explains = tuple(causes.unread(target.text) for target in scalars_in(unread))
            self.deviations.add(message, option.entries[key].key.span, help, rule="ignored-key", explains=explains)

    def ending(self, name: Scalar, ending: Mapping) -> None:
        self.rename(ending, "description", "narrative", "on an ending")
        written = ending.scalar("type")
        if written is None and not near_twin("type", ending.entries):
            message = "an ending with no `type` counts as neither a victory nor a death"
            self.deviations.add(message, name.span, _STANDARD_TYPES)
        if written is None or written.text in _ENDING_TYPES:
            return
        if twin := near_twin(written.text, _ENDING_TYPES):
            ending.entries["type"] = Entry(ending.entries["type"].key, _word(twin, written))
            message = f"there is no ending type `{written.text}`"
            self.deviations.add(message, written.span, f"did you mean `{twin}`?", write=twin, rule="schema-violation")
        else:
            message = "an ending type of your own counts as neither a victory nor a death"
            self.deviations.add(message, written.span, _STANDARD_TYPES)

    def precondition(self, owner: Mapping) -> None:
        if "preconditions" in owner and "precondition" not in owner:
            key = owner.entries.setdefault("precondition", owner.entries.pop("preconditions")).key
            message, help = "there is no key `preconditions` here", "did you mean `precondition`?"
            self.deviations.add(message, key.span, help, write="precondition", rule="schema-violation")
        written = owner.get("precondition")
        if isinstance(written, Sequence):
            key = owner.entries["precondition"].key
            entries = {"type": Entry(key, _word("all_of", key)), "conditions": Entry(key, written)}
            owner.entries["precondition"] = Entry(key, Mapping(entries, written.span))
            message = "a list under `precondition` is read as `all_of`"
            self.deviations.add(message, key.span, "write `type: all_of`, with the list under `conditions`")
        for condition in owner.mappings("precondition"):
            self.condition(condition)

    def condition(self, condition: Mapping) -> None:
        kind = self.fields(condition)
        if kind == "relationship_maximum":
            message = "`relationship_maximum` is not a standard condition; it is read as an upper bound"
            self.deviations.add(message, condition.entries["type"].value.span)
        elif kind == "flag_set" and not condition.truth("value", True):
            message = "play may pass over `value: false` in `flag_set`; storylint takes it to mean `flag_not_set`"
            help = "write `flag_not_set`, with no `value`"
            self.deviations.add(message, condition.entries["value"].value.span, help, rule="ignored-key")
        for part in condition.mappings("conditions"):
            self.condition(part)

    def consequences(self, owner: Mapping, key: str) -> None:
        if isinstance(lone := owner.get(key), Mapping):
            owner.entries[key] = Entry(owner.entries[key].key, Sequence([lone], lone.span))
        for consequence in owner.mappings(key):
            kind = self.fields(consequence)
            if kind == "set_flag" and (flag := consequence.text("flag")):
                self.flag_value(consequence, "value", flag)
            elif kind == "advance_time":
                self.units_as_keys(consequence)
            self.consequences(consequence, "consequences")

    def fields(self, block: Mapping) -> str | None:
        kind = block.text("type")
        for old, new in _FIELD_ALIASES.get(kind or "", {}).items():
            self.rename(block, old, new, f"in `{kind}`")
        return kind

    def units_as_keys(self, consequence: Mapping) -> None:
        amounts = {unit: amount for unit in SECONDS if (amount := consequence.number(unit)) is not None}
        if amounts and "amount" not in consequence and "unit" not in consequence:
            smallest = next(iter(amounts))
            (key, written), *_ = [consequence.entries.pop(unit) for unit in amounts]
            total = sum(amount * (SECONDS[unit] / SECONDS[smallest]) for unit, amount in amounts.items())
            consequence.entries["amount"] = Entry(key, Scalar(total, f"{total:g}", written.span))
            consequence.entries["unit"] = Entry(key, key)
            message = f"`{smallest}` in `advance_time` is read as an `amount` of {smallest}"
            self.deviations.add(message, key.span, f"write one `amount`, with `unit: {smallest}`")

    def flag_value(self, block: Mapping, key: str, flag: str) -> None:
        """A number where a flag's truth belongs is one mistake about that flag, wherever it is repeated."""
        written = block.scalar(key)
        if written and written.number is not None:
            truth = Scalar(written.number != 0, written.text, written.span)
            block.entries[key] = Entry(block.entries[key].key, truth)
            message = f"the flag `{flag}` is given a number, but a flag is only `true` or `false`"
            help = "if it is meant to count, make it a trait: declare it under `traits` and reset it with `set_trait`"
            explains = (causes.numbered_flag(flag),)
            self.deviations.add(message, written.span, help, rule="schema-violation", explains=explains)
