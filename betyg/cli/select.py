from pathlib import Path
from typing import Any

import click

from betyg.cli import options
from betyg.cli.console import Console
from betyg.options import SearchOptions
from classifiers.scorers.registry import FAMILIES, SETS


@click.command("select")
@click.argument("source", metavar="[INPUT]", type=options.PATH, default="features.csv")
@click.option(
    "-o", "--output", metavar="RUN", type=click.Path(path_type=Path), default="run", help="The run's folder."
)
@click.option(
    "--clf", type=click.Choice([*FAMILIES, *SETS]), default=SearchOptions.clf,
    help="thesis is the best of the first four; all adds ridge and stack.",
)  # fmt: skip
@click.option(
    "--set", type=click.Choice(["thesis", "full"]),
    help="[default: thesis for its four classifiers, else full; or the table's]",
)  # fmt: skip
@click.option("--grid", metavar="JSON|FILE", help='Your own values to try, such as {"C": [1, 10]}.')
@click.option(
    "--search", type=click.Choice(["race", "exhaustive"]), default=SearchOptions.search,
    help="Drop hopeless candidates early, or try each on every fold.",
)  # fmt: skip
@click.option("--learning-curve", is_flag=True, help="Also find out whether more essays would help.")
@options.vectors
@click.option("--folds", type=click.IntRange(2), help="[default: 10; 5 for lstm]")
@options.fold_column
@options.reserve
@options.seed
@options.group
@click.option("--prompt", metavar="COL", help="Train a model for each prompt in this column.")
@click.option("--shared", is_flag=True, help="With --prompt: train one model that knows the prompt.")
@options.merge
@click.option(
    "--trait", metavar="COL[=SCALE]", multiple=True,
    help="Learn this grade too. NAME=COL1+COL2 is a trait with two raters. Repeatable.",
)  # fmt: skip
@click.option("--rubric", metavar="FILE", type=options.PATH, help="Learn its criteria as traits.")
@click.option(
    "--ratings", metavar="TABLE", type=options.PATH, help="The grades, as rows of id, rater and grade."
)
@click.option("--fair", is_flag=True, help="Learn the raters' fair score, which allows for their severity.")
@click.option("--feature", metavar="COL", multiple=True, help="Add this column to the features. Repeatable.")
@click.option(
    "--without", metavar="FEATURE", multiple=True,
    help="Leave out a feature, a family of them or `ngrams`, and report the cost. Repeatable.",
)  # fmt: skip
@click.option("--by", metavar="COL", multiple=True, help="Check fairness between these groups. Repeatable.")
@click.option("--cross-prompt", is_flag=True, help="Train for prompts that the model hasn't seen.")
@click.option(
    "--continues", metavar="RUN", type=click.Path(path_type=Path),
    help="An earlier run, whose essays stay on their side of the reserve.",
)  # fmt: skip
@options.encoded_input
@options.scheduler
@options.console
def command(
    source: Path, output: Path, scheduler: str | None, keywords: Any, console: Console, **settings: Any
) -> None:
    """Find and train the best scorer, and report how good it is.

    INPUT is graded essays or a feature table, by default features.csv. An interrupted search goes on where
    it stopped when the same command is given again.
    """
    from betyg.api.train import train
    from betyg.cli.cluster import workers
    from betyg.store.run_folder import read_result

    with workers(keywords, scheduler) as keywords, console.showing() as progress:
        run = train(
            source, output=output, command=options.command_line(), progress=progress, **settings, **keywords
        )
    console.result(read_result(output), str(run))
