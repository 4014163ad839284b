"""The many-facet Rasch model for a rating scale (Andrich 1978; Linacre 1989):

    log P(level k) / P(level k - 1) = the essay's quality - the rater's severity - threshold k

It is fitted by pairwise conditional likelihood. Given the sum of two ratings of an essay, how the sum is
divided doesn't depend on the essay's quality. So the fit holds with two ratings an essay, where joint
likelihood doubles the severities, and a rater with a strong class isn't taken for lenient.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import NamedTuple, Self

import numpy as np
import scipy.linalg
from scipy.special import logsumexp, softmax

from classifiers.raters.design import RatingDesign
from classifiers.scale import Floats
from classifiers.splits import Ints

MOST_LEVELS, MOST_KNOTS, MOST_PARTNERS = 101, 11, 8
"""Of a longer scale, neighbours are joined. Up to 13 levels, every threshold is free."""
SEVERITY_PRIOR_SD = SPACING_PRIOR_SD = 20.0
KNOT_PRIOR_SD = 5.0
"""In logits. These weak priors keep all finite where raters agree fully, or never use a level."""
CURVE_POINTS, QUALITY_POINTS = 4001, 121


class Pairs(NamedTuple):
    """The pairs of ratings that have one sum."""

    first: Ints
    second: Ints
    """The raters."""
    weights: Floats
    options: Ints
    """The levels that the first may give."""
    given: Ints
    """The one that she gave, as a position in `options`."""
    terms: Floats
    """[option, parameter]: what the thresholds' parameters take from its log odds."""


