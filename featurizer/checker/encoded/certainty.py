"""From the network's log odds to the chance that a token is wrong."""

from typing import NamedTuple

import numpy as np
from scipy.special import expit

USUAL_RATE, PRIOR_TOKENS = 0.05, 40
"""A short text is taken to have about this share of wrong tokens, until so many tokens say otherwise."""


class Calibration(NamedTuple):
    """A logistic regression, fitted on sentences that the network wasn't trained on."""

    slope: float
    rate_slope: float
    """An oddity in fluent text is more often meant, so the essay's rate of errors counts too."""
    intercept: float
    least_chance: float
    """Of a token that is marked at all."""

    def chances(self, log_odds: np.ndarray, essay_log_rate: float) -> np.ndarray:
        return np.asarray(expit(self.slope * log_odds + self.rate_slope * essay_log_rate + self.intercept))


def log_rate(log_odds: np.ndarray) -> float:
    """The logarithm of the expected share of wrong tokens, from all of one essay's."""
    return float(np.log((expit(log_odds).sum() + USUAL_RATE * PRIOR_TOKENS) / (len(log_odds) + PRIOR_TOKENS)))
