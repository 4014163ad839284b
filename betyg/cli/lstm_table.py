from pathlib import Path
from typing import Any

import click

from betyg.cli import options
from betyg.cli.console import Console
from betyg.options import SplitOptions

split = options.bundle(
    "split",
    SplitOptions,
    click.option("--folds", type=click.IntRange(2), default=5),
    options.fold_column,
    options.reserve,
    options.seed,
    options.group,
    click.option("--prompt", metavar="COL", help="Make a table for each prompt in this column."),
    options.merge,
)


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
@split
@options.essay_input
@options.scheduler
@options.console
def command(
    source: Path,
    output: Path,
    vectors: Path | None,
    grid: str | None,
    scheduler: str | None,
    split: SplitOptions,
    keywords: Any,
    console: Console,
) -> None:
    """Compare the 27 LSTMs of Lilja (2018) on graded essays.

    It goes on where it stopped when the same command is given again. The reserved essays aren't used.
    """
    import pandas as pd

    from betyg.api.inputs import input_options
    from betyg.api.train import parse_grid
    from betyg.cli.cluster import workers
    from betyg.files.feature_record import read_essay_input
    from betyg.files.output import check_writable, refuse_overwrite, write_atomically, write_table
    from betyg.study.training.dataset import prepare
    from betyg.study.training.lstm_table import CLASSIFIER, common_params, lstm_table

    params = common_params(parse_grid(grid, CLASSIFIER), vectors)
    figures, text = output / "lstm-table.csv", output / "lstm-table.txt"
    check_writable(output, folder=True)
    for file in (figures, text):
        refuse_overwrite(file, source, keywords["grades"])
    with workers(keywords, scheduler) as keywords, console.showing() as progress:
        reading, analysis = input_options(keywords)
        dataset = prepare(read_essay_input(source, reading), split)
        table = lstm_table(dataset, params, vectors, analysis, output / "lstm-checkpoint", progress)
    write_table(pd.DataFrame(table.models), figures)
    with write_atomically(text) as temporary:
        temporary.write_text(table.text + "\n", encoding="utf-8")
    described = {"models": table.models, "params": params, "vectors": table.vectors, "seed": split.seed}
    console.result(described, table.text)
