"""Trains the detector, once the pack's rules, judges, word forms and blank-filling network are in place."""

import warnings
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit
from sklearn.exceptions import ConvergenceWarning

from featurizer.checker.checking import rule_sources
from featurizer.checker.detector import Detector, EditWeights, Evidence, evidence_of
from featurizer.checker.edits.trying import MEASURES, SLOTS, SORTS, Trials
from featurizer.checker.proofreading import Proofreading
from featurizer.checker.training.fitting import (
    FOLDS,
    Examples,
    best_threshold,
    fit_network,
    linear_model,
    mean_network,
    pattern_models,
)
from featurizer.checker.training.sentences import Labelled, annotated, check_labels
from featurizer.pack import Pack

CORRECT_SENTENCES = 3_000
ESSAY_SENTENCES = 50
"""The rules read so many sentences at a time, as they bound their work on any one text."""
SLOT_PENALTY, MEASURE_PENALTY = 2.0, 0.5
UNEXPLAINED_ODDS = 0.03
"""That a token is wrong in a way that none of its edits mends."""


class LabelledEvidence(NamedTuple):
    parts: list[Evidence]
    examples: Examples
    is_learners: np.ndarray


def train_detector(pack: Pack, labelled: Sequence[Labelled], correct: Sequence[Sequence[str]]) -> None:
    """Write the detector into the pack. `correct` are fluent writers' sentences that no model has seen."""
    check_labels(labelled)
    fit_detector(labelled_evidence(pack, labelled, correct)).save(pack)


def labelled_evidence(
    pack: Pack, labelled: Sequence[Labelled], correct: Sequence[Sequence[str]]
) -> LabelledEvidence:
    """The sentences as the detector will read them, after the rules."""
    fluent = Random(0).sample(list(correct), min(len(correct), CORRECT_SENTENCES))
    sentences = [*labelled, *([(form, False) for form in forms] for forms in fluent)]
    labels = (is_wrong for sentence in sentences for _, is_wrong in sentence)
    parts, wrong = list[Evidence](), list[bool]()
    for document in annotated([[form for form, _ in tokens] for tokens in sentences], pack, ESSAY_SENTENCES):
        by_start = {token.start: next(labels) for tokens, _ in document.sentences for token in tokens}
        essay = Proofreading(document, pack)
        for source in rule_sources(pack):
            essay.add(source.find(essay))
        for part in evidence_of(essay):
            parts.append(part)
            wrong += [bool(token.form) and by_start[token.start] for token in part.tokens]
    chunks = [part.clues for part in parts]
    lengths = np.concatenate([chunk.sentence_lengths for chunk in chunks])
    sentence = np.repeat(np.arange(len(lengths)), lengths + 1)
    examples = Examples(
        chunks,
        slots=np.concatenate([chunk.slots().T.astype(np.int32) for chunk in chunks]),
        wrong=np.array(wrong),
        markable=np.concatenate([chunk.markable for chunk in chunks]),
        rule_marks=np.concatenate([chunk.rule_marks for chunk in chunks]),
        fold=sentence % FOLDS,
    )
    return LabelledEvidence(parts, examples, sentence < len(labelled))


def fit_detector(evidence: LabelledEvidence) -> Detector:
    """The network learns from verdicts on sentences that the pattern model hadn't seen, as in use."""
    parts, examples, is_learners = evidence
    is_open = np.concatenate([part.is_open for part in parts])
    edit_weights = fit_edit_weights(parts, examples.wrong)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)  # Stopping early is part of the regularisation.
        odds, scores, networks = np.empty((len(is_open), 1)), np.empty(len(is_open)), []
        for fold in range(FOLDS):
            patterns = pattern_models(linear_model(examples, examples.fold != fold))
            odds[examples.fold == fold] = patterns.odds(examples.slots[examples.fold == fold].T)
        patterns = pattern_models(linear_model(examples, examples.markable))
        own_odds = np.split(odds, np.cumsum([len(part.tokens) for part in parts])[:-1])
        measures = np.concatenate(
            [
                part.measures(own, edit_weights.log_odds(part.trials))
                for part, own in zip(parts, own_odds, strict=True)
            ]
        )
        for fold in range(FOLDS):
            rows = is_open & (examples.fold != fold)
            networks.append(fit_network(measures[rows], examples.wrong[rows], fold))
            scores[examples.fold == fold] = networks[-1].score(measures[examples.fold == fold])
    threshold, rate = (
        best_threshold(scores, examples, is_learners),
        expit(scores[is_open & is_learners]).mean(),
    )
    return Detector(patterns, edit_weights, mean_network(networks), threshold, float(rate))


def fit_edit_weights(parts: Sequence[Evidence], wrong: np.ndarray) -> EditWeights:
    """By maximum likelihood, from labels that tell only which tokens are wrong and not how.

    A token's odds of being wrong are the sum of its edits' odds, so each edit learns from the errors that it
    explains best.
    """
    firsts = np.cumsum([0, *(len(part.tokens) for part in parts)])
    places = np.concatenate([part.trials.places + first for part, first in zip(parts, firsts, strict=False)])
    sorts, measures, slots = (
        np.concatenate([getattr(part.trials, name) for part in parts])
        for name in ("sorts", "measures", "slots")
    )
    tokens, places = np.unique(places, return_inverse=True)
    trials, is_wrong = Trials(places, sorts, [], measures, slots, np.empty(0)), wrong[tokens]
    penalties = np.repeat([MEASURE_PENALTY, SLOT_PENALTY], [len(SORTS) * MEASURES, SLOTS])

    def unpacked(weights: np.ndarray) -> EditWeights:
        return EditWeights(weights[:-SLOTS].reshape(len(SORTS), MEASURES), weights[-SLOTS:])

    def loss_and_gradient(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = np.exp(np.minimum(unpacked(weights).log_odds(trials), 30))
        total = np.bincount(places, odds, len(tokens)) + UNEXPLAINED_ODDS
        loss = np.log1p(total).sum() - np.log(total[is_wrong]).sum() + penalties @ weights**2 / 2
        by_edit = odds * (1 / (1 + total) - is_wrong / total)[places]
        by_measure = [by_edit[sorts == sort] @ measures[sorts == sort] for sort in SORTS]
        by_slot = np.bincount(slots.ravel(), np.repeat(by_edit, slots.shape[1]), SLOTS)
        return loss, np.concatenate([*by_measure, by_slot]) + penalties * weights

    start = np.zeros(len(penalties))
    start[: len(SORTS) * MEASURES : MEASURES] = -3
    best = minimize(loss_and_gradient, start, jac=True, method="L-BFGS-B", options={"maxiter": 150})
    return unpacked(best.x.astype(np.float32))
