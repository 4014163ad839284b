"""`python -m docs.make_commands` writes commands.md from the commands' own help."""

import inspect
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import click

from betyg.cli.main import main

PAGE = Path(__file__).with_name("commands.md")
SHARED_BY = 5
"""An option that so many commands take is described once."""
Option = tuple[str, str]
HEAD = """# Commands

What `betyg COMMAND --help` says. This page is written by `python -m docs.make_commands`.

Results go to standard output, and progress and warnings to standard error. A user's mistake gives exit
code 2 and one message with the remedy. An option is given once, unless it says that it is repeatable.
"""


def commands_page() -> str:
    contexts = list(_commands(click.Context(main, info_name="betyg", show_default=True)))
    uses = Counter(option for context in contexts for option in _options(context))
    shared = [option for option, count in uses.items() if count >= SHARED_BY]
    sections = (_section(context, shared) for context in contexts)
    return "\n".join([HEAD, *sections, f"## Shared options\n\n{_table(shared)}"])


def _commands(context: click.Context) -> Iterator[click.Context]:
    if not isinstance(group := context.command, click.Group):
        yield context
        return
    for name in group.list_commands(context):
        if command := group.get_command(context, name):
            yield from _commands(click.Context(command, context, name))


def _options(context: click.Context) -> list[Option]:
    options = (param for param in context.command.params if isinstance(param, click.Option))
    return list(filter(None, (option.get_help_record(context) for option in options)))


def _section(context: click.Context, shared: list[Option]) -> str:
    usage = " ".join([context.command_path, *context.command.collect_usage_pieces(context)])
    about = inspect.cleandoc(context.command.help or "").replace("\b\n", "    ")
    parts = [f"## {context.command_path}\n\n`{usage}`\n\n{about}\n"]
    if own := [option for option in _options(context) if option not in shared]:
        parts.append(_table(own))
    if names := [f"`{option[0].split()[0]}`" for option in _options(context) if option in shared]:
        parts.append(f"It takes the [shared options](#shared-options) {', '.join(names)}.\n")
    return "\n".join(parts)


def _table(options: list[Option]) -> str:
    cells = ((f"`{name}`", " ".join(text.split())) for name, text in options)
    rows = ("| {} | {} |\n".format(*(cell.replace("|", "\\|") for cell in row)) for row in cells)
    return "| option | what |\n|---|---|\n" + "".join(rows)


if __name__ == "__main__":
    PAGE.write_text(commands_page(), "utf-8")
