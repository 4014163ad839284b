"""The graded essays' vectors from the default encoder, and the ready model that reads them."""

import numpy as np
import pandas as pd
from scipy.stats import spearmanr

from benchmarks.data import DATA, OUT
from benchmarks.harness import Rows, Trial, benchmark
from featurizer.encoder import load_encoder
from featurizer.representations.encoder.ready import LANGUAGE, OVERALL
from featurizer.runtime.encoding import Encoder
from training import ready_model
from training.vectors import stored_vectors

VECTORS = OUT / "encoder-vectors"
LANGUAGES = {"cs": "Czech", "de": "German", "it": "Italian", "pt": "Portuguese"}


def cached_encoder(jobs: int = 1) -> Encoder:
    return load_encoder(announce=print, cache=OUT / "encoder", jobs=jobs)


def vectors_of(essays: pd.DataFrame, lang: str, jobs: int = 1) -> pd.Series:
    """Each is kept under its text's key as soon as it is made, so a run can be resumed."""
    return pd.Series(list(stored_vectors(essays["text"], lang, VECTORS, jobs)), essays.index, object)


@benchmark
def languages(trial: Trial) -> Rows:
    """The ready model's agreement with the grades in each language, when trained on the other three."""
    essays, rows = ready_model.graded_essays(DATA, VECTORS, trial.jobs), []
    scores = pd.DataFrame({head: ready_model.left_out_scores(essays, head) for head in (OVERALL, LANGUAGE)})
    for code, own in essays.groupby("written_in"):
        pair = np.column_stack([scores[LANGUAGE][own.index], own[OVERALL]])
        partial = np.corrcoef(ready_model.unexplained(pair, own[["log_words"]]).T)[0, 1]
        trial.expect(f"The partial correlation in {LANGUAGES[code]}", partial, least=0.25)
        rows.append(
            {
                "left out": LANGUAGES[code],
                "essays": len(own),
                "length, Spearman": spearmanr(own["log_words"], own[OVERALL])[0],
                "`overall`, Spearman": spearmanr(scores[OVERALL][own.index], own[OVERALL])[0],
                "`language` at equal length, partial r": partial,
            }
        )
    return rows


@benchmark
def criteria(trial: Trial) -> Rows:
    """What a criterion's own head gains over the overall one, in Spearman's correlation with it."""
    essays, rows = ready_model.graded_essays(DATA, VECTORS, trial.jobs), []
    for criterion in ready_model.CRITERIA:
        gains = ready_model.criterion_gains(essays, criterion)
        kept = "yes" if ready_model.earns_a_head(gains) else "no"
        rows.append({"head": criterion, **gains.rename(LANGUAGES), "mean": gains.mean(), "kept": kept})
    return rows
