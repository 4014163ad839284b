"""Fits the linear models and the network of a detector, and sets its threshold."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier

from featurizer.checker.clues import BY_SPELLING, SLOT_BITS, ClueChunk
from featurizer.checker.models import Network, PatternModels

FOLDS = 5
HIDDEN_UNITS = 24
WEIGHT_LEVELS = 63
MOST_FALSE_ALARMS = 0.002
"""The share of the tokens of correct text that the detector may doubt."""


class Examples(NamedTuple):
    """The arrays have an entry for each token of the chunks."""

    chunks: list[ClueChunk]
    slots: np.ndarray
    wrong: np.ndarray
    markable: np.ndarray
    rule_marks: np.ndarray
    fold: np.ndarray


def linear_model(examples: Examples, rows: np.ndarray) -> LogisticRegression:
    rows = rows & examples.markable & (examples.rule_marks != BY_SPELLING)
    slots = examples.slots[rows]
    starts = np.arange(0, slots.size + 1, slots.shape[1], dtype=np.int32)
    matrix = sparse.csr_array(
        (np.ones(slots.size, np.float32), slots.ravel(), starts), (len(slots), 2**SLOT_BITS)
    )
    return LogisticRegression(C=0.1, max_iter=50).fit(matrix, examples.wrong[rows])


def pattern_models(*models: LogisticRegression) -> PatternModels:
    weights = np.concatenate([model.coef_ for model in models])
    steps = np.abs(weights).max(axis=1) / WEIGHT_LEVELS
    intercepts = np.concatenate([model.intercept_ for model in models])
    return PatternModels(np.rint(weights / steps[:, None]).astype(np.int8), steps, intercepts)


def fit_network(measures: np.ndarray, wrong: np.ndarray, seed: int) -> Network:
    """Trained on standardised measures; the standardising is then folded into its weights."""
    centre, spread = measures.mean(axis=0), measures.std(axis=0) + 0.05
    model = MLPClassifier(
        (HIDDEN_UNITS,), alpha=0.1, batch_size=min(512, len(wrong)), learning_rate_init=0.002,
        max_iter=10, random_state=seed,
    ).fit((measures - centre) / spread, wrong)  # fmt: skip
    hidden = model.coefs_[0] / spread[:, None]
    return Network(
        hidden, model.intercepts_[0] - centre @ hidden, model.coefs_[1][:, 0], model.intercepts_[1]
    )


def mean_network(networks: Sequence[Network]) -> Network:
    """One wide network whose score is the mean of theirs."""
    return Network(
        np.hstack([network.hidden for network in networks]),
        np.concatenate([network.biases for network in networks]),
        np.concatenate([network.output for network in networks]) / np.float32(len(networks)),
        np.mean([network.offset for network in networks], axis=0),
    )


def best_threshold(scores: np.ndarray, real: Examples, is_labelled: np.ndarray) -> float:
    """Where rules and detector together have their best F0.5, or higher if correct text needs it."""
    free, rule_marks = real.markable & (real.rule_marks == 0), is_labelled & (real.rule_marks > 0)
    order = np.argsort(-scores[free & is_labelled])
    hits = real.wrong[rule_marks].sum() + np.cumsum(real.wrong[free & is_labelled][order])
    alarms = rule_marks.sum() + np.arange(1, len(order) + 1)
    best = scores[free & is_labelled][order][np.argmax(hits / (0.25 * real.wrong.sum() + alarms))]
    fluent = scores[free & ~is_labelled]
    return float(max(best, np.quantile(fluent, 1 - MOST_FALSE_ALARMS)) if len(fluent) else best)
