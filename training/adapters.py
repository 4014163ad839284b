"""`python -m training.adapters sv en` trains the adapters in resources/encoder. Needs torch.

Each language starts from the one before it.
"""

from pathlib import Path

import click

from featurizer.encoder import load_encoder
from featurizer.representations.encoder.adapter import adapter_path
from training.corpora import CORRECT_TEXTS, material
from training.learning import Teacher

STEPS = {"sv": 2_400, "en": 1_200}


@click.command(help=__doc__)
@click.argument("languages", nargs=-1, required=True, type=click.Choice(list(CORRECT_TEXTS)))
@click.option("--data", required=True, type=click.Path(exists=True, path_type=Path), help="The public data.")
@click.option("--steps", type=click.IntRange(1), help="For each language, if not as many as are shipped.")
@click.option("--bfloat16", is_flag=True, help="Much quicker on a processor that has it, and slow on others.")
def main(languages: tuple[str, ...], data: Path, steps: int | None, bfloat16: bool) -> None:
    files, earlier = load_encoder(announce=print).files, None
    for language in languages:
        teacher = Teacher(material(data, language), files.folder, bfloat16)
        if earlier:
            teacher.start_from(earlier)
        earlier = teacher
        teacher.teach(steps or STEPS[language])
        teacher.adapter(files.fingerprint).save(adapter_path(language))


if __name__ == "__main__":
    main()
