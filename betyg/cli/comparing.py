"""What `evaluate`, `audit` and `raters` share: the options that say where the grades are, and the output."""

from collections.abc import Callable
from functools import reduce
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from betyg.cli import options
from betyg.cli.console import Console, speak
from betyg.wording import LANGUAGES
from betyg.wording.messages import Message

if TYPE_CHECKING:
    from betyg.api.comparing import Findings


def columns(*own: options.Decorator) -> options.Decorator:
    every = (
        click.argument("table", type=options.PATH),
        click.option("--human", metavar="COL", help="The human grades. A run has its own."),
        click.option("--system", metavar="COL", help="The system's grades or scores. A run has its own."),
        *own,
        click.option("--prompt", metavar="COL", help="Take each prompt by itself, on its own scale."),
        click.option(
            "--join", metavar="TABLE", type=options.PATH, multiple=True,
            help="Another table with the human grades or the groups, joined by id. Repeatable.",
        ),
        click.option(
            "--run", metavar="RUN", type=options.PATH,
            help="The run whose model scored TABLE. Its training essays get their out-of-fold scores.",
        ),
        click.option("--group", metavar="COL", help="Intervals take essays with the same value together."),
        options.scale,
        options.id_column,
        options.encoding,
    )  # fmt: skip
    return lambda command: reduce(lambda decorated, option: option(decorated), reversed(every), command)


def min_group(default: int) -> options.Decorator:
    return click.option(
        "--min-group",
        type=click.IntRange(2),
        help=f"A smaller group is too few to judge.  [default: {default}]",
    )


language = click.option(
    "--in", "--lang", "language", type=click.Choice(LANGUAGES), default="en",
    help="The language of the report and the messages.",
)  # fmt: skip
output = click.option(
    "-o", "--output", metavar="report.html", type=options.PATH,
    help="Write the report, and its tables as CSV in a folder beside it.",
)  # fmt: skip


def show(
    find: "Callable[..., Findings]", keywords: dict[str, Any], path: Path | None, console: Console
) -> None:
    speak(keywords.get("language", "en"))
    with console.showing():
        found = find(**keywords)
    if path:
        console.note(Message("comparing.wrote", path=path, folder=found.report(path)))
    console.result(found.to_dict(), str(found))
