from pathlib import Path
from typing import Any

import click

from betyg.cli import comparing, options
from betyg.cli.console import Console


@click.command("audit")
@comparing.columns(
    click.option("--by", metavar="COL", multiple=True, help="The teachers or schools to compare. Repeatable.")
)
@click.option("--top", type=click.IntRange(0), help="List this many essays.  [default: the unusual ones]")
@comparing.min_group(10)
@comparing.language
@comparing.output
@options.console
def command(output: Path | None, console: Console, **keywords: Any) -> None:
    """Find the grades and graders that are worth a second look.

    TABLE has a row an essay, with a human grade and a system's score. Scores of essays that the model was
    trained on must be out of fold: give the run's folder as TABLE, or add --run.
    """
    from betyg.api.audit import audit

    comparing.show(audit, keywords, output, console)
