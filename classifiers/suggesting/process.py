"""A Gaussian process from essays to one teacher's grades, averaged over a grid of its hyperparameters.

    grade = centre + slope * start + spread * (her severity + her taste + chance) + rounding

`start` is the essay's standard score in one of the starting orders. Severity and taste are the process: a
constant, and a function of the essay's measures. Five grades can't fix the order, `slope` and `spread`, so
every such triple on a grid is weighted by its prior and its marginal likelihood (Rasmussen & Williams 2006,
2.2 and 5.4). Grades are counted in steps from the scale's lowest level.
"""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from classifiers.scale import Floats
from classifiers.splits import Ints
from classifiers.suggesting.ordering import Starts

ROUNDING_VARIANCE = 1 / 12
"""Of a value that is rounded to whole steps (Sheppard's correction)."""

# The settings below were chosen on the tuning prompts that docs/suggest.md names.
CLASS_SPREAD = ((5, 9), (0.24, 0.17))
"""By the number of levels, the standard deviation of a typical class's grades as a share of the scale's
range. The ends of a fine scale are seldom used."""
CLASS_SPREAD_LOG_SD = 0.35
CORRELATIONS = {0.0: 0.03, 0.3: 0.05, 0.45: 0.1, 0.6: 0.17, 0.7: 0.2, 0.8: 0.22, 0.87: 0.15, 0.93: 0.08}
"""How closely a teacher's grades may follow the starting order, and the prior probability of each."""
WEAK_CORRELATION = 1 / 3
MEASURES_VARIANCE = 0.2
"""Her taste in each measure, the bend in how grades follow the order, and chance, in units of `spread`²."""
BEND_VARIANCE = 0.1
CHANCE_VARIANCE = 0.85
VECTORS_VARIANCE = 1.0
"""Her taste in what an encoder's vectors show."""
BEND_LENGTH = 1.0
"""The length scale of the squared-exponential kernel on `start`."""
UNKNOWN_SEVERITY_VARIANCE = 3.0
"""Without a model on her scale, little is assumed about the class's level."""
MODEL_SEVERITY_VARIANCE = 0.5
MODEL_LOG_SD = 0.3
"""How far a model's slope and error may be from what they are for this teacher."""
GRID = np.linspace(-3, 3, 9)
"""Standard scores at which a log-normal prior is evaluated."""


@dataclass(frozen=True)
class GradePrior:
    """What is believed before her first grade. The arrays have an entry for each point of the grid."""

    centre: float
    severity_variance: float
    slopes: Floats
    spreads: Floats
    log_weights: Floats

    @classmethod
    def for_scale(cls, levels: int) -> Self:
        deviations, correlations = (axis.ravel() for axis in np.meshgrid(GRID, list(CORRELATIONS)))
        overall = np.interp(levels, *CLASS_SPREAD) * (levels - 1) * np.exp(CLASS_SPREAD_LOG_SD * deviations)
        log_weights = np.log(np.repeat(list(CORRELATIONS.values()), len(GRID))) - deviations**2 / 2
        slopes, spreads = overall * correlations, overall * np.sqrt(1 - correlations**2)
        return cls((levels - 1) / 2, UNKNOWN_SEVERITY_VARIANCE, slopes, spreads, log_weights)

    @classmethod
    def around_model(cls, centre: float, slope: float, error: float) -> Self:
        """From the mean and standard deviation of a model's values in the class, and its usual error."""
        first, second = (axis.ravel() for axis in np.meshgrid(GRID, GRID))
        spread = np.sqrt(max(error**2 - ROUNDING_VARIANCE, ROUNDING_VARIANCE))
        slopes, spreads = slope * np.exp(MODEL_LOG_SD * first), spread * np.exp(MODEL_LOG_SD * second)
        log_weights = -(first**2 + second**2) / 2
        # As without a model, her grades may turn out not to follow it at all.
        unrelated = np.hypot(slope, spread) * np.exp(MODEL_LOG_SD * GRID)
        unrelated_weights = np.log(CORRELATIONS[0.0] * np.exp(-(GRID**2) / 2).sum()) - GRID**2 / 2
        return cls(
            centre,
            MODEL_SEVERITY_VARIANCE,
            np.r_[slopes, np.zeros(len(GRID))],
            np.r_[spreads, unrelated],
            np.r_[log_weights, unrelated_weights],
        )


