from pathlib import Path
from typing import Any

import click

from betyg.cli import options
from betyg.cli.console import Console
from betyg.options import SplitOptions
from betyg.wording.formatting import columns


@click.command("rank")
@click.argument("source", metavar="INPUT", type=options.PATH)
@click.option("-o", "--output", type=options.PATH, help="Also write the ranking as a table.")
@click.option(
    "--set", "feature_set", type=click.Choice(["thesis", "full"]), help="[default: thesis, or the table's]"
)
@options.bundle("split", SplitOptions, options.reserve, options.seed, options.group, options.merge)
@options.essay_input
@options.console
def command(
    source: Path,
    output: Path | None,
    feature_set: str | None,
    split: SplitOptions,
    keywords: Any,
    console: Console,
) -> None:
    """Rank the features: ERT importance beside ANOVA F and p.

    INPUT is graded essays or a feature table. The essays that `select` reserves are left out.
    """
    from dataclasses import replace

    from betyg.api.inputs import input_options
    from betyg.files.feature_record import read_essay_input
    from betyg.files.output import write_table
    from betyg.study.training.dataset import prepare
    from betyg.study.training.pipeline import rank_features

    if output:
        options.check_table_output(output, source, keywords["grades"])
    reading, analysis = input_options(keywords)
    with console.showing() as progress:
        dataset = prepare(read_essay_input(source, reading), replace(split, folds=2))
        ranking = rank_features(dataset, analysis, feature_set, progress)
    rows = dataset.splits[None].training
    if output:
        write_table(ranking, output)
    lines = [
        [row.feature, f"{row.importance:.4f}", f"{row.spread:.4f}", f"{row.f:.2f}", f"{row.p:.2g}"]
        for row in ranking.itertuples()
    ]
    if str(output) != "-":
        console.result(
            {"n": len(rows), "ranking": ranking.to_dict("records")},
            columns([f"Features of {len(rows):,} essays", "Importance", "Spread", "ANOVA F", "p"], lines),
        )
