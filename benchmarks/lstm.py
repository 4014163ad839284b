"""Four LSTMs on two ASAP prompts with the published folds. It needs the extra `neural`, and gensim."""

import lzma
import re

import pandas as pd
from joblib import Parallel, delayed

from benchmarks.cross_validation import sampled
from benchmarks.data import DATA, OUT, asap
from benchmarks.harness import Rows, Trial, benchmark
from classifiers.estimators import LstmScorer
from classifiers.scale import Scale
from classifiers.scorers.lstm.scorer import COLUMN
from classifiers.scorers.lstm.vocabulary import WordVectors
from featurizer.annotation.tokenizer import Tokenizer
from featurizer.pack import load_pack
from featurizer.representations.sequence import lower_words, sequence_keys
from featurizer.representations.vectors import read_vectors

WORD = re.compile(r"\w+(?:['’-]\w+)*")
MODELS = {
    "last state, learned embeddings, softmax": {"pooling": "last", "embeddings": "learned"},
    "mean over time, learned, softmax": {"embeddings": "learned"},
    "mean over time, fixed, softmax": {"embeddings": "fixed"},
    "mean over time, learned, regression": {"embeddings": "learned", "head": "regression"},
}
"""The fewest that show the regression head, and answer the paper's two questions."""
BEST = "of those four, the best on each fold's held-out training essays"


def vector_file(quick):
    """Skip-gram with subwords, as the published vectors, but from the English pack's few million words."""
    if not (path := OUT / f"lstm-vectors{'-quick' * quick}.bin").exists():
        from gensim.models.fasttext import FastText, save_facebook_model

        corpora = (
            lzma.decompress(corpus.read_bytes()).decode()
            for corpus in sorted((DATA / "en").glob("*/*.txt.xz"))
        )
        lines = [
            WORD.findall(line)
            for text in corpora
            for line in text.lower().splitlines()[: 200 if quick else None]
        ]
        model = FastText(
            lines, vector_size=300, sg=1, min_n=4, max_n=5, bucket=100_000, sample=1e-4, alpha=0.05, epochs=3,
            workers=1, seed=0,
        )  # fmt: skip
        path.parent.mkdir(parents=True, exist_ok=True)
        save_facebook_model(model, str(path))
    return path


def fit(model, essays, fold, settings):
    known, test = essays[essays["fold"] != fold], essays[essays["fold"] == fold]
    scorer = LstmScorer(**MODELS[model], **settings).fit(known[[COLUMN]], known["score"])
    return {
        "model": model,
        "prompt": f"prompt {essays['prompt'].iloc[0]}",
        "fold": fold,
        "held_out": scorer.held_out_qwk_[scorer.epoch_ - 1],
        "qwk": scorer.score(test[[COLUMN]], test["score"]),
    }


@benchmark
def variants(trial: Trial) -> Rows:
    """Mean QWK over the five test folds, after training on the other four. It takes an hour of CPU time."""
    essays, tokenizer = (
        sampled(asap().query("prompt in (3, 4)"), trial.quick, "prompt"),
        Tokenizer(load_pack("en")),
    )
    words = [lower_words(tokenizer.split(text)) for text in essays["text"]]
    read = read_vectors(vector_file(trial.quick), [word for essay in words for word in essay])
    essays[COLUMN] = list(map(sequence_keys, words))
    settings = {
        "vectors": WordVectors("vectors", read.keys, read.matrix),
        "scale": Scale.given("0-3"),
        "seed": trial.seed,
    }
    fits = pd.DataFrame(
        Parallel(trial.jobs)(
            delayed(fit)(model, own, fold, settings | ({"epochs": 1} if trial.quick else {}))
            for model in MODELS
            for _, own in essays.groupby("prompt")
            for fold in range(1 if trial.quick else 5)
        )
    )
    chosen = fits.loc[fits.groupby(["prompt", "fold"])["held_out"].idxmax()].assign(model=BEST)
    return (
        pd.concat([fits, chosen])
        .pivot_table("qwk", "model", "prompt", sort=False)
        .reset_index()
        .to_dict("records")
    )
