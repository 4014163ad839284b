"""Whether a system treats subgroups alike (Williamson, Xi & Breyer 2012; Loukina, Madnani & Zechner 2019)."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.special import fdtrc, stdtrit

from classifiers.agreement import metrics
from classifiers.agreement.evaluation import why_undefined
from classifiers.agreement.kappa import qwk_from_sums
from classifiers.agreement.sums import Bins, Ints, Sums, ratio, variance
from classifiers.scale import Floats, Scale

MIN_GROUP = 30
"""A smaller group is shown, but is too few to judge."""
FEWEST_FOR_EVIDENCE = 10
"""From this size on, a small group fails if it clearly misses a limit. Intervals of fewer are unreliable."""


class GroupTest(NamedTuple):
    r2: float
    """The share of the variance that the groups explain, adjusted for their number."""
    p: float
    reason: str = ""


@dataclass(frozen=True)
class Fairness:
    groups: dict[str, Floats]
    """A value a group for `n`, each statistic, and `dsm`, `conditional` and `qwk` with `_low` and `_high`."""
    reasons: list[str]
    """Why a group's undefined statistics are so."""
    tests: dict[str, GroupTest]


def fairness(
    human: Floats, system: Floats, scale: Scale, groups: Bins, clusters: Ints | None = None
) -> Fairness:
    """The intervals and the tests allow for the likeness of essays with the same number in `clusters`."""
    sums, levels = Sums.of(human, system, scale, groups), scale.index(human)
    table = {"n": sums.n} | {name: metric(sums) for name, metric in metrics.METRICS.items()}
    error, none = system - human, np.zeros_like(levels)
    conditional = GroupModel(error, groups, levels, clusters)
    effects = {"dsm": dsm(human, system, groups, clusters), "conditional": conditional.effects()}
    for name, (value, margin) in effects.items():
        table |= {name: value, f"{name}_low": value - margin, f"{name}_high": value + margin}
    margin = _qwk_margin(human, system, groups, clusters)
    table |= {"qwk_low": table["qwk"] - margin, "qwk_high": np.minimum(table["qwk"] + margin, 1)}
    undefined = np.isnan(table["pearson"] + table["kappa"])
    return Fairness(
        table,
        [why_undefined(sums, row=row) if undefined[row] else "" for row in range(groups.size)],
        {
            "overall_accuracy": GroupModel(error**2, groups, none, clusters).test(),
            "overall_difference": GroupModel(error, groups, none, clusters).test(),
            "conditional_difference": conditional.test(),
        },
    )


def dsm(human: Floats, system: Floats, groups: Bins, clusters: Ints | None) -> tuple[Floats, Floats]:
    """Difference of standardised means: a group's mean of z(M) - z(H), with z from all essays' mean and SD.

    It comes with half its 95% interval, as a contrast between the group's mean and the mean of all.
    """
    d, n = _standardised(system) - _standardised(human), groups.total()
    effect, count = groups.design_effect(d, clusters)
    own, share = effect * ratio(variance(groups.total(d), groups.total(d * d), n), n - 1), n / len(d)
    error = np.sqrt(np.maximum((1 - 2 * share) * own + np.nansum(share**2 * own), 0))
    return groups.mean(d), stdtrit(count - 1, 0.975) * error


def _qwk_margin(human: Floats, system: Floats, groups: Bins, clusters: Ints | None) -> Floats:
    """Half the 95% interval of each group's QWK, by the jackknife, which leaves out a cluster at a time."""
    h, m, (cells, sets) = human - human[0], system - human[0], groups.cells(clusters)
    terms, n = (np.ones(len(h)), h, h * h, m, m * m, h * m), sets.total()
    without = qwk_from_sums(*(groups.total(term)[sets.of] - cells.total(term) for term in terms))
    spread = sets.mean((without - sets.mean(without)[sets.of]) ** 2)
    return np.where(n >= FEWEST_FOR_EVIDENCE, stdtrit(n - 1, 0.975) * np.sqrt((n - 1) * spread), np.nan)


def _standardised(values: Floats) -> Floats:
    if np.ptp(values) == 0:
        return np.full(len(values), np.nan)
    return (values - values.mean()) / values.std(ddof=1)


class GroupModel:
    """The least-squares fit of y ~ group + level, set against y ~ level.

    The groups' means are taken out first, so the system to solve has a row a level however many groups.
    """

    def __init__(self, y: Floats, groups: Bins, levels: Ints, clusters: Ints | None = None) -> None:
        occurring, levels = np.unique(levels, return_inverse=True)
        by_level = Bins(levels, len(occurring))
        self.n, self.sizes = len(y), groups.total()
        counts = groups.counts(levels, by_level.size)
        shares = counts / self.sizes[:, None]
        within = y - groups.mean(y)[groups.of]
        roots, vectors = np.linalg.eigh(np.diag(by_level.total()) - counts.T @ shares)
        known = roots > 1e-9 * self.n / by_level.size
        inverse = (vectors[:, known] / roots[known]) @ vectors[:, known].T
        slopes = inverse @ by_level.total(within)

        self.total = float(np.sum((y - y.mean()) ** 2)) if np.ptp(y) > 1e-12 else 0.0
        self.without = float(np.sum((y - by_level.mean(y)[levels]) ** 2))
        residuals = within - slopes[levels] + (shares @ slopes)[groups.of]
        self.left = float(np.sum(residuals**2))
        self.design_effect = float(groups.design_effect(residuals, clusters)[0] @ self.sizes / self.n)
        self.free_without, self.free = self.n - by_level.size, self.n - groups.size - int(known.sum())

        mix = shares - by_level.total() / self.n
        comparable = np.abs(mix @ vectors[:, ~known]).max(axis=1) < 1e-6
        self.effect = np.where(comparable, groups.mean(y) - y.mean() - mix @ slopes, np.nan)
        self.leverage = 1 / self.sizes - 1 / self.n + ((mix @ inverse) * mix).sum(axis=1)

    def effects(self) -> tuple[Floats, Floats]:
        """Each group's distance from the mean of all at the same level, and half its 95% interval."""
        noise = self.design_effect * self.left / self.free if self.free > 0 else np.nan
        return self.effect, stdtrit(self.free, 0.975) * np.sqrt(noise * np.maximum(self.leverage, 0))

    def test(self) -> GroupTest:
        """The gain in adjusted R² from the groups, and the p-value of the F-test between the two models."""
        gained = self.free_without - self.free
        if len(self.sizes) < 2:
            return GroupTest(np.nan, np.nan, "there is only one group")
        if self.free < 1:
            return GroupTest(np.nan, np.nan, "there are too few essays a group")
        if gained < 1:
            return GroupTest(np.nan, np.nan, "the groups have no human grade in common")
        if self.total == 0 or self.without <= 1e-12 * self.total:
            return GroupTest(np.nan, np.nan, "the errors leave nothing for the groups to explain")
        noise = self.left / self.free
        r2 = (self.without / self.free_without - noise) / (self.total / (self.n - 1))
        f = max(self.without - self.left, 0) / gained / (self.design_effect * noise) if noise else np.inf
        return GroupTest(r2, float(fdtrc(gained, self.free, f)))
