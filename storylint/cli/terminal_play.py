"""The dialogue of `storylint play`."""

import sys
from collections.abc import Callable, Iterator
from functools import partial
from typing import TextIO

from storylint.branching.inquiry.game import Game
from storylint.branching.inquiry.playing import Moment
from storylint.cli.console import complain, print_lines
from storylint.model.finding import Place
from storylint.output.phrases import location, playthrough
from storylint.output.safe import printable
from storylint.program.blocks import Fail
from storylint.program.states import MenuItem, Status

_HELP = "Type the number of a choice, or back, shut, variables or quit. The first letter will do."
_STOPS = {
    Status.ENDED: "The end.",
    Status.STUCK: "The player is stuck: nothing is on offer.",
    Status.LOOPING: "Play goes round in a circle here for ever.",
    Status.LOST: "storylint cannot tell how play goes on: that depends on a script or on the game.",
    Status.WAITING: "All that is on offer depends on a script or on the game.",
}


class Terminal:
    def __init__(self, game: Game, keys: TextIO, shows_shut: bool, shows_variables: bool) -> None:
        self._game = game
        self._keys = keys
        self._is_typed = keys.isatty()
        self._shows_shut, self._shows_variables = shows_shut, shows_variables

    def run(self) -> int:
        """Gives the exit status. A script of choices stops at the first that does not fit."""
        if steps := self._game.table.steps(self._game.moment):
            _say(f"So far: {playthrough(steps)}", "")
        if self._is_typed:
            _say(_HELP, "")
        self._show()
        for word in self._words():
            if "quit".startswith(word):
                break
            if not self._obey(word):
                count = len(self._options())
                problem = f"`{word}` is not on offer; " + (f"choose 1 to {count}" if count else "play has stopped")
                if not self._is_typed:
                    complain(problem)
                    return 2
                _say(problem, _HELP)
        return 0

    def _words(self) -> Iterator[str]:
        while True:
            if self._is_typed:
                sys.stdout.write("> ")
            sys.stdout.flush()
            if not (line := self._keys.readline()):
                return
            for word in line.lstrip("\ufeff").replace(",", " ").lower().split():
                if not self._is_typed:
                    _say(f"> {word}")
                yield word

    def _obey(self, word: str) -> bool:
        options = {str(number): act for number, (_, act) in enumerate(self._options(), 1)}
        if word in options:
            options[word]()
            _say("")
            self._show()
        elif "back".startswith(word):
            _say("" if self._game.back() else "This is the start.")
            self._show()
        elif "shut".startswith(word):
            _say(*self._shut() or ["Nothing is shut here."])
        elif "variables".startswith(word) or word == "vars":
            _say(*self._variables() or ["The story has no variables."])
        elif "help".startswith(word) or word == "?":
            _say(_HELP)
        else:
            return False
        return True

    def _show(self) -> None:
        game, moment = self._game, self._game.moment
        if len(game.outcomes) > 1:
            _say("The story asks for an answer. It may be:")
        else:
            _say(*[f"== {moment.place.name}"] if moment.place else [])
            _say(*[*text.splitlines(), ""] if (text := game.narration()) else [])
            _say(*self._variables() if self._shows_variables else [])
        _say(*(f"  {number}. {label}" for number, (label, _) in enumerate(self._options(), 1)))
        _say(*self._shut() if self._shows_shut else [])
        if not self._options():
            _say(_why_stopped(moment))

    def _options(self) -> list[tuple[str, Callable[[], None]]]:
        game = self._game
        if len(game.outcomes) > 1:
            return [(self._answer(moment), partial(game.settle, moment)) for moment in game.outcomes]
        return [
            (self._label(item, len(items) > 1), partial(game.take, item))
            for items in game.moment.menu
            for item in items
        ]

    def _label(self, item: MenuItem, has_variants: bool) -> str:
        text, variant = self._game.glossary.words.text(item.text) or item.offer.choice.name, item.offer.variant
        return f"{text} ({variant})" if has_variants and isinstance(variant, str) else text

    def _answer(self, moment: Moment) -> str:
        own, *everyone = map(self._game.variables, (moment, *self._game.outcomes))
        told = [f"{name} = {value}" for name, value in own.items() if any(each[name] != value for each in everyone)]
        return ", ".join(told) or (f"on to {moment.place.name}" if moment.place else "go on")

    def _shut(self) -> list[str]:
        shut, captions = self._game.table.shut(self._game.moment), self._game.glossary.captions
        return [f"  -  {captions.get(choice, choice.name)}: shut; it {reason}" for choice, reason in shut.items()]

    def _variables(self) -> list[str]:
        return [f"  {name} = {value}" for name, value in self._game.variables(self._game.moment).items()]


def _why_stopped(moment: Moment) -> str:
    if moment.state.status is Status.FAILED and isinstance(exit := moment.state.block.exit, Fail):
        where = f" at {location(Place(exit.failure.at.in_file, ''))}" if exit.failure.at else ""
        return f"Error{where}: {exit.failure.message}"
    return _STOPS[moment.state.status]


def _say(*lines: str) -> None:
    print_lines(map(printable, lines))
