"""Which groups of essays, such as a teacher's or a school's, are graded high or low.

A system's score catches only part of an essay's quality. A class that it finds strong is therefore, on
average, stronger than it finds, and is rightly graded above the system's scores. So grades rise more steeply
with the score between classes than within them, and a class is measured against the slope between classes
(the latent covariate model of Lüdtke et al. 2008):

    mean H = centre + within (mean M) + extra (reliability) (mean M) + the group's own shift + noise
"""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from scipy.special import stdtr

from classifiers.agreement.sums import Bins
from classifiers.audit.discoveries import q_values
from classifiers.audit.shrinkage import shrink
from classifiers.errors import DataError
from classifiers.scale import Floats
from classifiers.splits import Ints

MIN_GROUP = 10
"""A smaller group is shown, but not judged."""
UNSCORED_SHARE = 0.15
"""Classes also differ in what no score shows: by this share of the SD of their abilities."""
CURVATURE_SDS = np.array([0.2, 0.2])
"""The ends of a scale bend the line. The prior SDs of a square and a cube term, in SDs of the grades."""
BIWEIGHT_LIMIT = 4.0
"""A group this many standard errors from the line has no say in where the line lies."""


class Shifts(NamedTuple):
    """A value a group, in the unit of the grades. Above 0 is higher grades than other groups give."""

    expected: Floats
    """The mean grade that the other groups would give these essays."""
    raw: Floats
    error: Floats
    shift: Floats
    """`raw`, shrunk toward 0."""
    low: Floats
    high: Floats
    p: Floats
    q: Floats


def shifts(
    human: Floats, score: Floats, groups: Bins, min_group: int = MIN_GROUP, clusters: Ints | None = None
) -> Shifts:
    """`score` is the system's, on the scale of the grades: see `Plausibility.expected`."""
    if groups.size < 2:
        raise DataError("it takes two groups, since they are measured against each other")
    if len(human) - groups.size < 5:
        raise DataError("too few essays share a group")
    model = GroupMeans.of(human, score, groups, clusters)
    raw, error = model.residuals()
    p = np.where(groups.total() >= min_group, 2 * stdtr(model.freedom, -abs(raw) / error), np.nan)
    shrunk = shrink(raw, error, float(human.std()))
    return Shifts(groups.mean(human) - raw, raw, error, *shrunk, p, q_values(p))


@dataclass(frozen=True)
class GroupMeans:
    y: Floats
    """Each group's mean grade, less what the slope within groups accounts for."""
    ability: Floats
    """Each group's mean score, shrunk by its reliability."""
    noise: Floats
    """The sampling variance of `y`."""
    ability_variance: Floats
    """The variance of the group's true mean score about `ability`."""
    ability_sd: float
    grade_sd: float
    within: float
    most_extra: float
    """The slope between groups lies between the regression of H on M and the inverse of that of M on H."""
    freedom: int

    @classmethod
    def of(cls, human: Floats, score: Floats, groups: Bins, clusters: Ints | None) -> Self:
        n, freedom = groups.total(), len(human) - groups.size - 1
        mean_h, mean_m = groups.mean(human), groups.mean(score - score.mean())
        h, m = human - mean_h[groups.of], score - score.mean() - mean_m[groups.of]
        least = 1e-9 * float(human.var()) * len(human)
        hh, mm, hm = max(float(h @ h), least), max(float(m @ m), least), max(float(h @ m), 0)
        within = hm / mm
        # A group that gave few distinct grades has a small spread of its own, but is no better known for it.
        squares = groups.total((h - within * m) ** 2)
        pooled = max(squares.sum(), least) / freedom
        own = np.maximum(pooled, (squares + 10 * pooled) / (n + 9))
        own *= groups.design_effect(h - within * m, clusters)[0]

        sampling = mm / freedom / n
        between = (n @ mean_m**2 - (groups.size - 1) * mm / freedom) / (n.sum() - n @ n / n.sum())
        reliability = max(between, 0) / (max(between, 0) + sampling)
        most_extra = min(hh / max(hm, least), 5.0) - within
        return cls(
            y=mean_h - within * mean_m,
            ability=reliability * mean_m,
            noise=own / n + ((1 - reliability) * mean_m) ** 2 * pooled / max(mm, pooled),
            ability_variance=reliability * sampling,
            ability_sd=float(np.sqrt(max(between, 0))),
            grade_sd=float(np.sqrt(hh / freedom + mean_h.var())),
            within=within,
            most_extra=max(most_extra, 1e-6),
            freedom=freedom,
        )

    def variance(self, extra: float) -> Floats:
        """How far a group that grades like the rest strays from the line."""
        return (
            self.noise
            + extra**2 * self.ability_variance
            + (UNSCORED_SHARE * (self.within + extra) * self.ability_sd) ** 2
        )

    def residuals(self) -> tuple[Floats, Floats]:
        """Each group's distance from the line that the other groups give, and its standard error.

        The line is fitted with Tukey's biweight, so that a few lenient groups don't pull it. `extra` has a
        prior in the middle of its bounds, which decides when the groups are too few to show a slope.
        """
        design = self.grade_sd * (self.ability[:, None] / self.grade_sd) ** np.arange(4)
        prior = np.array([0, self.most_extra / 2, 0, 0])
        precision = np.diag([0, 12 / self.most_extra**2, *CURVATURE_SDS**-2])
        line = prior.copy()
        line[0] = np.median(self.y - design @ prior) / self.grade_sd
        for _ in range(30):
            variance = self.variance(line[1])
            z = (self.y - design @ line) / np.sqrt(variance)
            z /= max(1.0, 1.4826 * float(np.median(abs(z))))
            weight = np.maximum(1 - (z / BIWEIGHT_LIMIT) ** 2, 0) ** 2 / variance
            covariance = np.linalg.inv((design.T * weight) @ design + precision)
            line = covariance @ ((design.T * weight) @ self.y + precision @ prior)
            line[1] = np.clip(line[1], 0, self.most_extra)
        # A group pulls the line toward itself by its leverage. Of two groups, each would show half the gap.
        of_line = ((design @ covariance) * design).sum(axis=1)
        left = (1 - weight * of_line).clip(1e-9)
        return (self.y - design @ line) / left, np.sqrt(variance + of_line / left)
