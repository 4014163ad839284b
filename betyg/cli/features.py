"""`betyg features`: a table of the essays' features."""

from pathlib import Path
from typing import Any

import click

from betyg.cli import options
from betyg.cli.console import Console


@click.command("features")
@click.argument("essays", type=options.PATH)
@click.option("-o", "--output", type=options.PATH, default="features.csv", help="The table to write.")
@click.option("--set", "feature_set", type=click.Choice(["thesis", "full"]), default="thesis")
@click.option(
    "--keep", metavar="COL", multiple=True, help="Copy this column too, such as a prompt. Repeatable."
)
@click.option(
    "--feature-version",
    type=click.IntRange(min=1),
    metavar="N",
    help="1 measures the whole text, as models from betyg 0.1 expect. By default: the pupil's own prose.",
)
@options.essay_input
@options.scheduler
@options.console
def command(
    essays: Path,
    output: Path,
    feature_set: str,
    keep: tuple[str, ...],
    feature_version: int | None,
    scheduler: str | None,
    keywords: Any,
    console: Console,
) -> None:
    """Write a table of the essays' features."""
    from betyg.api.features import feature_table
    from betyg.cli.cluster import workers
    from betyg.files.feature_record import record_path, write_record
    from betyg.files.output import refuse_overwrite, write_table
    from betyg.wording.messages import Message

    options.check_table_output(output, essays, keywords["grades"])
    refuse_overwrite(record_path(output), essays, keywords["grades"])
    with workers(keywords, scheduler) as keywords, console.showing() as progress:
        table, record = feature_table(essays, feature_set, keep, progress, feature_version, **keywords)
    write_table(table, output)
    if output.is_file():
        write_record(record, output)
    if str(output) != "-":
        console.result(
            {"n": len(table), "output": output, "features": record.features, "provenance": record.provenance},
            Message(
                "annotating.wrote_features", features=len(record.features), count=len(table), output=output
            ),
        )
