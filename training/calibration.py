"""Fits the step from the network's log odds to chances, on the learners' held-out sentences."""

from collections.abc import Sequence

import numpy as np
from sklearn.linear_model import LogisticRegression

from featurizer.checker.encoded.certainty import Calibration, log_rate

LEAST_LOG_ODDS = -2.5
"""No token below this is ever marked, so the fit needn't suit them."""
RATE_SLOPE = 1.4
"""At 1, half the learners' rate of errors would halve the odds. Fluent writers need more caution."""
LEAST_CHANCE = 0.37
"""Near the best F0.5 on the learners' dev sentences, and on the side of it where more errors are mended."""

Judged = tuple[np.ndarray, np.ndarray]
"""For each token of a sentence, its log odds and whether it is wrong."""


def calibrate(learners: Sequence[Judged]) -> Calibration:
    log_odds, is_wrong = map(np.concatenate, zip(*learners, strict=True))
    is_near = log_odds > LEAST_LOG_ODDS
    model = LogisticRegression().fit(log_odds[is_near, None], is_wrong[is_near])
    intercept = float(model.intercept_[0]) - RATE_SLOPE * log_rate(log_odds)
    return Calibration(float(model.coef_[0, 0]), RATE_SLOPE, intercept, LEAST_CHANCE)


def best_f_half(sentences: Sequence[Judged]) -> float:
    log_odds, is_wrong = map(np.concatenate, zip(*sentences, strict=True))
    hits = np.cumsum(is_wrong[np.argsort(-log_odds)])
    return float((1.25 * hits / (0.25 * hits[-1] + np.arange(1, len(hits) + 1))).max())
