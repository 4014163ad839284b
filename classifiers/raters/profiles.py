"""Each rater's severity, spread and fit, with 95% intervals, from the essays that she shares with others."""

import numpy as np
from scipy.special import stdtr, stdtrit

from classifiers.agreement.sums import Bins, ratio
from classifiers.audit.discoveries import q_values
from classifiers.raters.additive import AdditiveFit
from classifiers.raters.design import RatingDesign
from classifiers.raters.rasch import RaschModel
from classifiers.scale import Floats

FEWEST_FOR_SHAPE = 8
"""Fewer shared essays show nothing of a rater's spread or fit."""
LEAST_VARIANCE = 0.01
"""In squared steps. Where the model leaves less room, a rating has no place in the outfit."""


def rater_profiles(model: RaschModel, additive: AdditiveFit) -> dict[str, Floats]:
    """A value a rater for each figure and its `_low`, `_high` and `_q`; NaN where nothing shows it."""
    design = model.design
    shared = design.shared.raters.total()
    fit = _fit(model)
    severity = np.where(shared > 0, model.severities_in_steps(), np.nan)
    variance = additive.error_variance * additive.variance_factors.clip(0) * np.fmax(fit["infit"], 1)
    residuals = additive.residuals
    variance *= np.fmax(ratio(design.shared.sum_of_squares(residuals).sum(), residuals @ residuals), 1)
    return {
        **_with_interval("severity", severity, np.sqrt(variance), np.full(len(shared), additive.freedom)),
        "severity_logits": np.where(shared > 0, design.centred(model.severities), np.nan),
        **_spread(model),
        **fit,
    }


def _with_interval(name: str, value: Floats, error: Floats, freedom: Floats) -> dict[str, Floats]:
    """`_q` is the p-value of 0, adjusted for the number of raters."""
    margin = stdtrit(freedom, 0.975) * error
    q = q_values(2 * stdtr(freedom, -abs(value.round(6)) / np.maximum(error, 1e-12)))
    return {name: value, f"{name}_low": value - margin, f"{name}_high": value + margin, f"{name}_q": q}


def _ratio_of_sums(
    name: str, above: Floats, below: Floats, shared: RatingDesign, power: float
) -> dict[str, Floats]:
    """A power of each rater's ratio of two sums. Its interval is by the delta method, on the log scale."""
    raters = shared.raters
    n, totals = raters.total(), (raters.total(above), raters.total(below))
    value = np.where(n >= FEWEST_FOR_SHAPE, ratio(totals[0], totals[1].round(9)), np.nan)
    shares = [part / total[raters.of].clip(1e-12) for part, total in zip((above, below), totals, strict=True)]
    error = np.sqrt(shared.sum_of_squares(shares[0] - shares[1]) * ratio(n, n - 2))
    logs = _with_interval(name, power * np.log(value.clip(1e-12)), power * error, n - 2)
    return {key: own if key.endswith("_q") else np.exp(own) for key, own in logs.items()}


def _spread(model: RaschModel) -> dict[str, Floats]:
    """The SD of her grades over that of a colleague's on the same essays, with the colleagues equally strict.

    Under 1, she keeps to the middle of the scale.
    """
    shared = model.design.shared
    raters, qualities = shared.raters, model.qualities(shared)[shared.essays.of]
    first, second, weights = shared.pairs(8)
    own, other, weights = np.append(first, second), np.append(second, first), np.tile(weights, 2)
    # A strict rater's grades crowd at the scale's lower end, so the colleague's are moved to her severity.
    severities = model.severities[raters.of]
    moved = shared.steps[other] - model.expected(qualities[own], severities[other])
    moved += model.expected(qualities[own], severities[own])
    ratings = Bins(own, len(shared.steps))
    centre = raters.mean(ratings.total(weights * moved))[raters.of[own]]
    colleagues = ratings.total(weights * (moved - centre) ** 2)
    hers = (shared.steps - raters.mean(shared.steps)[raters.of]) ** 2
    return _ratio_of_sums("spread", hers, colleagues, shared, power=0.5)


def _fit(model: RaschModel) -> dict[str, Floats]:
    """Her squared residuals over what the model expects: `infit` as sums, and `outfit` rating by rating.

    An essay's quality is estimated from its own ratings, which draws the residuals in. The expected
    variance allows for that, or with two raters an essay everyone would get 0.5.
    """
    shared = model.design.shared
    essays, raters = shared.essays, shared.raters
    at = model.qualities(shared)[essays.of], model.severities[raters.of]
    squares, variance = (shared.steps - model.expected(*at)) ** 2, model.variance(*at)
    variance *= 1 - variance / essays.total(variance)[essays.of].clip(1e-12)
    # That allowance is approximate, so the raters as a whole are set at 1.
    variance *= np.nan_to_num(ratio(squares.sum(), np.array(variance.sum())))
    telling = variance >= LEAST_VARIANCE
    infit = _ratio_of_sums("infit", squares, variance, shared, power=1)
    outfit = raters.where(telling).mean(squares[telling] / variance[telling])
    return infit | {"outfit": np.where(np.isnan(infit["infit"]), np.nan, outfit)}
