"""`betyg tag`: essays as CoNLL-U."""

import sys
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import click

from betyg.cli import options
from betyg.cli.console import Console


@click.command()
@click.argument("essays", type=options.PATH)
@click.option(
    "-o", "--output", type=options.PATH, required=True, help="The CoNLL-U file (- is standard output)."
)
@options.essay_input
@options.console
def command(essays: Path, output: Path, keywords: Any, console: Console) -> None:
    """Write each essay's sentences, tokens, lemmas and tags as CoNLL-U."""
    from betyg.api.tag import tagged_essays
    from betyg.files.output import refuse_overwrite, write_atomically
    from betyg.wording.messages import Message
    from featurizer.annotation.conll import write_conllu

    to_terminal = options.is_standard_output(output, console)
    refuse_overwrite(output, essays, keywords["grades"])
    counts = {"essays": 0, "sentences": 0, "tokens": 0}
    with console.showing() as progress, ExitStack() as stack:
        tagged, file = tagged_essays(essays, progress, **keywords), sys.stdout.buffer
        if not to_terminal:
            file = stack.enter_context(stack.enter_context(write_atomically(output)).open("wb"))
        for id, document in tagged:
            file.write(write_conllu(id, document).encode(errors="replace"))
            counts["essays"] += 1
            counts["sentences"] += len(document.sentences)
            counts["tokens"] += sum(len(sentence.tokens) for sentence in document.sentences)
    if not to_terminal:
        said = Message("annotating.wrote_tags", count=counts["essays"], output=output, **counts)
        console.result({**counts, "output": output}, said)
