"""The rules of play, one construct at a time."""

from storylint.program.blocks import (
    TEXT,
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
    Offer,
    Return,
    Switch,
    Thread,
)
from storylint.program.builder import Builder
from storylint.program.expressions import TRUE, Const, Doubt, Not, Unknown, Variable, plain
from storylint.program.interpreter import Interpreter
from storylint.program.invariants import violations
from storylint.program.printer import format_program
from storylint.program.states import Status
from storylint.program.values import UNKNOWN

SCRIPT = Doubt("not understood")


class Sketch(Builder):
    def __init__(self):
        super().__init__()
        self.enter(self.block())

    def saying(self, text, exit=None):
        with self.within(block := self.block()):
            self.say(Const(text) if isinstance(text, str) else text)
            self.leave(exit or End())
        return block

    def offer(self, name, guard=TRUE, target=None, **more):
        self.add(Offer(Choice("hall", name), guard, target or self.saying(name), **more))

    def begin(self, guesses=False):
        program = self.program(Entry(self.blocks[0]))
        assert list(violations(program)) == []
        self.player = Interpreter(program, guesses)
        return [turn.state for turn in self.player.begin(program.entries[0])]

    def take(self, state, name):
        [turn] = self.player.take(state, next(item for item in state.menu if item.offer.choice.name == name))
        return turn.state

    def said(self, state):
        return self.player.value(state, TEXT)


def menu(state):
    return [item.offer.choice.name for item in state.menu if item.is_certain]


def test_a_guard_is_judged_where_it_stands():
    story, lit = Sketch(), Variable("lit", False)
    story.offer("grope", Not(lit), story.saying(lit))
    story.assign(lit, TRUE)
    story.offer("stumble", Not(lit))
    story.leave(Ask())
    [state] = story.begin()
    assert menu(state) == ["grope"]
    assert story.said(story.take(state, "grope")) == (True,)


def test_a_fallback_is_taken_only_from_an_empty_menu():
    story, asked = Sketch(), Variable("asked", False)
    with story.within(again := story.block()):
        story.assign(asked, TRUE)
        story.goto(story.blocks[0])
    story.offer("leave", is_fallback=True)
    story.offer("ask", Not(asked), again)
    story.leave(Ask())
    [state] = story.begin()
    assert menu(state) == ["ask"]
    assert story.said(story.take(state, "ask")) == ("leave",)


def test_an_empty_menu_is_stuck_unless_the_story_says_otherwise():
    stuck, failing = Sketch(), Sketch()
    stuck.leave(Ask())
    failing.leave(Ask(failing.saying("", Fail(Failure("ran out")))))
    assert [stuck.begin()[0].status, failing.begin()[0].status] == [Status.STUCK, Status.FAILED]


def test_a_choice_remembers_its_calls_and_what_it_captures():
    story, topic = Sketch(), Variable("topic")
    with story.within(thread := story.block()):
        story.offer("talk", target=story.saying(topic, Return()), captures=(topic,))
        story.leave(Ask())
    story.leave(Call(tunnel := story.block(), story.saying("back")), tunnel)
    story.assign(topic, Const("rain"))
    story.leave(Thread(thread, then := story.block()), then)
    story.assign(topic, Const("tax"))
    story.offer("go")
    story.leave(Ask())
    [state] = story.begin()
    assert menu(state) == ["talk", "go"]
    assert story.said(story.take(state, "talk")) == ("rain", "back")


def test_a_recursive_call_gets_its_variables_back():
    story, depth = Sketch(), Variable("depth", 3)
    story.leave(Call(function := story.block(), story.saying("done")), function)
    with story.only_if(plain(depth, ">", Const(0))):
        with story.within(deeper := story.block()):
            story.assign(depth, plain(depth, "-", Const(1)))
            story.goto(function)
        story.call(deeper, saves=(depth,))
        story.say(depth)
    story.leave(Return())
    assert story.said(story.begin()[0]) == (1, 2, 3, "done")


def test_a_jump_abandons_the_menu_and_the_calls():
    story = Sketch()
    story.offer("stay")
    story.leave(Call(included := story.block(), story.saying("returned")), included)
    story.add(Abandon())
    story.leave(Return(otherwise=story.saying("away", Ask())))
    [state] = story.begin()
    assert (story.said(state), state.status) == (("away",), Status.STUCK)


def test_every_draw_is_played():
    story, die = Sketch(), Variable("die")
    story.leave(Chance(Luck(), (story.saying("no throw"), throw := story.block())), throw)
    story.leave(Draw(Luck(), die, Const(1), Const(3), read := story.block()), read)
    story.leave(Switch(die, {1: story.saying("one")}, story.saying(die)))
    assert [story.said(state) for state in story.begin()] == [("no throw",), ("one",), (2,), (3,)]


def test_a_loop_that_never_asks():
    story = Sketch()
    story.say(Const("again"))
    story.leave(Goto(story.blocks[0]))
    assert story.begin()[0].status is Status.LOOPING


def test_drawing_until_it_comes_right_is_no_such_loop():
    story = Sketch()
    story.leave(Chance(Luck(), (story.blocks[0], story.saying("at last"))))
    assert {state.status for state in story.begin()} == {Status.ENDED}


def test_nor_is_a_long_run_of_bad_luck():
    story = Sketch()
    story.leave(Chance(Luck(), (story.blocks[0], story.saying("at last"))))
    story.begin()
    throws = iter([0] * 1500 + [1])
    [turn] = story.player.begin(story.player.program.entries[0], lambda luck, outcomes: [next(throws)])
    assert turn.state.status is Status.ENDED


def test_what_depends_on_the_unknown_is_skipped_or_guessed():
    story, coins = Sketch(), Variable("coins", 0)
    with story.only_if(Unknown(SCRIPT)):
        story.assign(coins, Const(5))
    story.offer("pay", coins)
    story.offer("walk")
    story.leave(Ask())
    [state] = story.begin()
    assert (menu(state), story.player.value(state, coins)) == (["walk"], UNKNOWN)
    assert [menu(state) for state in story.begin(guesses=True)] == [["pay", "walk"], ["walk"]]


def test_play_is_lost_where_the_unknown_decides_the_way():
    story = Sketch()
    story.leave(Branch(Unknown(SCRIPT), story.saying("left"), story.saying("right")))
    assert story.begin()[0].status is Status.LOST


def test_the_checker_and_the_printer():
    story, gold = Sketch(), Variable("gold", 2)
    story.offer("buy", plain(gold, ">=", Const(2)), story.block())
    story.leave(Ask())
    program = story.program(Entry(story.blocks[0]))
    assert list(violations(program)) == ["b1: it has no exit"]
    assert format_program(program).splitlines()[:4] == [
        "entry (start) b0",
        "b0:",
        "  offer 'buy' if (gold >= 2) -> b1",
        "  ask",
    ]
