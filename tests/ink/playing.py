"""Plays ink in storylint's interpreter."""

from typing import NamedTuple

from storylint.formats.ink.compile import compile_story
from storylint.formats.ink.host import Host
from storylint.formats.ink.lowering.story import lower
from storylint.formats.ink.runtime.text import Sign, displayed
from storylint.program.blocks import TEXT
from storylint.program.interpreter import Interpreter
from storylint.program.invariants import violations
from storylint.program.states import Status
from storylint.program.values import UNKNOWN
from storylint.source.files import Files


class Turn(NamedTuple):
    text: str
    tags: list
    choices: list
    status: Status
    error: str | None
    drew: bool


def program_of(path):
    compiled = compile_story(Files(), path)
    assert [(problem.at.line, problem.message) for problem in compiled.problems] == []
    program = lower(compiled.names, Host()).program
    assert list(violations(program)) == []
    return program


def lowest(luck, outcomes):
    return outcomes[:1]


def play(interpreter, indexes=()):
    """The turns, as far as the choices are there. Each draw falls on its lowest outcome."""
    [turn] = interpreter.begin(interpreter.program.entries[0], lowest)
    for index in (*indexes, None):
        state = turn.state
        said = interpreter.value(state, TEXT)
        error = state.block.exit.failure.message if state.status is Status.FAILED else None
        said = () if said is UNKNOWN else said
        tags = [
            displayed(said[at + 1 : said.index(Sign.END_TAG, at)]) for at, part in enumerate(said) if part is Sign.TAG
        ]
        yield Turn(displayed(said), tags, [item.text for item in state.menu], state.status, error, bool(turn.draws))
        if index is None or index >= len(state.menu):
            return
        [turn] = interpreter.take(state, state.menu[index], lowest)


def played(path, *indexes):
    return list(play(Interpreter(program_of(path)), indexes))
