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
@options.class_list
@options.scale
@click.option("--lang", metavar="sv|en|PACK_DIR", help="The essays' language, which is that of the answer.")
@options.wording
@options.console
def command(
    sheet: Path,
    grades: Path,
    output: Path,
    assignment: str | None,
    target: str | None,
    id_column: str | None,
    class_list: Path | None,
    scale: str | None,
    lang: str | None,
    wording: str | None,
    console: Console,
) -> None:
    """Write your grades into Moodle's worksheet or Canvas's gradebook.

    SHEET is the CSV file from the platform. GRADES is a table of pupils and grades, or the one from `betyg
    suggest`, whose column `given` is used. A suggestion is never written.
    """
    from betyg.api.fill_sheet import fill_sheet
    from betyg.files.output import check_writable, refuse_overwrite
    from betyg.files.written import write_output

    say = options.speak_to_teacher(wording, lang)
    to_terminal = options.is_standard_output(output, console)
    if output.suffix.lower() not in (".csv", ""):
        raise UserError("platforms.not_csv", name=output)
    refuse_overwrite(output, sheet, grades, class_list)
    check_writable(output)
    with console.showing():
        filled = fill_sheet(
            sheet,
            grades,
            target=target,
            id_column=id_column,
            assignment=assignment,
            class_list=class_list,
            scale=scale,
        )
        if to_terminal:
            click.echo(filled.data, nl=False)
            return
        write_output(output, filled.data, "grade_sheet")
    platform, count = filled.platform.title(), len(filled.filled)
    lines = [say("platforms.wrote", count=count, column=filled.column, output=output, platform=platform)]
    if filled.refused:
        lines.append(say("platforms.left_out", count=len(filled.refused), essays=filled.refused))
    result = {"platform": filled.platform, "column": filled.column, "filled": filled.filled, "output": output}
    console.result(result | {"refused": filled.refused}, "\n".join(lines))
