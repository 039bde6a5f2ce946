"""The `storylint` command."""

import gc
import importlib
import os
import pkgutil
import sys
from typing import Any

import click

from storylint.cli import commands
from storylint.cli.console import complain, prepare_streams, print_json
from storylint.cli.help import Context
from storylint.model.errors import StorylintError
from storylint.model.version import VERSION
from storylint.model.wording import quoted
from storylint.output.safe import printable
from storylint.source.spelling import suggestion
from storylint.translation.language import locale_language, speaking, translated
from storylint.translation.message import joined, tr
from storylint.translation.phrases import clauses, os_reason

_INTERRUPTED = 130
_PIPE_CLOSED = 141


class _Commands(click.Group):
    """Imports a command only when it is called, and turns whatever stops it into an exit status."""

    context_class = Context

    def main(self, *arguments: Any, **options: Any) -> Any:
        with speaking(locale_language()):
            return super().main(*arguments, **options)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [module.name for module in pkgutil.iter_modules(commands.__path__)]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = importlib.import_module(f"{commands.__name__}.{cmd_name}").command
        command.context_class = Context
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, known = args[0], self.list_commands(ctx)
        if name not in known and not name.startswith("-") and not ctx.resilient_parsing:
            hint = (
                tr("to check it, run `storylint check {name}`", name=name)
                if os.path.lexists(name)
                else suggestion(name, known)
            )
            ctx.fail(
                printable(
                    clauses(
                        (
                            tr("there is no command `{name}`", name=name),
                            hint or tr("the commands are {names}", names=quoted(known)),
                        )
                    )
                )
            )
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        wants_json = "--format=json" in ctx.args or ("--format", "json") in zip(ctx.args, ctx.args[1:], strict=False)
        try:
            try:
                return super().invoke(ctx)
            finally:
                sys.stdout.flush()
        except click.exceptions.Exit:
            raise
        except (KeyboardInterrupt, click.Abort):
            ctx.exit(_INTERRUPTED)
        except BrokenPipeError:
            # Python flushes once more on its way out, and would complain again.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            ctx.exit(_PIPE_CLOSED)
        except Exception as error:
            message = _told(error)
            if wants_json:
                print_json({"version": VERSION, "stories": [], "unchecked": [], "findings": [], "error": message})
            if isinstance(error, click.UsageError):
                raise click.UsageError(translated(message), error.ctx) from None
            complain(message)
            ctx.exit(2)


def _told(error: Exception) -> str:
    if isinstance(error, click.ClickException):
        return error.format_message()
    if isinstance(error, StorylintError):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return joined(": ", (error.filename, os_reason(error))) if error.filename else os_reason(error)
    import traceback

    frame = traceback.extract_tb(error.__traceback__)[-1]
    cause = f"{type(error).__name__}: {error}"
    return tr("a fault in storylint itself, not in your story: {cause} (in {frame})", cause=cause, frame=frame.name)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(VERSION, "-V", "--version", message="storylint %(version)s")
def cli() -> None:
    """Find what is wrong with a story before a reader does.

    Start with `storylint check` in the folder that holds your chapters or scenarios.
    """


def main() -> None:
    if sys.getfilesystemencoding() == "ascii" and not sys.flags.utf8_mode:
        # Under a C locale with UTF-8 mode turned off, Python could not name a folder such as `正文`.
        os.execv(sys.executable, [sys.executable, "-X", "utf8", "-P", "-m", "storylint", *sys.argv[1:]])
    # A run builds many small objects and frees few; the collector's default pace would cost a third of the time.
    gc.set_threshold(1_000_000, 50, 100)
    prepare_streams()
    try:
        cli(prog_name="storylint")
    finally:
        gc.freeze()
