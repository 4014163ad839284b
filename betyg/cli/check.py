"""`betyg check`: the spelling and grammar errors in each essay."""

import sys
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from betyg.cli import options
from betyg.cli.console import Console
from betyg.files.output import check_writable, refuse_overwrite, write_atomically, write_jsonl, write_table
from betyg.wording import Phrases
from betyg.wording.errors import UserError
from betyg.wording.formatting import columns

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
@options.wording
@options.encoded_input
@options.console
def command(
    essays: Path, output: Path, wording: str | None, keywords: dict[str, Any], console: Console
) -> None:
    """List the spelling and grammar errors in each essay."""
    from betyg.api.check import check

    say = options.speak_to_teacher(wording, keywords["lang"])
    to_terminal = options.is_standard_output(output, console)
    refuse_overwrite(output, essays, keywords["grades"])
    if output.suffix.lower() not in TABLE_ENDINGS + JSON_LINES_ENDINGS:
        raise UserError("check.bad_ending", output=output, ending=output.suffix)
    check_writable(output)
    with console.showing() as progress:
        errors = check(essays, language=wording, progress=progress, **keywords)
    _write(errors, output, say)
    if to_terminal:
        return
    rules, doubts = dict(Counter(errors["rule"]).most_common()), int((errors["certainty"] == "doubt").sum())
    summary = {**errors.attrs, "errors": len(errors), "rules": rules, "output": output, "doubts": doubts}
    headings = say("check.summary_topic"), say("check.summary_errors")
    lines = [columns(headings, Counter(errors["topic"]).most_common())] if rules else []
    lines.append(say("check.wrote", errors=len(errors), output=output, **errors.attrs))
    if doubts:
        column = say("check.column_certainty") if output.suffix.lower() == ".xlsx" else "certainty"
        lines.append(say("check.doubts", count=doubts, column=column))
    console.result(summary, "\n".join(lines))


def _write(errors: "pd.DataFrame", path: Path, say: Phrases) -> None:
    if path.suffix.lower() in TABLE_ENDINGS:
        table = errors.assign(suggestions=errors["suggestions"].map("; ".join))
        if path.suffix.lower() == ".xlsx":
            table["certainty"] = [say(f"check.{certainty}") for certainty in table["certainty"]]
            table = table.rename(columns=lambda name: say(f"check.column_{name}"))
        write_table(table, path)
    elif str(path) == "-":
        write_jsonl(errors, sys.stdout.buffer)
    else:
        with write_atomically(path) as temporary, temporary.open("wb") as file:
            write_jsonl(errors, file)
