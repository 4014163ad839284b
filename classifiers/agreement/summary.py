"""Every statistic of one pair of grades, with the tests of significance."""

import numpy as np
import scipy
from numpy.typing import ArrayLike

from classifiers.agreement import metrics
from classifiers.agreement.sums import Bins, Ints, Sums, pairs, ratio
from classifiers.scale import Floats, Scale


def agreement(human: ArrayLike, system: ArrayLike, scale: Scale) -> dict[str, float]:
    """The statistics of the essays that have both grades; NaN where undefined.

    Both are values on the scale, or between its levels. Differences are system minus human.
    """
    h, m = pairs(human, system)
    sums = Sums.of(h, m, scale)
    figures = {name: float(metric(sums)[0]) for name, metric in metrics.METRICS.items()}
    return {"n": len(h), **figures, **tests(h, m, scale)}


def confusion(human: ArrayLike, system: ArrayLike, scale: Scale) -> Ints:
    """The number of essays, with a row a human level and a column a system level."""
    h, m = pairs(human, system)
    levels = len(scale.values)
    return Bins(scale.index(h), levels).counts(scale.index(m), levels).astype(np.intp)


def tests(human: Floats, system: Floats, scale: Scale, clusters: Ints | None = None) -> dict[str, float]:
    """The paired t-test and Spearman's rho, with two-sided p-values that count a cluster once."""
    (effect,), (count,) = Bins.one(len(human)).design_effect(system - human, clusters)
    t = float(metrics.t(Sums.of(human, system, scale))[0] / effect**0.5)
    rho, n = spearman(human, system, scale), int(count)
    return {"t": t, "t_p": two_sided(t, n - 1), "spearman": rho, "spearman_p": correlation_p(rho, n)}


def spearman(human: Floats, system: Floats, scale: Scale) -> float:
    """Pearson's r of the ranks, where ties share their mean rank."""
    return float(
        metrics.pearson(Sums.of(scipy.stats.rankdata(human), scipy.stats.rankdata(system), scale))[0]
    )


def two_sided(t: float, freedom: int) -> float:
    """P(|T| >= |t|) in Student's distribution."""
    return float(2 * scipy.special.stdtr(freedom, -abs(t)))


def correlation_p(r: float, n: int) -> float:
    """The test of no correlation: t = r sqrt((n - 2) / (1 - r^2))."""
    if n > 2 and abs(r) == 1:
        return 0.0
    return two_sided(float(r * np.sqrt(ratio(max(n - 2, 0), np.array(1 - r * r)))), n - 2)
