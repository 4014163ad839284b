from pathlib import Path
from typing import Any

import click

from betyg.cli import options
from betyg.cli.console import Console
from betyg.wording.formatting import columns


@click.command("rank")
@click.argument("source", metavar="INPUT", type=options.PATH)
@click.option("-o", "--output", type=options.PATH, help="Also write the ranking as a table.")
@click.option("--set", type=click.Choice(["thesis", "full"]), help="[default: thesis, or the table's]")
@options.reserve
@options.seed
@options.group
@options.merge
@options.essay_input
@options.console
def command(source: Path, output: Path | None, keywords: Any, console: Console, **settings: Any) -> None:
    """Rank the features: ERT importance beside ANOVA F and p.

    INPUT is graded essays or a feature table. The essays that `select` reserves are left out.
    """
    from betyg.api.rank import rank
    from betyg.files.output import write_table

    if output:
        options.check_table_output(output, source, keywords["grades"])
    with console.showing() as progress:
        ranking = rank(source, progress=progress, **settings, **keywords)
    essays = ranking.attrs["n"]
    if output:
        write_table(ranking, output)
    lines = [
        [row.feature, f"{row.importance:.4f}", f"{row.spread:.4f}", f"{row.f:.2f}", f"{row.p:.2g}"]
        for row in ranking.itertuples()
    ]
    if str(output) != "-":
        console.result(
            {"n": essays, "ranking": ranking.to_dict("records")},
            columns([f"Features of {essays:,} essays", "Importance", "Spread", "ANOVA F", "p"], lines),
        )
