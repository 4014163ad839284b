"""The graded essays' vectors from an encoder. Each is kept as soon as it is made, so a run can be resumed.

python -m benchmarks.encoder_vectors [ellipse] [asap-1]... [--jobs N]
"""

import time

import click
import pandas as pd

from benchmarks import data
from featurizer.annotation.document import Document
from featurizer.annotation.tokenizer import Tokenizer
from featurizer.encoder import load_encoder
from featurizer.extractor import ENCODER_VECTOR
from featurizer.pack import load_pack

ASAP_SETS = tuple(f"asap-{prompt}" for prompt in range(1, 9))


def essays_of(name):
    """`ellipse`, or one of `ASAP_SETS`."""
    return data.ellipse() if name == "ellipse" else data.asap().query(f"prompt == {name[-1]}")


def tokenised(texts, lang):
    """The encoder reads no tags."""
    tokenizer = Tokenizer(load_pack(lang))
    return (Document(text, tuple(tokenizer.split(text))) for text in texts)


def cached_encoder(jobs=1):
    return load_encoder(announce=print, cache=data.OUT / "encoder", jobs=jobs)


def vectors_of(essays, lang, encoder):
    return pd.Series(encoder.vectors(tokenised(essays["text"], lang)), essays.index, object)


def with_vectors(table, vectors):
    joined = table.assign(**{ENCODER_VECTOR: vectors})
    joined.attrs["kinds"] = table.attrs["kinds"] | {ENCODER_VECTOR: "vectors"}
    return joined


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice(["ellipse", *ASAP_SETS]))
@click.option("--jobs", default=1)
def main(names, jobs):
    encoder = cached_encoder(jobs)
    for name in names or ["ellipse", *ASAP_SETS]:
        started, essays = time.process_time(), essays_of(name)
        vectors_of(essays, "en", encoder)
        print(f"{name}: {len(essays):,} essays, {time.process_time() - started:.0f} CPU seconds", flush=True)


if __name__ == "__main__":
    main()
