from pathlib import Path
from typing import Any

import click

from betyg.cli import options
from betyg.cli.console import Console


@click.command("lstm-table")
@click.argument("source", metavar="INPUT", type=options.PATH)
@click.option(
    "-o",
    "--output",
    metavar="DIR",
    type=click.Path(path_type=Path),
    required=True,
    help="The table's folder.",
)
@options.vectors
@click.option("--grid", metavar="JSON|FILE", help='Settings for all the models, such as {"epochs": 10}.')
@click.option("--folds", type=click.IntRange(2), default=5)
@options.fold_column
@options.reserve
@options.seed
@options.group
@click.option("--prompt", metavar="COL", help="Make a table for each prompt in this column.")
@options.merge
@options.essay_input
@options.scheduler
@options.console
def command(source: Path, scheduler: str | None, keywords: Any, console: Console, **settings: Any) -> None:
    """Compare the 27 LSTMs of Lilja (2018) on graded essays.

    It goes on where it stopped when the same command is given again. The reserved essays aren't used.
    """
    from betyg.api.lstm_table import lstm_table
    from betyg.cli.cluster import workers

    with workers(keywords, scheduler) as keywords, console.showing() as progress:
        models = lstm_table(source, progress=progress, **settings, **keywords)
    about = {key: models.attrs[key] for key in ("params", "vectors")}
    console.result(
        {"models": models.to_dict("records"), **about, "seed": settings["seed"]}, models.attrs["text"]
    )
