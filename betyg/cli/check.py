"""`betyg check`: the spelling and grammar errors in each essay."""

import sys
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from betyg.cli import options
from betyg.cli.console import Console
from betyg.files.output import check_writable, refuse_overwrite, whole, write_jsonl, write_table
from betyg.wording.errors import UserError
from betyg.wording.formatting import columns, count

if TYPE_CHECKING:
    import pandas as pd

TABLE_ENDINGS = (".csv", ".tsv", ".xlsx")
JSON_LINES_ENDINGS = (".jsonl", ".ndjson", ".jsonlines", ".json", ".txt", ".out", ".log", ".tmp", "")


@click.command()
@click.argument("essays", type=options.PATH)
@click.option(
    "-o", "--output", type=options.PATH, required=True,
    help="The errors as JSON Lines (- is standard output), or as a table if it ends in .csv, .tsv or .xlsx.",
)  # fmt: skip
@options.encoded_input
@options.console
def command(essays: Path, output: Path, keywords: dict[str, Any], console: Console) -> None:
    """List the spelling and grammar errors in each essay."""
    from betyg.api.check import check

    to_terminal = options.is_standard_output(output, console)
    refuse_overwrite(output, essays, keywords["grades"])
    if output.suffix.lower() not in TABLE_ENDINGS + JSON_LINES_ENDINGS:
        raise UserError(
            f"{output}: `betyg check` can't write {output.suffix}. Use .xlsx, .csv, .tsv or .jsonl. For Word "
            "files with comments, and a page to print, run `betyg feedback ESSAYS -o FOLDER`."
        )
    check_writable(output)
    with console.showing() as progress:
        errors = check(essays, progress=progress, **keywords)
    _write(errors, output)
    if to_terminal:
        return
    rules, doubts = dict(Counter(errors["rule"]).most_common()), int((errors["certainty"] == "doubt").sum())
    summary = {**errors.attrs, "errors": len(errors), "rules": rules, "output": output, "doubts": doubts}
    table = columns(("rule", "errors"), rules.items()) + "\n" if rules else ""
    total = (
        f"{count(len(errors), 'error')} in {count(summary['essays'])} of {count(summary['words'], 'word')}"
    )
    unsure = f" Of them, {doubts:,} may be right: see the column certainty." if doubts else ""
    console.result(summary, f"{table}Wrote {total} to {output}.{unsure}")


def _write(errors: "pd.DataFrame", path: Path) -> None:
    if path.suffix.lower() in TABLE_ENDINGS:
        write_table(errors.assign(suggestions=errors["suggestions"].map("; ".join)), path)
    elif str(path) == "-":
        write_jsonl(errors, sys.stdout.buffer)
    else:
        with whole(path) as temporary, temporary.open("wb") as file:
            write_jsonl(errors, file)
