from pathlib import Path
from typing import Any

import click

from betyg.cli import options
from betyg.cli.console import Console


@click.command("explain")
@click.argument("model_file", metavar="MODEL", type=options.PATH)
@click.argument("essays", type=options.PATH)
@click.option("--id", "ids", metavar="ID", multiple=True, help="Explain only this essay. Repeatable.")
@click.option(
    "--top", type=click.IntRange(0), default=3, help="Features shown in each family, and passages each way."
)
@click.option(
    "--belongs", metavar="ID", multiple=True, help="Measure this essay's stray passages too. Repeatable."
)
@options.model_prompt
@options.task
@options.wording
@options.encoded_input
@options.console
def command(
    model_file: Path,
    essays: Path,
    ids: tuple[str, ...],
    top: int,
    belongs: tuple[str, ...],
    prompt: str | None,
    task: Path | None,
    wording: str | None,
    keywords: Any,
    console: Console,
) -> None:
    """Show what raised and lowered each essay's value, in the model's language."""
    from dataclasses import asdict

    from betyg.api.explain import explain
    from betyg.review.explanation_text import explanation_text
    from betyg.store.model_file import load_model
    from betyg.wording import Phrases

    model = load_model(model_file)
    say = Phrases(wording or model.provenance.get("language", "en"))
    with console.showing() as progress:
        explained = explain(
            model,
            essays,
            id=ids,
            prompt=prompt,
            task=task,
            belongs=belongs,
            language=say.language,
            progress=progress,
            **keywords,
        )
    console.result(
        {"essays": [asdict(explanation) for explanation in explained]},
        "\n\n\n".join(explanation_text(explanation, say, top) for explanation in explained),
    )
