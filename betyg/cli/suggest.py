from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from betyg.cli import options
from betyg.cli.console import Console, speak
from betyg.wording import Phrases
from betyg.wording.errors import UserError

if TYPE_CHECKING:
    import pandas as pd

SHOWN_NEXT = 5
SHOWN_FLAGGED = 10
KIND = "suggestions"
SPREADSHEETS = (".xlsx", ".ods")


@click.command()
@click.argument("essays", type=options.PATH)
@click.option("-o", "--output", type=options.PATH, default="suggestions.csv", help="The table to write.")
@click.option("--model", type=options.PATH, help="A model.betyg or its run's folder, to start from.")
@click.option("--prompt", metavar="NAME", help="Which of the model's prompts to use, if it has several.")
@click.option("--evidence", is_flag=True, help="Add columns with each essay's reasons and warnings in words.")
@options.task
@click.option("--source", type=options.PATH, multiple=True, help="A text that they wrote from. Repeatable.")
@click.option("--examples", type=options.PATH, help="A table of graded example texts, to set the level.")
@click.option(
    "--criterion", metavar="COL", multiple=True, help="A column of grades on one criterion. Repeatable."
)
@click.option(
    "--without-spelling", metavar="ID", multiple=True, help="Don't judge this essay's spelling. Repeatable."
)
@click.option(
    "--belongs", metavar="ID", multiple=True, help="Measure this essay's stray passages too. Repeatable."
)
@click.option(
    "--looked-at", metavar="ID", multiple=True, help="This essay's second look is done. Repeatable."
)
@options.wording
@options.class_input
@options.console
def command(
    essays: Path,
    output: Path,
    evidence: bool,
    wording: str | None,
    keywords: dict[str, Any],
    console: Console,
    **choices: Any,
) -> None:
    """Order one class, and suggest grades once you have set about five. Needs no model.

    ESSAYS is a folder, zip or table. Your grades come from its grade column or from --grades, which may be
    the last output with its column `given` filled in. The scale is F to A unless they say otherwise.
    """
    from betyg.api.suggest import suggest
    from betyg.files.output import table_bytes, write_table
    from betyg.files.written import write_output
    from betyg.review.suggesting.tables import EVIDENCE_COLUMNS, in_words

    options.speak_to_teacher(wording, keywords["lang"])
    to_standard_output = options.is_standard_output(output, console)
    inputs = [choices[name] for name in ("task", "model", "examples")] + [
        *choices["source"],
        keywords["class_list"],
    ]
    options.check_table_output(
        output, essays, *inputs, None if _holds_suggestions(output) else keywords["grades"]
    )
    with console.showing() as progress:
        table = suggest(essays, evidence=True, language=wording, progress=progress, **choices, **keywords)
        summary = table.attrs["summary"]
        say = speak(summary["language"])
        written = table if evidence else table.drop(columns=list(EVIDENCE_COLUMNS))
        if to_standard_output:
            write_table(written, output)
            return
        if output.suffix.lower() in SPREADSHEETS:
            written = in_words(written, say)
        write_output(output, table_bytes(written, output), KIND)
    given = str(written.columns[table.columns.get_loc("given")])
    result = {**summary, "output": output, "essays": _records(table)}
    console.result(result, _text(table, summary, output, given, evidence))


def _holds_suggestions(path: Path) -> bool:
    from betyg.data.suggestion_columns import is_suggestions_table
    from betyg.files.tables.reading import read_table
    from betyg.files.written import was_written

    with suppress(UserError):
        return path.is_file() and (was_written(path, KIND) or is_suggestions_table(read_table(path)))
    return False


def _records(table: "pd.DataFrame") -> list[Any]:
    return table.astype(object).where(table.notna(), None).to_dict("records")


def _text(table: "pd.DataFrame", summary: dict[str, Any], output: Path, given: str, evidence: bool) -> str:
    say = Phrases(summary["language"])
    counts = {"essays": summary["n"], "given": summary["given"], "suggested": summary["suggested"]}
    lines = [say("suggest_command.wrote", output=output, **counts)]
    if summary["given"] or summary["suggested"]:
        labels = summary["scale"]
        shown = labels if len(labels) <= 12 else [*labels[:2], "…", labels[-1]]
        lines.append(say("suggest_command.scale", scale=" < ".join(shown)))
    lines += ["", *summary["status"]]

    flagged = _records(table[table["flags"] != ""])
    flagged.sort(key=lambda essay: "second_look" not in essay["flags"])
    if flagged:
        lines += ["", say("suggest_command.flagged")]
        lines += [f"  {essay['id']}: {essay['evidence']}" for essay in flagged[:SHOWN_FLAGGED]]
        if len(flagged) > SHOWN_FLAGGED:
            lines.append("  " + say("suggest_command.more", count=len(flagged) - SHOWN_FLAGGED))

    left = _records(table[table["next"].notna()].sort_values("next").head(SHOWN_NEXT))
    if left and summary["state"] != "too_few_essays":
        lines += ["", say("suggest_command.next")]
        doubts = {id: f": {why}" for id, why in summary["doubts"].items()}
        lines += [f"  {essay['next']}. {essay['id']}{doubts.get(essay['id'], '')}" for essay in left]
        lines.append(say("suggest_command.how", output=output, column=given))
    if not evidence:
        lines.append(say("suggest_command.evidence"))
    return "\n".join(lines)
