"""Seeded random ink stories. Their numbers stay small and positive under division, where the two engines agree."""

import random

NUMBERS = ("a", "b", "c")
ITEMS = ("red", "green", "blue", "gold", "grey")
FUNCTIONS = """
=== function raise(ref x)
~ x = MIN(x + 1, 4)
=== function twice(x)
~ return x * 2
=== function total(n)
{ n <= 0:
    ~ return 0
}
~ temp here = n
~ temp rest = 0
~ add(rest, total(MIN(n, 4) - 1))
~ return here + rest
=== function add(ref x, n)
~ x += n
=== function countdown(ref steps, n)
~ temp inner = 0
{ n > 0:
    ~ countdown(inner, n - 1)
    ~ steps = inner + 1
}
=== function pop(ref things)
~ temp first = LIST_MIN(things)
~ things -= first
~ return first
=== function named(x)
{ x:
- 0: none
- 1: one
- else: many
}
=== function just(-> place)
~ return TURNS_SINCE(place) == 0
"""


def story(seed):
    return _Writer(random.Random(seed)).story()


class _Writer:
    def __init__(self, dice):
        self.dice = dice
        self.features = {name for name in ("lists", "turns", "functions", "targets", "luck") if dice.random() < 0.4}
        self.knots = [f"k{number}" for number in range(dice.randint(2, 4))]
        self.stitches = [f"{knot}.s" for knot in self.knots if dice.random() < 0.4]
        self.labels = []
        self.words = 0
        self.place = ""
        self.locals = []

    def pick(self, *options):
        """An option is a text, a function that makes one, or a pair of a feature and either."""
        allowed = [each for each in options if not isinstance(each, tuple) or each[0] in self.features]
        option = self.dice.choice(allowed)
        option = option[1] if isinstance(option, tuple) else option
        return option() if callable(option) else option

    def word(self):
        self.words += 1
        return f"w{self.words}x"

    def story(self):
        lines = [f"VAR {name} = {self.dice.randint(0, 1)}" for name in NUMBERS]
        lines += ["VAR flag = false", 'VAR mood = "none"', "VAR next = -> k0", "VAR bag = ()"]
        lines += ["LIST colours = red, (green), blue, gold, grey"]
        lines += [*self.weave(1, 1), "- -> k0"] if self.dice.random() < 0.3 else ["-> k0"]
        for knot in self.knots:
            has_stitch = f"{knot}.s" in self.stitches
            lines += [f"=== {knot}", *([] if has_stitch and self.dice.random() < 0.3 else self.body(knot))]
            lines += ["= s", *self.body(f"{knot}.s")] if has_stitch else []
        lines += ["=== aside(n)", *self.body("aside", ["n"], ["->->", "->->", "->->", "->-> k1", ""])]
        lines += ["=== offer(n, -> back)", *self.body("offer", ["n"], ["-> back", "-> back", "-> DONE"])]
        return "\n".join(lines) + FUNCTIONS

    def body(self, place, parameters=(), ends=None):
        self.place, self.locals = place, list(parameters)
        lines = [self.word()]
        if self.dice.random() < 0.3:
            lines.append(f"~ temp t = {self.number()}")
            self.locals.append("t")
        lines += self.weave(1, 2)
        return [*lines, "-", self.dice.choice(ends) if ends else self.pick(self.divert, self.divert, "-> END", "")]

    def label(self):
        if self.dice.random() < 0.65:
            return ""
        name = f"l{self.word()}"
        self.labels.append(f"{self.place}.{name}".lstrip("."))
        return f"({name}) "

    def target(self):
        labels = [label for label in self.labels if label.startswith(("k", f"{self.place}."))]
        return self.dice.choice([*self.knots, *self.stitches, *labels[-3:]])

    def counted(self):
        return self.dice.choice([*self.knots, *self.stitches, *self.labels[-4:], "aside"])

    def divert(self):
        later = [knot for knot in self.knots if knot > self.place]
        direct = f"-> {later[0] if later and self.dice.random() < 0.6 else self.target()}"
        return self.pick(direct, direct, direct, direct, direct, "-> END", "-> DONE", ("targets", "-> next"))

    def weave(self, depth, room):
        lines = self.lines(room)
        for _ in range(self.dice.randint(1, 2) if depth == 1 else 1):
            for _ in range(self.dice.randint(1, 3)):
                lines += self.choice(depth, room)
            lines += [f"{'+' * depth} {self.word()}"] * (self.dice.random() < 0.6)
            if self.dice.random() < 0.6:
                lines += [f"{'- ' * depth}{self.label()}{self.pick(self.word, '')}", *self.lines(room - 1)]
        return lines

    def choice(self, depth, room):
        head = self.dice.choice("*+") * depth + " " + self.label()
        head += "".join(f"{{{self.condition()}}} " for _ in range(self.dice.choice((0, 0, 0, 0, 1, 1, 1, 2))))
        if self.dice.random() < 0.12:
            return [head + self.pick("->", self.divert), self.word()]
        lines = [head + self.pick(self.word, lambda: f"{self.word()}[{self.word()}] {self.word()}", self.choice_text)]
        if room > 1 and self.dice.random() < 0.25:
            return lines + self.weave(depth + 1, room - 1)
        return lines + self.lines(room - 1) + [self.divert()] * (self.dice.random() < 0.2)

    def choice_text(self):
        return f"{self.word()} {self.pick('{a}', '{flag:on|off}', '{x|y}', ('functions', '{named(b)}'))}"

    def lines(self, room):
        kinds = [self.text, self.logic, self.logic, self.call, *([lambda: self.block(room - 1)] * (room > 0))]
        return [self.pick(*kinds) for _ in range(self.dice.randint(0, 2))]

    def call(self):
        if self.place in ("aside", "offer"):
            return self.text()
        return self.pick(f"-> aside({self.number()}) ->", f"<- offer({self.number()}, -> {self.target()})", self.text)

    def text(self):
        return self.pick(
            self.word,
            lambda: f"{self.word()} {{{self.number()}}} <>",
            lambda: f"{{{self.condition()}: {self.word()}|{self.word()}}}",
            lambda: f"{{{self.condition(0)} and {self.condition(0)}: {self.divert()}}}",
            lambda: f"{{{self.pick('', '&', '!')}{self.word()}|{self.word()}|{self.pick(self.word, self.divert)}}}",
            ("lists", lambda: f"{self.word()} {{{self.list()}}}"),
        )

    def block(self, room):
        def branch():
            lines = [self.word(), *self.lines(room)]
            return [*lines, f"* [{self.word()}] {self.divert()}"] if self.dice.random() < 0.25 else lines

        head, second = self.pick(
            [f"{{{self.condition()}:", "- else:"],
            [f"{{\n- {self.condition()}:", f"- {self.condition()}:"],
            [f"{{{self.number()}:\n- 0:", self.pick("- 1:", "- else:")],
            [f"{{{self.pick('stopping', 'cycle', 'once')}:\n-", "-"],
        )
        return "\n".join([head, *branch(), second, *branch(), "}"])

    def logic(self):
        name = self.dice.choice([*NUMBERS, *self.locals])
        return "~ " + self.pick(
            f"{name} = {self.dice.randint(0, 3)}",
            f"{name}{self.pick('++', '++', '--')}",
            lambda: f"{name} = MIN({self.number()}, 5)",
            lambda: f"flag = {self.pick('true', 'true', 'false', self.condition)}",
            ("luck", f"{name} = RANDOM(0, 2)"),
            ("lists", lambda: f"{self.pick('bag', 'colours')} {self.pick('+=', '-=', '=')} {self.list()}"),
            ("lists", self.pick("colours++", "colours--", "bag += pop(colours)")),
            ("functions", self.pick(f"raise({name})", f"countdown({name}, 2)", 'mood = "{named(a)}"')),
            ("targets", lambda: f"next = -> {self.target()}"),
        )

    def number(self):
        name = self.dice.choice([*NUMBERS, *self.locals])
        return self.pick(
            name,
            name,
            str(self.dice.randint(0, 2)),
            self.counted,
            f"{name} {self.pick('+', '-', '*')} {self.pick(*NUMBERS, '2')}",
            f"{name} % 2",
            ("lists", lambda: f"LIST_{self.pick('COUNT', 'VALUE')}({self.list()})"),
            ("turns", self.pick("TURNS()", "CHOICE_COUNT()", f"TURNS_SINCE(-> {self.counted()})")),
            ("functions", f"{self.pick('twice', 'total')}({name})"),
        )

    def list(self):
        items = f"({', '.join(self.dice.sample(ITEMS, 2))})"
        name = self.pick("bag", "colours")
        other = self.pick(f"{name} ^ {items}", f"LIST_INVERT({name})", f"LIST_ALL({name} - {items})", "()")
        return self.pick(*ITEMS, items, name, other)

    def condition(self, room=1):
        simple = [
            lambda: self.pick("flag", "not flag"),
            lambda: self.pick("", "not ") + self.counted(),
            *[lambda: f"{self.number()} {self.pick('==', '!=', '<', '>', '>=')} {self.dice.randint(0, 3)}"] * 2,
            ("lists", lambda: f"{self.pick('bag', 'colours')} {self.pick('?', '!?', '==', '<', '>=')} {self.list()}"),
            ("functions", lambda: f'mood == "{self.pick("none", "one", "many")}"'),
            ("turns", lambda: f"just(-> {self.counted()})"),
            ("targets", lambda: f"next == -> {self.dice.choice(self.knots)}" if room else "flag"),
        ]
        joined = [lambda: f"{self.condition(0)} {self.pick('and', 'or')} {self.condition(0)}"] * room
        return self.pick(*simple, *joined)
