"""`betyg anonymise`: essays without their pupils' names."""

from pathlib import Path
from typing import Any

import click

from betyg.cli import options
from betyg.cli.console import Console


@click.command()
@click.argument("essays", type=options.PATH)
@click.option("-o", "--output", type=options.PATH, required=True, help="The table to write.")
@options.class_list
@options.id_column
@click.option("--text-column", metavar="COL", help="The column with the essays.")
@options.encoding
@click.option("--lang", metavar="sv|en|PACK_DIR", help="The language pack.  [default: sv]")
@click.option("--jobs", type=click.IntRange(1), help="Worker processes. Masking needs only one.")
@options.wording
@options.console
def command(essays: Path, output: Path, wording: str | None, console: Console, **keywords: Any) -> None:
    """Mask the pupils' names, e-mail addresses and identity numbers.

    ESSAYS is a folder, zip or table. The output has `id`, a running number, and `text`, in the same order.
    """
    from betyg.api.anonymise import anonymise
    from betyg.files.output import table_bytes, write_table
    from betyg.files.written import write_output

    say = options.speak_to_teacher(wording, keywords["lang"])
    to_terminal = options.is_standard_output(output, console)
    options.check_table_output(output, essays, keywords["class_list"])
    with console.showing():
        table = anonymise(essays, **keywords)
        if to_terminal:
            write_table(table, output)
            return
        write_output(output, table_bytes(table, output), "anonymised")
    places = table.attrs["masked"]
    console.result(
        {"n": len(table), "masked": places, "output": output},
        say("pupils.anonymised", count=len(table), places=places, output=output),
    )