@dataclass(frozen=True)
class RaschModel:
    design: RatingDesign
    lowest: float
    unit: float
    """The model's level k is the step `lowest + unit k`."""
    severities: Floats
    thresholds: Floats
    """Both in logits."""

    @classmethod
    def fit(cls, design: RatingDesign) -> Self:
        lowest, highest = np.floor(design.steps.min()), np.ceil(design.steps.max())
        top = int(np.clip(highest - lowest, 1, MOST_LEVELS - 1))
        unit = max(highest - lowest, 1) / top
        levels = np.arange(top + 1)[:, None]
        knots = np.unique(np.linspace(1, top - 1, min(top - 1, MOST_KNOTS)).round())
        basis = np.hstack([(levels - top / 2) ** 2 / 2, abs(levels - knots) / 2])
        knot_sd = KNOT_PRIOR_SD * min(1, (MOST_KNOTS + 1) / top) ** 2
        prior_sds = [*[SEVERITY_PRIOR_SD] * design.raters.size, SPACING_PRIOR_SD, *[knot_sd] * len(knots)]
        pairs = _pairs(design.shared, (design.shared.steps - lowest) / unit, basis)
        severities, shape = np.split(_maximised(pairs, np.power(prior_sds, -2)), [design.raters.size])
        thresholds = np.diff(basis @ shape)
        return cls(design, float(lowest), float(unit), severities, thresholds - thresholds.mean())

    @cached_property
    def _curves(self) -> tuple[Floats, Floats, Floats, Floats]:
        """Over quality less severity: the points, the log of the normaliser, and the level's two moments."""
        reach = abs(self.thresholds).max() + 2 * abs(self.severities).max() + 8
        # The points lie densest in the middle, where a long scale's many thresholds are.
        points = reach * np.sinh(np.linspace(-3, 3, CURVE_POINTS)) / np.sinh(3)
        levels = np.arange(len(self.thresholds) + 1)
        log_odds = points[:, None] * levels - np.append(0, self.thresholds.cumsum())
        chances = softmax(log_odds, axis=1)
        mean = chances @ levels
        return (
            points,
            logsumexp(log_odds, axis=1),
            mean,
            (chances * (levels - mean[:, None]) ** 2).sum(axis=1),
        )

    def expected(self, qualities: Floats, severities: Floats | float) -> Floats:
        """The mean grade, in steps."""
        points, _, mean, _ = self._curves
        return self.lowest + self.unit * np.interp(qualities - severities, points, mean)

    def variance(self, qualities: Floats, severities: Floats) -> Floats:
        points, _, _, variance = self._curves
        return self.unit**2 * np.interp(qualities - severities, points, variance)

    def qualities(self, rated: RatingDesign) -> Floats:
        """Each essay's likeliest quality: the one at which its raters would give the sum that they gave."""
        severities, given = self.severities[rated.raters.of], rated.essays.total(rated.steps)
        low, high = (np.full(len(given), self._curves[0][end]) for end in (0, -1))
        for _ in range(40):
            middle = (low + high) / 2
            is_low = rated.essays.total(self.expected(middle[rated.essays.of], severities)) < given
            low, high = np.where(is_low, middle, low), np.where(is_low, high, middle)
        return low

    def fair_steps(self, rated: RatingDesign) -> Floats:
        """The mean grade that each essay would get from all the raters of its panel. NaN if it has none.

        `rated` may have other essays than the model was fitted on, by the same raters.
        """
        panels, points, qualities = self.design.panels, self._curves[0], self.qualities(rated)
        panel_of, fair = np.full(rated.essays.size, -1), rated.essays.mean(rated.steps)
        panel_of[rated.essays.of] = panels.of[rated.raters.of]
        for panel in np.flatnonzero(panels.total() > 1):
            members = self.severities[panels.of == panel]
            curve = sum(self.expected(points, severity) for severity in members) / len(members)
            fair[panel_of == panel] = np.interp(qualities[panel_of == panel], points, curve)
        return fair.round(3)

    def severities_in_steps(self) -> Floats:
        """How much lower than her panel's mean each rater would grade, if all of them rated every essay."""
        qualities, shares = self._quality_distribution()
        return -self.design.centred(self.expected(qualities, self.severities[:, None]) @ shares)

    def _quality_distribution(self) -> tuple[Floats, Floats]:
        """Points and their shares of the essays, by expectation maximisation. No shape is assumed.

        The essays' own likeliest qualities would spread too far, and are infinite at the scale's ends.
        """
        design, (points, log_normaliser, mean, _) = self.design, self._curves
        ends = np.interp([0.03, len(self.thresholds) - 0.03], mean, points)
        ends += self.severities.min(), self.severities.max()
        middle = np.interp(np.linspace(0.03, len(self.thresholds) - 0.03, QUALITY_POINTS // 2), mean, points)
        qualities = np.union1d(np.linspace(ends[0], ends[1], QUALITY_POINTS // 2), middle)
        levels = design.essays.total((design.steps - self.lowest) / self.unit)
        normalisers = np.interp(qualities - self.severities[:, None], points, log_normaliser)
        likelihoods = softmax(levels[:, None] * qualities - design.incidence() @ normalisers, axis=1)
        shares = np.full(len(qualities), 1 / len(qualities))
        for _ in range(50):
            shares *= (1 / (likelihoods @ shares)) @ likelihoods / len(likelihoods)
        return qualities, shares


def _pairs(shared: RatingDesign, levels: Floats, basis: Floats) -> list[Pairs]:
    """A grade between two levels counts as partly each."""
    first, second, weights = shared.pairs(MOST_PARTNERS)
    below, top = np.floor(levels + 1e-9).astype(np.intp), len(basis) - 1
    shares = np.array([1 - (levels - below), levels - below]).round(9)
    parts = []
    for up, other_up in product((0, 1), repeat=2):
        share = weights * shares[up, first] * shares[other_up, second]
        own, other = first[share > 0], second[share > 0]
        raters = shared.raters.of[own], shared.raters.of[other]
        parts.append((*raters, share[share > 0], below[own] + up, below[other] + other_up))
    first, second, weights, given, other_given = map(np.concatenate, zip(*parts, strict=True))
    found = []
    for total in np.unique(sums := given + other_given):
        rows, options = sums == total, np.arange(max(0, total - top), min(total, top) + 1)
        terms = basis[options] + basis[total - options]
        found.append(
            Pairs(first[rows], second[rows], weights[rows], options, given[rows] - options[0], terms)
        )
    return found


def _maximised(pairs: list[Pairs], precisions: Floats) -> Floats:
    """The severities and the thresholds' parameters, by Newton's method. The loss is convex."""
    parameters = np.zeros(len(precisions))
    loss, gradient, hessian = _loss(parameters, pairs, precisions)
    for _ in range(100):
        step = scipy.linalg.cho_solve(scipy.linalg.cho_factor(hessian, overwrite_a=True), gradient)
        if step @ gradient < 1e-6:
            break
        while (tried := _loss(parameters - step, pairs, precisions))[0] > loss + 1e-9:
            step /= 2
        parameters, (loss, gradient, hessian) = parameters - step, tried
    return parameters


def _loss(parameters: Floats, pairs: list[Pairs], precisions: Floats) -> tuple[float, Floats, Floats]:
    """Minus the log of the conditional likelihood and the prior, with its gradient and its Hessian."""
    loss, gradient, hessian = precisions @ parameters**2 / 2, precisions * parameters, np.diag(precisions)
    for first, second, weights, options, given, terms in pairs:
        shape = slice(-terms.shape[1], None)
        log_odds = np.outer(parameters[second] - parameters[first], options) - terms @ parameters[shape]
        log_odds -= log_odds.max(axis=1, keepdims=True)
        totals = (chances := np.exp(log_odds)).sum(axis=1)
        chances /= totals[:, None]
        loss += weights @ (np.log(totals) - log_odds[np.arange(len(given)), given])
        mean, mean_terms = chances @ options, chances @ terms
        gradient[shape] += weights @ (terms[given] - mean_terms)
        hessian[shape, shape] += (terms.T * (weights @ chances)) @ terms - (
            mean_terms.T * weights
        ) @ mean_terms
        variance = weights * (chances @ options**2 - mean**2)
        covariance = weights[:, None] * (chances @ (terms * options[:, None]) - mean[:, None] * mean_terms)
        for own, other, sign in ((first, second, 1), (second, first, -1)):
            np.add.at(gradient, own, sign * weights * (options[given] - mean))
            np.add.at(hessian, (own, own), variance)
            np.add.at(hessian, (own, other), -variance)
            np.add.at(hessian[:, shape], own, sign * covariance)
            np.add.at(hessian[shape].T, own, sign * covariance)
    return float(loss), gradient, hessian
