"""How plausible each human grade is, given the system's score.

The model is an ordered logit, P(H <= level k) = logistic(cut k - latent), fitted to the essays at hand. The
latent value rises with the score and with its rank, so the score may be in any unit, and biased or too timid.
"""

from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, logit

from classifiers.agreement.sums import Bins, Ints
from classifiers.errors import DataError
from classifiers.normal_scores import VAN_DER_WAERDEN, normal_scores
from classifiers.scale import Floats

MIN_ESSAYS = 10
SLOPE_PRIOR_SD = 10.0
"""A weak prior, which keeps the slopes finite where the two agree on every essay."""
MAX_CUTS = 100


class Plausibility(NamedTuple):
    expected: Floats
    """The mean human grade of essays with this score."""
    p: Floats
    """Twice the chance of a human grade at least this far out, on its side."""


def plausibility(human: Floats, system: Floats) -> Plausibility:
    if len(human) < MIN_ESSAYS:
        message = f"An audit needs {MIN_ESSAYS} essays with both grades, but there are {len(human)}."
        raise DataError(message, "audit.few_essays", least=MIN_ESSAYS, count=len(human))
    for whose, grades in (("human", human), ("system", system)):
        if np.ptp(grades) == 0:
            raise DataError(f"Every essay has the same {whose} grade.", f"audit.same_{whose}")
    levels = _levels(human)
    terms = _terms(system)
    slopes, cuts = _fit(terms, levels.of)
    latent = terms @ slopes
    edges = np.concatenate([[-np.inf], cuts, [np.inf]])
    at_most, at_least = expit(edges[levels.of + 1] - latent), expit(latent - edges[levels.of])
    values = levels.mean(human)
    expected = values[0] + sum(
        gap * expit(latent - cut) for gap, cut in zip(np.diff(values), cuts, strict=True)
    )
    return Plausibility(expected, np.minimum(1, 2 * np.minimum(at_most, at_least)))


def _levels(human: Floats) -> Bins:
    """The grades that occur, with neighbours joined where there are very many."""
    occurring, level = np.unique(human, return_inverse=True)
    if len(occurring) > MAX_CUTS + 1:
        level = level * (MAX_CUTS + 1) // len(occurring)
    return Bins(level, int(level.max()) + 1)


def _terms(system: Floats) -> Floats:
    terms = np.column_stack([system, normal_scores(system[:, None], offset=VAN_DER_WAERDEN)])
    return (terms - terms.mean(axis=0)) / terms.std(axis=0)


def _fit(terms: Floats, levels: Ints) -> tuple[Floats, Floats]:
    """The slopes, none negative, and the cuts. The parameters are the slopes, the first cut and log gaps."""
    n, width = terms.shape
    counts = np.bincount(levels)
    start = logit(np.cumsum(counts)[:-1] / n)
    # Each parameter is scaled by the root of the essays that inform it, so that one step suits them all.
    unit = np.sqrt(np.concatenate([np.full(width + 1, n), counts[1:-1]]))

    def unpack(scaled: Floats) -> tuple[Floats, Floats, Floats]:
        free = scaled / unit
        gaps = np.exp(free[width + 1 :])
        return free[:width], free[width] + np.concatenate([[0], np.cumsum(gaps)]), gaps

    def loss(scaled: Floats) -> tuple[float, Floats]:
        slopes, cuts, gaps = unpack(scaled)
        edges, latent = np.concatenate([[-np.inf], cuts, [np.inf]]), terms @ slopes
        upper, lower = expit(edges[levels + 1] - latent), expit(edges[levels] - latent)
        chance = np.maximum(upper - lower, 1e-300)
        by_cut = np.bincount(levels, lower * (1 - lower) / chance)[1:]
        by_cut -= np.bincount(levels, upper * (1 - upper) / chance)[:-1]
        by_gap = np.cumsum(by_cut[::-1])[::-1] * np.concatenate([[1], gaps])
        by_slope = (1 - upper - lower) @ terms + slopes / SLOPE_PRIOR_SD**2
        value = slopes @ slopes / (2 * SLOPE_PRIOR_SD**2) - np.log(chance).sum()
        return float(value), np.concatenate([by_slope, by_gap]) / unit

    first = np.concatenate([np.full(width, 0.5), start[:1], np.log(np.diff(start))]) * unit
    bounds = [(0, None)] * width + [(None, None)] + [(-20 * u, 5 * u) for u in unit[width + 1 :]]
    return unpack(minimize(loss, first, jac=True, method="L-BFGS-B", bounds=bounds).x)[:2]
