"""How well raters agree, on the essays that have several. Each figure follows from sums over those essays.

An essay has m ratings. There are n essays and N ratings.
"""

from collections.abc import Callable

import numpy as np
from scipy import sparse
from scipy.stats import rankdata

from classifiers.agreement.bootstrap import Estimate, Resampling
from classifiers.agreement.sums import ratio
from classifiers.raters.additive import AdditiveFit
from classifiers.raters.design import RatingDesign
from classifiers.scale import Floats
from classifiers.splits import Ints

Total = Callable[[Floats], Floats]
"""Sums a value of each essay: first over the sample itself, and then over each resample."""


def reliability(design: RatingDesign, additive: AdditiveFit, levels: Ints, seed: int) -> dict[str, Estimate]:
    """`levels` has the nearest level of each rating of `design.shared`. The intervals resample writers."""
    shared = design.shared
    columns = [shared.essays.total(values) for values in (None, shared.steps, shared.steps**2)]
    writers = None if shared.writers is None else shared.of_essays(shared.writers)
    resampling = Resampling.of(columns, np.random.default_rng(seed), writers)

    def total(of_essays: Floats) -> Floats:
        return resampling.weights @ resampling.blocks.total(of_essays)

    figures = {
        "krippendorff_alpha": alpha(shared, shared.steps, total),
        "krippendorff_alpha_ordinal": alpha(shared, rankdata(shared.steps), total),
        **intraclass(shared, additive, total),
        **pairs_in_agreement(shared, levels, total),
    }
    return {name: Estimate.of(series, "undefined") for name, series in figures.items()}


def _within(shared: RatingDesign, values: Floats) -> Floats:
    """Each essay's sum of squares about its own mean."""
    return shared.essays.total((values - shared.essays.mean(values)[shared.essays.of]) ** 2)


def alpha(shared: RatingDesign, values: Floats, total: Total) -> Floats:
    """Krippendorff's, for intervals: 1 - (N - 1) sum(within m / (m - 1)) / (N total sum of squares).

    On the ratings' mid-ranks it is his alpha for ordinal data.
    """
    m, values = shared.essays.total(), values - (np.median(values) if len(values) else 0)
    ratings, first, second = (total(shared.essays.total(values**power)) for power in (0, 1, 2))
    observed = total(_within(shared, values) * m / (m - 1))
    return 1 - ratio((ratings - 1) * observed, (ratings * second - first**2).round(6))


def alpha_within(design: RatingDesign, prompts: Ints) -> float:
    """The mean of the prompts' own alphas. `prompts` has a number for each rating."""
    parts = (design.where(prompts == prompt).shared for prompt in np.unique(prompts))
    alphas = np.array(
        [alpha(part, part.steps, lambda of_essays: np.array([of_essays.sum()]))[0] for part in parts]
    )
    return float(ratio(np.nansum(alphas), np.isfinite(alphas).sum()))


def intraclass(shared: RatingDesign, additive: AdditiveFit, total: Total) -> dict[str, Floats]:
    """From the variances of essays, raters and errors, by Henderson's third method.

    Where all rate all, these are ICC(2,1), ICC(3,1) and ICC(2,k) of Shrout & Fleiss (1979).
    """
    essays, raters, m = shared.essays, shared.raters, shared.essays.total()
    n, ratings, left = total(np.ones(essays.size)), total(m), total(essays.total(additive.residuals**2))
    active = int((raters.total() > 0).sum())
    rater_freedom = len(shared.steps) - essays.size - additive.freedom
    error = ratio(left, (ratings - n - rater_freedom) * (additive.freedom > 0))
    of_raters = ratio(total(_within(shared, shared.steps)) - left - rater_freedom * error, ratings - n)
    about_raters = total(essays.total((shared.steps - raters.mean(shared.steps)[raters.of]) ** 2))
    of_essays = ratio(about_raters - left - (n - active + rater_freedom) * error, ratings - active)
    usual_raters = ratio(n, total(1 / m))
    return {
        "icc": ratio(of_essays, (of_essays + of_raters + error).round(12)),
        "icc_consistency": ratio(of_essays, (of_essays + error).round(12)),
        "icc_average": ratio(of_essays, (of_essays + (of_raters + error) / usual_raters).round(12)),
    }


def pairs_in_agreement(shared: RatingDesign, levels: Ints, total: Total) -> dict[str, Floats]:
    """The share of an essay's pairs of raters that are on one level, or at most one apart; its mean."""
    m, shape = shared.essays.total(), (shared.essays.size, levels.max(initial=0) + 2)
    counts = sparse.csr_array((np.ones(len(levels)), (shared.essays.of, levels)), shape)
    same, beside = (counts * counts).sum(axis=1) - m, 2 * (counts[:, 1:] * counts[:, :-1]).sum(axis=1)
    n = total(np.ones(len(m)))
    return {
        "exact": ratio(total(same / (m * (m - 1))), n),
        "adjacent": ratio(total((same + beside) / (m * (m - 1))), n),
    }
