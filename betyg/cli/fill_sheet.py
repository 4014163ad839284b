"""`betyg fill-sheet`: the teacher's grades, back to Moodle or Canvas."""

from pathlib import Path

import click

from betyg.cli import options
from betyg.cli.console import Console
from betyg.wording.errors import UserError


@click.command("fill-sheet")
@click.argument("sheet", type=options.PATH)
@click.argument("grades", type=options.PATH)
@click.option("-o", "--output", type=options.PATH, required=True, help="The CSV file to upload.")
@click.option("--assignment", metavar="COL", help="The column to fill in, if the gradebook has several.")
@click.option("--target", metavar="COL", help="The column of GRADES with your grades.")
@options.id_column
@options.console
def command(
    sheet: Path,
    grades: Path,
    output: Path,
    assignment: str | None,
    target: str | None,
    id_column: str | None,
    console: Console,
) -> None:
    """Write your grades into Moodle's worksheet or Canvas's gradebook.

    SHEET is the CSV file from the platform. GRADES is a table of pupils and grades, or the one from `betyg
    suggest`, whose column `given` is used. A suggestion is never written.
    """
    from betyg.api.fill_sheet import fill_sheet
    from betyg.files.output import check_writable, refuse_overwrite, whole
    from betyg.wording.formatting import count

    to_terminal = options.is_standard_output(output, console)
    if output.suffix.lower() not in (".csv", ""):
        raise UserError(f"{output}: Moodle and Canvas take CSV. Give -o a name that ends in .csv.")
    refuse_overwrite(output, sheet, grades)
    check_writable(output)
    with console.showing():
        filled = fill_sheet(sheet, grades, target=target, id_column=id_column, assignment=assignment)
    if to_terminal:
        click.echo(filled.data, nl=False)
        return
    with whole(output) as temporary:
        temporary.write_bytes(filled.data)
    console.result(
        {"platform": filled.platform, "column": filled.column, "filled": filled.filled, "output": output},
        f"Wrote {count(len(filled.filled), 'grade')} in the column {filled.column} of {output}. "
        f"Upload it to {filled.platform.title()}.",
    )
