"""The probability that a grade is the one that people would give, for any scorer.

Given the human grade, the value is taken to be normal around a straight line, and Bayes' rule gives each
level's chance. A logistic regression on the essays that were graded right then corrects that chance.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from classifiers.scale import Floats, Scale
from classifiers.splits import Ints
from classifiers.state import State, stored

CELLS_AT_ONCE = 2**20
MAX_CONFIDENCE = 0.995
L2_PENALTY = 4.0
"""The penalty on the corrections, which keeps them small where there are few essays."""


def softmax(scores: Floats) -> Floats:
    """Row by row. Importing scipy.special for this would add a fifth to the time of scoring one essay."""
    powers = np.exp(scores - scores.max(axis=1, keepdims=True))
    return powers / powers.sum(axis=1, keepdims=True)


def _logistic(log_odds: Floats) -> Floats:
    return (1 + np.tanh(log_odds / 2)) / 2


@dataclass(frozen=True)
class Confidence:
    levels: Floats
    log_shares: Floats
    """Of each level among the human grades."""
    centres: Floats
    spread: float
    """The mean value of the essays of each human level, and the standard deviation around it."""
    corrections: Floats
    """To the log-odds: a constant, a factor, a weight on the value's distance from its grade, one a grade."""

    @classmethod
    def fit(cls, human: ArrayLike, grades: ArrayLike, values: ArrayLike, scale: Scale) -> Self:
        """From out-of-fold grades and values. A human value between two levels counts as the nearest."""
        plain, given = cls.by_bayes(human, values, scale), scale.index(grades)
        evidence = plain._evidence(given, np.asarray(values, dtype=float))
        corrections = _corrections(evidence, given, given == scale.index(human), len(scale.values))
        return replace(plain, corrections=corrections)

    @classmethod
    def by_bayes(
        cls, human: ArrayLike, values: ArrayLike, scale: Scale, weights: Floats | None = None
    ) -> Self:
        """Without the corrections, which only `probability` uses."""
        levels, values, truth = np.array(scale.values), np.asarray(values, dtype=float), scale.index(human)
        mean = partial(np.average, weights=weights)
        counts = np.bincount(truth, weights, len(levels)) + 1 / len(levels)
        offsets = levels - mean(levels[truth])
        slope = mean(offsets[truth] * values) / mean(offsets[truth] ** 2) if np.ptp(truth) else 0.0
        centres = mean(values) + slope * offsets
        spread = max(float(mean((values - centres[truth]) ** 2) ** 0.5), 1e-3 * (np.ptp(levels) or 1))
        return cls(levels, np.log(counts / counts.sum()), centres, spread, np.zeros(3 + len(levels)))

    @classmethod
    def of_bivariate_normal(cls, scale: Scale, mean: float, spread: float, correlation: float) -> Self:
        """Without essays to learn from: for grades and values that both have this mean and spread."""
        levels, correlation = np.array(scale.values), min(max(correlation, 0), MAX_CONFIDENCE)
        log_density = -(((levels - mean) / spread) ** 2) / 2
        centres, noise = mean + correlation * (levels - mean), spread * (1 - correlation**2) ** 0.5
        log_shares = log_density - np.logaddexp.reduce(log_density)
        return cls(levels, log_shares, centres, noise, np.zeros(3 + len(levels)))

    def probability(self, grades: ArrayLike, values: ArrayLike) -> Floats:
        given = np.searchsorted((self.levels[1:] + self.levels[:-1]) / 2, np.asarray(grades, dtype=float))
        evidence = self._evidence(given, np.asarray(values, dtype=float))
        return _logistic(_log_odds(self.corrections, evidence, given)).clip(
            1 - MAX_CONFIDENCE, MAX_CONFIDENCE
        )

    def doubt(self, grades: ArrayLike, values: ArrayLike) -> Floats:
        """The expected squared error of each grade, which is what lowers QWK. NaN where the grade is."""
        grades, values = np.asarray(grades, dtype=float), np.asarray(values, dtype=float)
        doubt = np.empty(len(values))
        for rows, chances in self._chances(values):
            doubt[rows] = (chances * (self.levels - grades[rows, None]) ** 2).sum(axis=1)
        return doubt

    def expected(self, values: ArrayLike) -> Floats:
        """The mean human grade of essays with each value, which is the estimate with the least squared error.

        A value is stretched to the spread of the human grades, which suits QWK. This isn't.
        """
        values = np.asarray(values, dtype=float)
        expected = np.empty(len(values))
        for rows, chances in self._chances(values):
            expected[rows] = (chances * self.levels).sum(axis=1)
        return expected

    def level_chances(self, values: Floats) -> Floats:
        """[essay, level]: the probability of each human grade."""
        return np.concatenate([chances for _, chances in self._chances(values)])

    def _chances(self, values: Floats) -> Iterator[tuple[Ints, Floats]]:
        """Some rows at a time, with each level's probability by Bayes' rule."""
        parts = 1 + len(values) * len(self.levels) // CELLS_AT_ONCE
        for rows in np.array_split(np.arange(len(values)), parts):
            distances = (values[rows, None] - self.centres) / self.spread
            yield rows, softmax(self.log_shares - distances**2 / 2)

    def _evidence(self, given: Ints, values: Floats) -> tuple[Floats, Floats]:
        """The log-odds of the given level by Bayes' rule, and the value's distance from it in spreads."""
        chance = np.empty(len(values))
        for rows, chances in self._chances(values):
            chance[rows] = chances[np.arange(len(rows)), given[rows]]
        distance = np.abs(values - self.levels[given]) / self.spread
        chance = chance.clip(1 - MAX_CONFIDENCE, MAX_CONFIDENCE)
        return np.log(chance / (1 - chance)), distance.clip(max=3)

    def export(self) -> State:
        return dict(vars(self))

    @classmethod
    def restore(cls, state: State) -> Self:
        """Raises ValueError, KeyError or TypeError if the state is damaged."""
        levels, spread = stored(state, "levels", None), float(stored(state, "spread"))
        if spread <= 0 or not len(levels) or (np.diff(levels) <= 0).any():
            raise ValueError("the confidence has no spread, or its levels are out of order")
        shares, centres = (stored(state, name, len(levels)) for name in ("log_shares", "centres"))
        return cls(levels, shares, centres, spread, stored(state, "corrections", 3 + len(levels)))


def _log_odds(corrections: Floats, evidence: tuple[Floats, Floats], given: Ints) -> Floats:
    (constant, factor, weight), (log_odds, distance) = corrections[:3], evidence
    return constant + (1 + factor) * log_odds + weight * distance + corrections[3:][given]


def _corrections(evidence: tuple[Floats, Floats], given: Ints, right: np.ndarray, levels: int) -> Floats:
    """Logistic regression that shrinks toward Bayes' rule, and so has an answer even if all were right."""
    from scipy.optimize import minimize  # Scoring starts sooner without it.

    def loss(corrections: Floats) -> tuple[float, Floats]:
        log_odds = _log_odds(corrections, evidence, given)
        errors = _logistic(log_odds) - right
        slopes = [errors.sum(), *(errors @ one for one in evidence), *np.bincount(given, errors, levels)]
        misfit = np.logaddexp(0, log_odds).sum() - log_odds[right].sum()
        return misfit + L2_PENALTY / 2 * corrections @ corrections, slopes + L2_PENALTY * corrections

    return minimize(loss, np.zeros(3 + levels), jac=True, method="L-BFGS-B").x
