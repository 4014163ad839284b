from pathlib import Path
from typing import Any

import click

from betyg.cli import options
from betyg.cli.console import Console
from betyg.wording.messages import Message

SHOWN = 10


@click.command("score")
@click.argument("model_file", metavar="[MODEL]", type=options.PATH, default="run")
@click.argument("essays", type=options.PATH, required=False)
@click.option("-o", "--output", type=options.PATH, default="scores.csv", help="The table to write.")
@click.option("--evidence", is_flag=True, help="Add a column with each flag's evidence.")
@click.option(
    "--budget",
    metavar="10%|N",
    help="Add the column `read`, which marks so many of the most doubtful essays.",
)
@click.option(
    "--belongs", metavar="ID", multiple=True, help="Measure this essay's stray passages too. Repeatable."
)
@options.model_prompt
@options.task
@options.wording
@options.encoded_input
@options.scheduler
@options.console
def command(
    model_file: Path,
    essays: Path | None,
    output: Path,
    evidence: bool,
    budget: str | None,
    belongs: tuple[str, ...],
    prompt: str | None,
    task: Path | None,
    wording: str | None,
    scheduler: str | None,
    keywords: Any,
    console: Console,
) -> None:
    """Suggest a grade for each essay, and flag those that need a look.

    MODEL is a model.betyg or its run's folder, by default `run`. ESSAYS may also be a feature table; without
    it, the demo essays are scored.
    """
    from betyg.api.score import scored_essays
    from betyg.cli.cluster import workers
    from betyg.data.demo import DEMO_ESSAYS
    from betyg.files.output import write_table
    from betyg.model.flags.evidence import described, in_a_line
    from betyg.review.scores_table import budget_share, scores_table
    from betyg.store.model_file import load_model, model_path
    from betyg.wording import Phrases

    options.check_table_output(
        output, model_path(model_file), essays or DEMO_ESSAYS, keywords["grades"], task
    )
    model, say = load_model(model_file), Phrases(wording or "en")
    if budget is not None:
        budget_share(budget, 1)
    if essays is None:
        console.warn(Message("scoring.demo"))
    with workers(keywords, scheduler) as keywords, console.showing() as progress:
        model, reviews, _ = scored_essays(
            model, essays or DEMO_ESSAYS, prompt, task, progress, keywords, belongs
        )
    table = scores_table(model, reviews, say if evidence else None, budget)
    write_table(table, output)
    if str(output) == "-":
        return
    graded = int(table["grade"].notna().sum())
    # A warning has told of the training essays already.
    flagged = [review for review in reviews if any(flag.name != "training_essay" for flag in review.flags)]
    flagged.sort(key=lambda review: review.suggestion is not None)
    lines = [say("scoring.wrote", graded=graded, count=len(reviews), output=output, flagged=len(flagged))]
    if budget is not None:
        lines[0] += f" {say('scoring.marked', count=int(table['read'].sum()))}"
    for review in flagged[:SHOWN]:
        shown = [flag for flag in review.flags if flag.name != "training_essay"]
        lines.append(f"  {review.id}: {in_a_line(shown, say)}")
    if len(flagged) > SHOWN and not evidence:
        lines.append(f"  {say('scoring.more_with_evidence')}")
    listed = reviews if console.as_json else ()
    flags = [{"id": review.id, **described(flag, say)} for review in listed for flag in review.flags]
    console.result({"n": len(reviews), "graded": graded, "output": output, "flags": flags}, "\n".join(lines))
