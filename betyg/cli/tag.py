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
    from betyg.api.inputs import input_options
    from betyg.data.analysis import featurizer_for
    from betyg.files.essays import read_essays
    from betyg.files.output import refuse_overwrite, whole
    from betyg.notices import stage, warn
    from betyg.wording.formatting import count, listing
    from featurizer.annotation.conll import write_conllu
    from featurizer.pack import load_pack

    to_terminal = options.is_standard_output(output, console)
    reading, analysis = input_options(keywords)
    refuse_overwrite(output, essays, reading.grades)
    featurizer, read = featurizer_for(analysis), read_essays(essays, reading)
    counts = {"essays": len(read.ids), "sentences": 0, "tokens": 0}
    with console.showing() as progress, ExitStack() as stack:
        warn(*read.warnings)
        file = (
            sys.stdout.buffer
            if to_terminal
            else stack.enter_context(stack.enter_context(whole(output)).open("wb"))
        )
        documents = featurizer.documents(read.inputs(load_pack(featurizer.lang)), stage(progress, "Tagging"))
        for id, document in zip(read.ids, documents, strict=True):
            file.write(write_conllu(id, document).encode(errors="replace"))
            counts["sentences"] += len(document.sentences)
            counts["tokens"] += sum(len(sentence.tokens) for sentence in document.sentences)
    if not to_terminal:
        total = listing([count(counts[f"{noun}s"], noun) for noun in ("essay", "sentence", "token")])
        console.result({**counts, "output": output}, f"Wrote {total} to {output}.")
