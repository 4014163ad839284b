"""Trains the first detector, once the pack's tagger, statistics and rules are in place."""

import warnings
from collections.abc import Iterable, Sequence

import numpy as np
from sklearn.exceptions import ConvergenceWarning

from featurizer.checker.clues import ClueChunk
from featurizer.checker.first.counting import first_row
from featurizer.checker.first.detector import FILE, FirstDetector, first_detector
from featurizer.checker.training.fitting import (
    FOLDS,
    Examples,
    best_threshold,
    fit_network,
    linear_model,
    mean_network,
    pattern_models,
)
from featurizer.checker.training.planting import plant_errors
from featurizer.checker.training.sentences import (
    Labelled,
    annotated,
    check_labels,
    labelled_sentences,
    sample,
)
from featurizer.pack import Pack

MOST_CORRECT_SENTENCES = 20_000
PLANTED_SENTENCES = 40_000


def train_first_detector(
    pack: Pack, errors: Iterable[str], correct: Iterable[Sequence[str]], text: Iterable[Sequence[str]] = ()
) -> None:
    """Write the detector into the pack.

    `errors` are lines in MultiGED's format. `correct` are sentences by fluent writers that the pack's
    language models have not seen; they set how often it may raise a false alarm. `text` is any other
    correct sentences, of which a sample gets errors planted in it.
    """
    labelled = list(labelled_sentences(errors))
    check_labels(labelled)
    fluent = [[(form, False) for form in forms] for forms in sample(correct, MOST_CORRECT_SENTENCES)]
    clean = sample(text, PLANTED_SENTENCES) or [
        [form for form, _ in sentence] for sentence in fluent + labelled if not any(i for _, i in sentence)
    ]
    real, planted = examples(labelled + fluent, pack), examples(plant_errors(clean, pack), pack)
    is_labelled = np.arange(len(real.wrong)) < sum(len(sentence) + 1 for sentence in labelled)
    fit(real, is_labelled, planted).save(pack.path / FILE)
    first_detector.cache_clear()


def examples(sentences: Sequence[Labelled], pack: Pack) -> Examples:
    chunks = []
    for document in annotated([[form for form, _ in sentence] for sentence in sentences], pack):
        row = first_row(document, pack)
        chunks += [chunk for _, chunk in row.chunks(row.matches())]
    return Examples(
        chunks,
        slots=np.concatenate([chunk.slots().T.astype(np.int32) for chunk in chunks]),
        wrong=np.array([wrong for sentence in sentences for _, wrong in (*sentence, ("", False))]),
        markable=np.concatenate([chunk.markable for chunk in chunks]),
        rule_marks=np.concatenate([chunk.rule_marks for chunk in chunks]),
        fold=np.repeat(np.arange(len(sentences)) % FOLDS, [len(sentence) + 1 for sentence in sentences]),
    )


def fit(real: Examples, is_labelled: np.ndarray, planted: Examples) -> FirstDetector:
    """The network learns from verdicts on sentences that the linear model hadn't seen, as in use."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)  # Stopping early is part of the regularisation.
        from_planted = linear_model(planted, planted.wrong | (planted.fold < 3))
        odds = np.empty((len(real.wrong), 2))
        for fold in range(FOLDS):
            patterns = pattern_models(linear_model(real, real.fold != fold), from_planted)
            odds[real.fold == fold] = patterns.odds(real.slots[real.fold == fold].T)
        bounds = np.cumsum([len(chunk.rule_marks) for chunk in real.chunks])[:-1]
        measures = np.concatenate(list(map(ClueChunk.measures, real.chunks, np.split(odds, bounds))))
        networks, scores = [], np.empty(len(real.wrong))
        for fold in range(FOLDS):
            rows = real.markable & (real.rule_marks == 0) & (real.fold != fold)
            networks.append(fit_network(measures[rows], real.wrong[rows], fold))
            scores[real.fold == fold] = networks[-1].score(measures[real.fold == fold])
        patterns = pattern_models(linear_model(real, real.markable), from_planted)
    return FirstDetector(patterns, mean_network(networks), best_threshold(scores, real, is_labelled))
