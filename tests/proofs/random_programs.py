"""Small random programs that use every construct of the program form."""

from random import Random

from storylint.program.blocks import (
    Abandon,
    Ask,
    Branch,
    Call,
    Chance,
    Choice,
    Draw,
    End,
    Entry,
    Fail,
    Failure,
    Goto,
    Luck,
    Mark,
    Offer,
    Place,
    Return,
    Switch,
    Thread,
)
from storylint.program.builder import Builder
from storylint.program.expressions import (
    FALSE,
    TRUE,
    AllOf,
    AnyOf,
    Apply,
    Const,
    Doubt,
    If,
    Not,
    Operation,
    Unknown,
    Variable,
    plain,
)

NAMES = ("ash", "elm", "oak")
MEMBERS = ("awl", "bow", "cup", "die", "egg", "fan")
RELATIONS = ("<", "<=", ">", ">=", "==", "!=")
# As in JavaScript, a variable may be undefined, which is less than nothing and stays undefined.
LOOSE_ADD = Operation("+", lambda one, other: None if one is None else one + other, "+")
LOOSE_AT_LEAST = Operation(">=", lambda one, other: one is not None and one >= other, ">=")
REMAINDER = Operation("%", lambda one, other: one % other, "%")
SIZE = Operation("size", len)


class RandomProgram(Builder):
    def __init__(self, seed):
        super().__init__()
        self.random = random = Random(seed)
        self.flags = [Variable(f"flag{n}", random.random() < 0.2) for n in range(3)]
        self.numbers = [Variable(f"number{n}", random.randint(0, 2)) for n in range(2)]
        self.count, self.loose = Variable("count", 0), Variable("loose")
        self.name, self.bag = Variable("name", "ash"), Variable("bag", frozenset(MEMBERS[:1]))
        self.doubt = Doubt(random.choice(("external", "not understood"))) if random.random() < 0.25 else None
        self.kinds = random.sample(range(9), random.randint(2, 5))
        self.nodes = [self.block() for _ in range(random.randint(2, 5))]
        self.routines = [self.block() for _ in range(2)]
        self.choices = 0
        for number, block in enumerate([*self.nodes, *self.routines]):
            self.current = block
            self.add(Mark(Place(f"place{number}")))
            self.body(2)
            self.finish(is_routine=block in self.routines)
        entries = [Entry(self.nodes[-1], "side")] if random.random() < 0.1 else []
        self.made = self.program(Entry(self.nodes[0]), *entries)

    def small(self):
        return Const(self.random.randint(-1, 4))

    def members(self):
        return Const(frozenset(self.random.sample(MEMBERS, self.random.randint(1, 3))))

    def condition(self, depth=1):
        random = self.random
        if depth and random.random() < 0.3:
            return random.choice((AllOf, AnyOf))((self.condition(depth - 1), self.condition(depth - 1)))
        if self.doubt and random.random() < 0.1:
            return Unknown(self.doubt, random.choice((None, FALSE)))
        one, other = random.sample(self.numbers, 2)
        test = [
            random.choice(self.flags),
            plain(one, random.choice(RELATIONS), self.small()),
            plain(plain(one, "+", self.small()), random.choice(RELATIONS), other),
            self.count if random.random() < 0.8 else plain(self.count, ">", Const(2)),
            Apply(LOOSE_AT_LEAST, (self.loose, self.small())),
            plain(self.name, "==", Const(random.choice(NAMES))),
            plain(self.bag, "superset", self.members())
            if random.random() < 0.8
            else plain(Apply(SIZE, (self.bag,)), ">", Const(2)),
            plain(self.small(), random.choice(RELATIONS), one),
            plain(Apply(REMAINDER, (one, Const(2))), "==", Const(0)),
        ][random.choice(self.kinds)]
        return Not(test) if random.random() < 0.3 else test

    def effect(self):
        random = self.random
        one, other = random.sample(self.numbers, 2)
        if self.doubt and random.random() < 0.08:
            self.havoc([random.choice((one, *self.flags))], self.doubt, may_leave_alone=random.random() < 0.5)
            return
        raised = plain(one, "+", Const(random.choice((-1, 1, 1, 2))))
        variable, value = [
            (random.choice(self.flags), random.choice((TRUE, TRUE, FALSE))),
            (one, raised if random.random() < 0.8 else self.small()),
            (one, random.choice((plain(other, "-", Const(1)), plain(raised, "min", Const(3))))),
            (self.count, plain(self.count, "+", Const(1))),
            (self.loose, random.choice((Const(0), Apply(LOOSE_ADD, (self.loose, Const(1)))))),
            (self.name, Const(random.choice(NAMES))),
            (self.bag, plain(self.bag, random.choice(("union", "difference")), self.members())),
            (one, If(self.condition(0), plain(plain(raised, "max", Const(0)), "min", Const(4)), self.small())),
            (random.choice(self.flags), Not(self.condition(0))),
        ][random.choice(self.kinds)]
        self.assign(variable, value)

    def offer(self, depth):
        random = self.random
        self.choices += 1
        guard = self.condition() if random.random() < 0.5 else TRUE
        with self.within(target := self.block()):
            if random.random() < 0.4:
                self.assign(taken := Variable(f"taken{self.choices}", 0), plain(taken, "+", Const(1)))
                guard = AllOf((Not(taken), guard))
            for _ in range(random.randint(0, 2)):
                self.effect()
            if depth and random.random() < 0.15:
                self.body(depth - 1)
            ways = [*map(Goto, self.nodes), *map(Goto, self.nodes), End(), Return(self.nodes[0])]
            self.leave(random.choice(ways))
        captures = (self.numbers[0],) if random.random() < 0.1 else ()
        choice = Choice("", f"choice{self.choices}")
        self.add(Offer(choice, guard, target, captures=captures, is_fallback=random.random() < 0.12))

    def body(self, depth):
        random = self.random
        for _ in range(random.randint(1, 4)):
            roll, after = random.random(), None
            saves = (self.numbers[1],) if random.random() < 0.2 else ()
            if roll < 0.45:
                self.offer(depth)
            elif roll < 0.65:
                self.effect()
            elif roll < 0.8 and depth:
                with self.only_if(self.condition()):
                    self.add(Mark(Place("text", kind="text")))
                    self.body(depth - 1) if random.random() < 0.6 else self.say(Const("so it is"))
            elif roll < 0.86:
                self.leave(Call(random.choice(self.routines), after := self.block(), saves), after)
            elif roll < 0.9:
                self.leave(Thread(random.choice(self.routines), after := self.block(), saves), after)
            elif roll < 0.93:
                self.leave(Draw(Luck(), self.numbers[0], Const(0), Const(2), after := self.block()), after)
            elif roll < 0.97:
                self.leave(Chance(Luck(), (lucky := self.block(), after := self.block())), lucky)
                self.effect()
                self.enter(after)
            elif roll < 0.98:
                self.add(Abandon(calls=random.random() < 0.5))

    def finish(self, is_routine):
        random, failure = self.random, self.block()
        failure.exit = Fail(Failure("ran out"))
        node = random.choice(self.nodes)
        asks = [Ask(), Ask(), Ask(failure), Ask(node)]
        others = [
            Branch(self.condition(), node, self.asking()),
            Switch(self.name, {"elm": node, "oak": failure}, self.asking()),
        ]
        returns = [Return(), Return(failure), Return(failure), Return(instead=node)] if is_routine else []
        self.leave(random.choice([*asks, *others, *returns, *returns]))

    def asking(self):
        (block := self.block()).exit = Ask()
        return block
