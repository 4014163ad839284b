"""`betyg feedback`: a sheet for each pupil, and the class's most common errors."""

from pathlib import Path
from typing import Any

import click

from betyg.cli import options
from betyg.cli.console import Console
from betyg.wording.formatting import columns, count

SHOWN_TOPICS = 5


@click.command()
@click.argument("essays", type=options.PATH)
@click.option("-o", "--output", type=click.Path(path_type=Path), required=True, help="The sheets' folder.")
@click.option(
    "--corrections/--no-corrections", default=True,
    help="Show the corrections, or only point, so that the pupils mend the errors.",
)  # fmt: skip
@click.option("--doubts/--no-doubts", default=True, help="Also mark what may be right, as things to check.")
@click.option("--accept", metavar="WORD", multiple=True, help="A word not to mark as misspelt. Repeatable.")
@click.option("--comments", metavar="COL", help="The column with your comments, in ESSAYS or --grades.")
@click.option("--show-grades", is_flag=True, help="Put your own grades on the sheets.")
@click.option("--title", help="The assignment's name, for the top of each sheet.")
@options.encoded_input
@options.console
def command(essays: Path, output: Path, keywords: dict[str, Any], console: Console, **sheet: Any) -> None:
    """Give each pupil a sheet with their errors marked and what to practise.

    The folder gets a Word file for each pupil, with comments in the margin; class.html, with all the sheets
    to print; and common-errors.xlsx, for planning the next lesson.
    """
    from betyg.api.feedback import CLASS_PAGE, COMMON_ERRORS, feedback

    with console.showing() as progress:
        made = feedback(essays, output, progress=progress, **sheet, **keywords)
    common = made.common_errors[["topic", "pupils", "count", "doubts"]]
    table = columns(("most common", "pupils", "marks", "doubts"), common.head(SHOWN_TOPICS).to_numpy()) + "\n"
    console.result(
        {"sheets": len(made.sheets), "common_errors": common.to_dict("records"), "output": output},
        f"{table if len(common) else ''}Wrote {count(len(made.sheets), 'sheet')} to {output}. "
        f"Print them all from {CLASS_PAGE}. The class's errors are in {COMMON_ERRORS}.\n"
        "Read the marks before you hand them out: the check misses some errors, and is sometimes wrong.",
    )
