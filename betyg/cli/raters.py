from pathlib import Path
from typing import Any

import click

from betyg.cli import comparing, options
from betyg.cli.console import Console


@click.command("raters")
@click.argument("table", type=options.PATH)
@options.id_column
@click.option("--rater", metavar="COL", help="The column with the raters' names.")
@click.option(
    "--target", metavar="COL", multiple=True, help="The grade column. Repeat it for a column a rater."
)
@options.scale
@options.encoding
@comparing.language
@comparing.output
@options.seed
@click.option("--jobs", type=click.IntRange(1), help="The most cores to use.  [default: all]")
@options.console
def command(output: Path | None, jobs: int | None, console: Console, **keywords: Any) -> None:
    """Measure how well raters agree, and who is strict or lenient.

    TABLE has a row a rating, with the columns id, rater and grade; or a column a rater, each named with
    --target. Not everyone has to rate every essay.
    """
    from threadpoolctl import threadpool_limits

    from betyg.api.raters import raters

    with threadpool_limits(jobs):
        comparing.show(raters, keywords, output, console)
