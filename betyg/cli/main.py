"""The `betyg` command."""

import atexit
import codecs
import errno
import gc
import io
import os
import sys
import unicodedata
from difflib import get_close_matches
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from betyg.wording.errors import UserError, message_of
from classifiers.errors import DataError
from featurizer.errors import FeaturizerError

COMMANDS = (
    "suggest", "feedback", "fill-sheet", "anonymise", "features", "rank", "select", "test", "score",
    "evaluate", "audit", "raters", "explain", "tag", "check", "pack", "cache", "serve", "lstm-table",
)  # fmt: skip
"""Each is the `command` of the module with its name."""
EXTRA_ARGUMENTS = (
    "Give several essays as one folder or zip, a grade list with --grades and the output with -o. "
    "Put quotation marks around a name with spaces."
)
OTHER_WORDS = {"train": "select", "fit": "select", "predict": "score", "grade": "suggest", "web": "serve"}
"""What people try first, and the command that does it."""
PLAIN_SIGNS = {
    "≥": ">=",
    "≤": "<=",
    "−": "-",
    "≈": "~",
    "→": "->",
    "←": "<-",
    "–": "-",
    "—": "-",
    "”": '"',
    "“": '"',
}


class Mistake(click.ClickException):
    exit_code = 2

    def __init__(self, message: str) -> None:
        from betyg.cli.console import spoken, worded

        super().__init__(spoken()("common.error", message=worded(message)))

    def show(self, file: Any = None) -> None:
        click.echo(self.format_message(), file, err=True)


def _nearest_signs(error: UnicodeError) -> tuple[str, int]:
    """For a terminal or a log in Windows-1252, say: `ć` becomes `c`, and what has no likeness `?`."""
    assert isinstance(error, UnicodeEncodeError)
    sign = error.object[error.start]
    plain = PLAIN_SIGNS.get(sign) or unicodedata.normalize("NFKD", sign).encode("ascii", "ignore").decode()
    return plain or "?", error.start + 1


def _refuse_repeats(command: click.Command, parent: click.Context, args: list[str]) -> None:
    """click would silently keep the last value of an option that takes one."""
    ctx = click.Context(command, parent, command.name, resilient_parsing=True)
    _, rest, given = command.make_parser(ctx).parse_args(list(args))
    for param in dict.fromkeys(given):
        if (
            isinstance(param, click.Option)
            and given.count(param) > 1
            and not (param.multiple or param.is_flag)
        ):
            ctx.fail(f"{max(param.opts, key=len)} is given {given.count(param)} times, and takes one value.")
    if isinstance(command, click.Group) and rest and (inner := command.get_command(ctx, rest[0])):
        _refuse_repeats(inner, ctx, rest[1:])


class Commands(click.Group):
    def main(self, *args: Any, **kwargs: Any) -> Any:
        codecs.register_error("nearest_signs", _nearest_signs)
        for name in ("stdout", "stderr"):
            if getattr(sys, name) is None:  # Started with it closed.
                setattr(sys, name, Path(os.devnull).open("w"))  # noqa: SIM115
            if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
                stream.reconfigure(errors="nearest_signs")
        return super().main(*args, **kwargs)

    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        word = args[0]
        if word not in COMMANDS and not word.startswith("-") and not ctx.resilient_parsing:
            if Path(word).exists() and word not in OTHER_WORDS:
                ctx.fail(f"Name a command before the file, as in `betyg suggest {word} -o suggestions.csv`.")
            if near := OTHER_WORDS.get(word) or next(iter(get_close_matches(word.lower(), COMMANDS)), None):
                ctx.fail(f"No such command {word!r}. Did you mean `betyg {near}`?")
        name, command, rest = super().resolve_command(ctx, args)
        if command and not ctx.resilient_parsing:
            _refuse_repeats(command, ctx, rest)
        return name, command, rest

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        module = f"betyg.cli.{cmd_name.replace('-', '_')}"
        return import_module(module).command if cmd_name in COMMANDS else None

    def invoke(self, ctx: click.Context) -> Any:
        try:
            result = super().invoke(ctx)
            sys.stdout.flush()  # Here a closed pipe is still ours to deal with.
            return result
        except click.UsageError as error:
            if "unexpected extra argument" in error.message:
                raise click.UsageError(f"{error.message}\n{EXTRA_ARGUMENTS}", error.ctx) from error
            raise
        except (UserError, DataError, FeaturizerError) as error:
            raise Mistake(message_of(error)) from error
        except BrokenPipeError:
            raise
        except OSError as error:
            if error.errno == errno.EINVAL and not error.filename and sys.platform == "win32":
                # So Windows reports a broken pipe, and would again when Python flushes the output at exit.
                os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
                ctx.exit(1)
            place = f"{error.filename}: " if error.filename else ""
            raise Mistake(f"{place}{error.strerror or error}.") from error


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "show_default": True})
@click.version_option(package_name="betyg")
def main() -> None:
    """Score essays, Swedish first. Nothing leaves this machine."""
    # Arrow's own allocator reserves a gigabyte at its first use, which counts against a cap on memory.
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    # Collecting garbage while the libraries load, and again at exit, is a quarter of a short command's time.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
