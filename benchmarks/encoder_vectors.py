"""What the default encoder's vectors are good for: the ready model, grades and reworded copies."""

import tomllib
from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.stats import spearmanr

from benchmarks.cross_validation import fold_mean, sampled, tables_of, ten_folds, traits_out_of_fold
from benchmarks.data import DATA, OUT, ellipse
from benchmarks.harness import ROOT, Rows, Trial, benchmark
from betyg.data.demo import DEMO_ESSAYS
from betyg.model.flags.rewordings import reworded_copies
from featurizer.encoder import load_encoder
from featurizer.extractor import ENCODER_VECTOR
from featurizer.representations.encoder.ready import LANGUAGE, OVERALL
from featurizer.runtime.encoding import Encoder
from training import ready_model
from training.vectors import stored_vectors, tokenised

VECTORS = OUT / "encoder-vectors"
LANGUAGES = {"cs": "Czech", "de": "German", "it": "Italian", "pt": "Portuguese"}
CLASS_SIZE = 30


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


@benchmark
def grades(trial: Trial) -> Rows:
    """The default scorer on ELLIPSE, in ten folds, without and with the vectors."""
    essays = sampled(ellipse(), trial.quick)
    table, measures = tables_of(essays, "en", trial.jobs)
    with_vectors = table.assign(**{ENCODER_VECTOR: vectors_of(essays, "en", trial.jobs)})
    with_vectors.attrs["kinds"] = table.attrs["kinds"] | {ENCODER_VECTOR: "vectors"}
    folds = ten_folds(essays, "score")
    without, with_it = (
        fold_mean(traits_out_of_fold(own, essays[["score"]], folds, trial.jobs, measures)["score"])
        for own in (table, with_vectors)
    )
    trial.expect("The encoder's gain in QWK", with_it - without, least=0.02)
    return [{"essays": "ELLIPSE", "QWK without": without, "QWK with": with_it}]


@benchmark
def copies(trial: Trial) -> Rows:
    """The essays that get `reworded_copy`, each in its class."""
    encoder = cached_encoder(trial.jobs)

    def flagged(texts: Sequence[str], lang: str) -> list[int]:
        vectors = (essay.sentence_vectors for essay in encoder.encode(tokenised(texts, lang)))
        return list(reworded_copies(dict(enumerate(vectors)), texts))

    demo, rows = pd.read_csv(DEMO_ESSAYS, index_col="id"), []
    for kind, texts in tomllib.loads((ROOT / "tests/support/reworded.toml").read_text("utf-8")).items():
        classes = [[text, *demo["text"][demo["topic"] == demo["topic"][id]]] for id, text in texts.items()]
        caught = sum(0 in flagged(own, "sv") for own in classes)
        name = f"copies, {kind.replace('_', ' ')} (model-written)"
        rows.append({"essays": name, "number": len(texts), "flagged": caught})
    trial.expect("The close copies flagged", rows[0]["flagged"], least=5)
    for name, lang, prompts in (
        ("demo essays (model-written)", "sv", demo.groupby("topic")["text"]),
        ("ELLIPSE", "en", ellipse().groupby("prompt")["text"]),
    ):
        classes = [
            list(texts[at : at + CLASS_SIZE])
            for _, texts in prompts
            for at in range(0, len(texts), CLASS_SIZE)
        ][: 1 if trial.quick else None]
        count, alarms = sum(map(len, classes)), sum(len(flagged(own, lang)) for own in classes)
        trial.expect(f"The share of {name} flagged", alarms / count, most=0.02)
        rows.append({"essays": f"genuine: {name}", "number": count, "flagged": alarms})
    return rows
