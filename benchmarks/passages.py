"""What dividing essays into passages does to accuracy, and how well borrowed passages are found."""

import random

import numpy as np
import pandas as pd

from benchmarks.data import asap, ellipse
from benchmarks.harness import Rows, Trial, benchmark
from featurizer.extractor import FeatureExtractor
from featurizer.features import FEATURES, feature_names
from featurizer.pack import load_pack
from featurizer.passages.borrowing import borrowed_passages, shared_passages
from featurizer.passages.chatbot import chatbot_traces
from featurizer.passages.dividing import divide
from featurizer.passages.quotations import quoted_share
from featurizer.representations.ngrams import NGRAMS

ESSAYS, FOLDS = 600, 5
NOISE = 0.003
"""The mean QWK of one version moves by this much with the seed."""
CLASS_SIZE, BORROWED_WORDS = 30, 30


def _samples(trial: Trial, size: int) -> dict[str, pd.DataFrame]:
    sets = {f"ASAP {prompt}": essays for prompt, essays in asap().groupby("prompt")} | {"ELLIPSE": ellipse()}
    chosen = ["ASAP 4", "ASAP 5"] if trial.quick else sets
    return {name: sets[name].sample(size, random_state=trial.seed) for name in chosen}


def _qwk(classifier: str, table: pd.DataFrame, grades: np.ndarray, seed: int) -> float:
    from sklearn.metrics import cohen_kappa_score
    from sklearn.model_selection import KFold, cross_val_predict

    from classifiers.estimators import ESTIMATORS

    folds = KFold(FOLDS, shuffle=True, random_state=seed)
    given = np.asarray(cross_val_predict(ESTIMATORS[classifier](), table, grades, cv=folds), int)
    levels = np.arange(grades.min(), grades.max() + 1)
    return float(cohen_kappa_score(grades, given, labels=levels, weights="quadratic"))


@benchmark
def accuracy(trial: Trial) -> Rows:
    """QWK on the whole text and on the pupil's own prose, without the features that count errors."""
    rows = []
    for name, essays in _samples(trial, ESSAYS).items():
        documents = list(FeatureExtractor("en", jobs=trial.jobs).documents(essays["text"]))
        grades = (essays["score"] * (2 if name == "ELLIPSE" else 1)).to_numpy(int)
        quoted = np.mean([quoted_share(document.text, document.passages) for document in documents])
        row: dict[str, object] = {"essays": name, "quoted, %": f"{100 * quoted:.1f}"}
        for version, text in ((1, "whole text"), (2, "own prose")):
            names = [
                name for name in feature_names("full", version) if FEATURES[name].family != "correctness"
            ]
            table = FeatureExtractor("en", names, NGRAMS, jobs=trial.jobs, feature_version=version).transform(
                documents
            )
            thesis = table[[name for name in names if FEATURES[name].set == "thesis"]]
            row[f"`stack`, {text}"] = _qwk("stack", table, grades, trial.seed)
            row[f"`ridge` on the thesis's, {text}"] = _qwk("ridge", thesis, grades, trial.seed)
        rows.append(row)
    means = pd.DataFrame(rows).select_dtypes("number").mean().to_dict()
    trial.expect(
        "What own prose adds to stack",
        means["`stack`, own prose"] - means["`stack`, whole text"],
        least=-NOISE,
    )
    order = ["essays", "quoted, %", *sorted(means, key=lambda heading: "ridge" in heading)]
    return [{heading: row.get(heading) for heading in order} for row in [*rows, {"essays": "mean", **means}]]


def _with_borrowing(text: str, source: str, changed: float, rng: random.Random) -> str:
    """A stretch of the source at the essay's end, with a share of its words replaced by the essay's own."""
    own, theirs = text.split(), source.replace('"', "").split()
    start = rng.randrange(len(theirs) - BORROWED_WORDS)
    stretch = theirs[start : start + BORROWED_WORDS]
    for at in rng.sample(range(BORROWED_WORDS), round(changed * BORROWED_WORDS)):
        stretch[at] = rng.choice(own)
    return f"{text} {' '.join(stretch)}"


@benchmark
def borrowing(trial: Trial) -> Rows:
    """Stretches of 30 words from a classmate's essay, in classes of 30 on one ELLIPSE prompt each."""
    pack, rng, rows = load_pack("en"), random.Random(trial.seed), []
    prompts = [essays["text"] for _, essays in ellipse().groupby("prompt") if len(essays) >= CLASS_SIZE]
    classes = [
        list(texts[texts.str.split().str.len() > 2 * BORROWED_WORDS].sample(frac=1, random_state=trial.seed))[
            :CLASS_SIZE
        ]
        for texts in prompts[: 2 if trial.quick else 10]
    ]
    for changed in (None, 0, 0.1, 0.2, 0.3):
        by_source, by_classmate = [], []
        for texts in classes:
            half = len(texts) // 2
            takers, givers = texts[:half], texts[half : 2 * half]
            if changed is not None:
                takers = [_with_borrowing(*pair, changed, rng) for pair in zip(takers, givers, strict=True)]
            essays = [divide(text, pack) for text in (*takers, *givers)]
            for number, shared in enumerate(shared_passages(essays)[:half]):
                by_classmate.append(any(changed is None or found.source == half + number for found in shared))
                by_source.append(bool(borrowed_passages(essays[number], [givers[number]])))
        rows.append({
            "stretch": "none" if changed is None else f"{changed:.0%} of its words changed",
            "essays": len(by_source),
            "shown beside the source, %": round(100 * np.mean(by_source)),
            "shown beside a classmate, %": round(100 * np.mean(by_classmate)),
        })  # fmt: skip
    trial.expect("Verbatim stretches found", rows[1]["shown beside a classmate, %"], least=95)
    return rows


@benchmark
def traces(trial: Trial) -> Rows:
    """Essays from before there were chatbots, in which a trace is a false alarm."""
    pack, rows = load_pack("en"), []
    for name, essays in (("ASAP", asap()), ("ELLIPSE", ellipse())):
        texts = essays["text"].sample(200 if trial.quick else 2500, random_state=trial.seed)
        found = sum(bool(chatbot_traces(text, pack)) for text in texts)
        trial.expect(f"The share of {name} with a trace", found / len(texts), most=0.002)
        rows.append({"essays": name, "tried": len(texts), "with a trace": found})
    return rows
