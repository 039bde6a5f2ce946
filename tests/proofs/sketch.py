"""Writes a story of menus straight in the program form."""

from storylint.program.blocks import Ask, Assign, Choice, End, Entry, Mark, Offer, Place
from storylint.program.builder import Builder
from storylint.program.expressions import TRUE, AllOf, Const, Not, Variable, plain
from storylint.prover.proofs import Proofs


def add(variable, amount):
    return Assign(variable, plain(variable, "+", Const(amount)))


def at_least(variable, number):
    return plain(variable, ">=", Const(number))


def at_most(variable, number):
    return plain(variable, "<=", Const(number))


def every(*conditions):
    return AllOf(conditions)


class Story:
    """Play begins at the node that is named first. A node with no choices is an ending."""

    def __init__(self):
        self.builder = Builder()
        self.nodes, self.choices = {}, {}

    def node(self, name):
        if name not in self.nodes:
            self.nodes[name] = block = self.builder.block()
            block.statements.append(Mark(place := Place(name)))
            block.exit = End(place)
        return self.nodes[name]

    def choice(self, node, name, to, *effects, when=TRUE):
        block = self.node(node)
        with self.builder.within(body := self.builder.block()):
            self.builder.add(*effects)
            self.builder.goto(self.node(to))
        self.choices[name] = Choice(node, name)
        block.statements.append(Offer(self.choices[name], when, body))
        block.exit = Ask(place=block.exit.place)

    def once(self, node, name, *effects, when=TRUE):
        """Gives the flag that says that it was taken."""
        taken = Variable(name, False)
        self.choice(node, name, node, Assign(taken, TRUE), *effects, when=every(Not(taken), when))
        return taken

    def prove(self):
        program = self.builder.program(Entry(next(iter(self.nodes.values()))))
        self.proofs = Proofs(program)
        self.proofs.settle(program.goals)
        return self.proofs

    def decide(self):
        """The choices that are impossible, and the nodes of the traps. Nothing may be undecided."""
        proofs = self.prove()
        assert [goal for goal in proofs.program.goals if proofs.verdict(goal) == "undecided"] == []
        assert proofs.soft_locks.why is None
        impossible = [name for name, choice in self.choices.items() if proofs.verdict(choice) == "impossible"]
        return impossible, sorted(trap.asks[0].exit.place.name for trap in proofs.soft_locks.found)

    def way_to(self, name):
        return [move.choice.name for move in self.proofs.witness(self.choices[name]).moves]
