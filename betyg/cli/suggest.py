from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from betyg.cli import options
from betyg.cli.console import Console
from betyg.wording import Phrases

if TYPE_CHECKING:
    import pandas as pd

SHOWN_NEXT = 5
SHOWN_FLAGGED = 10


@click.command()
@click.argument("essays", type=options.PATH)
@click.option("-o", "--output", type=options.PATH, default="suggestions.csv", help="The table to write.")
@click.option("--model", type=options.PATH, help="A model.betyg or its run's folder, to start from.")
@click.option("--prompt", metavar="NAME", help="Which of the model's prompts to use, if it has several.")
@click.option("--evidence", is_flag=True, help="Add columns with each essay's reasons and warnings in words.")
@options.task
@options.wording
@options.encoded_input
@options.console
def command(
    essays: Path,
    output: Path,
    model: Path | None,
    prompt: str | None,
    evidence: bool,
    task: Path | None,
    wording: str | None,
    keywords: dict[str, Any],
    console: Console,
) -> None:
    """Order one class, and suggest grades once you have set about five. Needs no model.

    ESSAYS is a folder, zip or table. Your grades come from its grade column or from --grades, which may be
    the last output with its column `given` filled in. The scale is F to A unless they say otherwise.
    """
    from betyg.api.suggest import suggest
    from betyg.files.output import write_table
    from betyg.files.suggestions import earlier_suggestions, keep_grades
    from betyg.review.suggesting.tables import COLUMNS

    to_standard_output = options.is_standard_output(output, console)
    earlier = earlier_suggestions(output)
    options.check_table_output(output, essays, task, model, keywords["grades"] if earlier is None else None)
    with console.showing() as progress:
        table = suggest(
            essays, task=task, model=model, prompt=prompt, evidence=True, language=wording, progress=progress,
            **keywords,
        )  # fmt: skip
        written = table if evidence else table[list(COLUMNS)]
        if earlier is not None:
            keep_grades(output, earlier, written)
    write_table(written, output)
    if not to_standard_output:
        summary = table.attrs["summary"]
        result = {**summary, "output": output, "essays": _records(table)}
        console.result(result, _text(table, summary, output, evidence))


def _records(table: "pd.DataFrame") -> list[Any]:
    return table.astype(object).where(table.notna(), None).to_dict("records")


def _text(table: "pd.DataFrame", summary: dict[str, Any], output: Path, evidence: bool) -> str:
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
        lines += [f"  {essay['next']}. {essay['id']}" for essay in left]
        lines.append(say("suggest_command.how", output=output))
    if not evidence:
        lines.append(say("suggest_command.evidence"))
    return "\n".join(lines)
