"""What stops a run."""

from storylint.source.files import shown_path
from storylint.source.problem import Problem
from storylint.translation.message import joined
from storylint.translation.phrases import aside


class StorylintError(Exception):
    """A wrong call, bad settings or no story: nothing could be checked."""


class NoStoryError(StorylintError):
    pass


class SettingsError(StorylintError):
    """The settings, or a baseline that they name, cannot be used."""

    def __init__(self, problems: list[Problem]) -> None:
        self.problems = sorted(problems, key=lambda problem: problem.at.start)
        super().__init__(joined("\n", map(_located, self.problems)))


class CancelledError(BaseException):
    """Raised by a checkpoint. Like Ctrl-C, it passes through the guards around rules."""


def _located(problem: Problem) -> str:
    line, column = problem.at.position
    return joined(": ", (f"{shown_path(problem.at.path)}:{line}:{column}", aside(problem.message, problem.help)))