class Posterior(NamedTuple):
    """For each essay, what the grades of the other essays imply. Its own is left out."""

    means: Floats
    deviations: Floats
    """Of her grade before it is rounded."""
    unrelated: float
    """The probability that her grades' correlation with the starting order is below `WEAK_CORRELATION`."""


def vector_kernel(vectors: Floats, reference: np.ndarray) -> Floats:
    """From the cosines of the vectors, standardised among `reference`. A row of NaN resembles none."""
    known = vectors[reference & ~np.isnan(vectors).any(axis=1)]
    if len(known) < 2:
        return np.zeros((len(vectors), len(vectors)))
    standard = np.nan_to_num((vectors - known.mean(axis=0)) / known.std(axis=0).clip(1e-9))
    standard /= np.linalg.norm(standard, axis=1, keepdims=True).clip(1e-9)
    return VECTORS_VARIANCE * standard @ standard.T


def taste_kernel(start: Floats, scores: Floats) -> Floats:
    """The covariance of what the starting order misses: linear in the measures, smooth along the order."""
    bend = np.exp(-(np.subtract.outer(start, start) ** 2) / (2 * BEND_LENGTH**2))
    return MEASURES_VARIANCE * scores @ scores.T / scores.shape[1] + BEND_VARIANCE * bend


def group_kernel(is_member: np.ndarray) -> Floats:
    """For essays that the order may miss together, and each in its own way."""
    return np.outer(is_member, is_member) + np.diag(is_member).astype(float)


def mix_kernel(starts: Starts) -> Floats:
    """The covariance that comes of not knowing which order she follows, in about the same units."""
    apart = starts.scores - (starts.scores @ starts.weights)[:, None]
    return (apart * starts.weights) @ apart.T


def posterior(prior: GradePrior, starts: Starts, kernel: Floats, graded: Ints, grades: Floats) -> Posterior:
    """One eigendecomposition serves the whole grid, and leave-one-out has a closed form (ibid., 5.4.2)."""
    covariance = kernel[:, graded] + prior.severity_variance
    eigenvalues, basis = np.linalg.eigh(covariance[graded])
    # From here on, a column is a point of the grid.
    orders, points = np.indices((len(starts.weights), len(prior.slopes))).reshape(2, -1)
    slopes, scales = prior.slopes[points], prior.spreads[points] ** 2
    precisions = 1 / (np.outer(eigenvalues.clip(0) + CHANCE_VARIANCE, scales) + ROUNDING_VARIANCE)
    expected = prior.centre + starts.scores[:, orders] * slopes
    residuals = basis.T @ (grades[:, None] - expected[graded])
    log_weights = prior.log_weights[points] + np.log(starts.weights[orders])
    log_weights += (np.log(precisions) - precisions * residuals**2).sum(axis=0) / 2

    loadings = covariance @ basis
    means = expected + loadings @ (precisions * residuals) * scales
    own = kernel.diagonal() + prior.severity_variance + CHANCE_VARIANCE
    variances = np.outer(own, scales) - loadings**2 @ precisions * scales**2
    each_log_weights = np.tile(log_weights, (len(kernel), 1))

    left_out_precisions = basis**2 @ precisions
    errors = basis @ (precisions * residuals) / left_out_precisions
    means[graded] = grades[:, None] - errors
    variances[graded] = 1 / left_out_precisions - ROUNDING_VARIANCE
    each_log_weights[graded] -= (np.log(left_out_precisions) - left_out_precisions * errors**2) / 2

    weights = _normalised(each_log_weights)
    mean = (weights * means).sum(axis=1)
    variance = (weights * (variances + (means - mean[:, None]) ** 2)).sum(axis=1)
    weak = slopes < WEAK_CORRELATION * np.sqrt(slopes**2 + scales)
    return Posterior(mean, np.sqrt(variance), float(_normalised(log_weights)[weak].sum()))


def _normalised(log_weights: Floats) -> Floats:
    weights = np.exp(log_weights - log_weights.max(axis=-1, keepdims=True))
    return weights / weights.sum(axis=-1, keepdims=True)
