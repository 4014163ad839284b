"""The sums over essays from which the statistics follow.

Each sum has one row a set of essays, so one formula serves the whole table, its groups and its resamples.
"""

from dataclasses import dataclass, fields
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from classifiers.errors import DataError
from classifiers.scale import Floats, Scale
from classifiers.splits import Ints

TRIM_MARGIN = 0.4998
"""How far beyond the scale's ends a continuous score may lie, in steps. It still rounds to the end."""


@dataclass(frozen=True)
class WidenedScale(Scale):
    """With more levels than the grades show, so that a score beyond them matches no grade."""

    failing: int = 0
    """The position of the lowest level before it was widened."""


def trim(system: ArrayLike, scale: Scale) -> Floats:
    steps = np.diff(scale.values) if len(scale.values) > 1 else np.ones(1)
    low, high = scale.values[0] - TRIM_MARGIN * steps[0], scale.values[-1] + TRIM_MARGIN * steps[-1]
    return np.clip(np.asarray(system, dtype=float), low, high)


def pairs(human: ArrayLike, system: ArrayLike) -> tuple[Floats, Floats]:
    """The essays that have both grades."""
    h, m = np.asarray(human, dtype=float), np.asarray(system, dtype=float)
    if h.ndim != 1 or h.shape != m.shape:
        raise DataError(f"human and system need one grade an essay each, but got {h.shape} and {m.shape}.")
    both = np.isfinite(h) & np.isfinite(m)
    return h[both], m[both]


def ratio(numerator: Floats | float, denominator: Floats) -> Floats:
    """NaN unless the denominator is positive."""
    return numerator / np.where(denominator > 0, denominator, np.nan)


def variance(total: Floats, squares: Floats, n: Floats) -> Floats:
    """E X^2 - (E X)^2, and exactly 0 where only rounding error is left."""
    mean_square = ratio(squares, n)
    spread = mean_square - ratio(total, n) ** 2
    return np.where(spread <= 1e-11 * mean_square, 0.0, spread)


class Bins(NamedTuple):
    """A division of the essays into sets."""

    of: Ints
    size: int

    @classmethod
    def one(cls, n: int) -> Self:
        return cls(np.zeros(n, dtype=np.intp), 1)

    def where(self, chosen: NDArray[np.bool_]) -> "Bins":
        return Bins(self.of[chosen], self.size)

    def total(self, values: ArrayLike | None = None) -> Floats:
        """The sum of the values in each set; with none, the number of essays."""
        return np.bincount(self.of, values, self.size).astype(float)

    def mean(self, values: ArrayLike) -> Floats:
        return ratio(self.total(values), self.total())

    def counts(self, levels: Ints, width: int) -> Floats:
        """A row a set, and a column a level."""
        return Bins(self.of * width + levels, self.size * width).total().reshape(self.size, width)

    def cells(self, clusters: Ints | None) -> tuple["Bins", "Bins"]:
        """The essays by what each set has of each cluster, and these cells by set.

        A cluster is essays that aren't independent, such as one pupil's. Without any, a cell is an essay.
        """
        clusters = np.arange(len(self.of)) if clusters is None else clusters
        occurring, cell = np.unique(clusters * self.size + self.of, return_inverse=True)
        return Bins(cell, len(occurring)), Bins(occurring % self.size, self.size)

    def design_effect(self, values: Floats, clusters: Ints | None) -> tuple[Floats, Floats]:
        """How many times the clusters raise the variance of each set's mean (Kish 1965), and their number."""
        if clusters is None:
            return np.ones(self.size), self.total()
        (cells, sets), apart = self.cells(clusters), values - self.mean(values)[self.of]
        essays, count = self.total(), sets.total()
        between = sets.total(cells.total(apart) ** 2) * ratio(count, count - 1)
        return np.fmax(ratio(between, self.total(apart**2) * ratio(essays, essays - 1)), 1), count


@dataclass(frozen=True)
class Additive:
    """Sums whose rows can be added up."""

    def weighted(self, weights: Floats) -> Self:
        """New sets, each of which holds the present ones as many times as its row of weights says."""
        parts = {field.name: getattr(self, field.name) for field in fields(self)}
        return type(self)(
            **{name: weights @ part if isinstance(part, np.ndarray) else part for name, part in parts.items()}
        )


@dataclass(frozen=True)
class Sums(Additive):
    """H and M count from `origin`, which keeps the squares small. D is M - H. A level is the nearest one."""

    scale: Scale
    origin: float
    n: Floats
    h: Floats
    m: Floats
    hh: Floats
    mm: Floats
    hm: Floats
    d: Floats
    dd: Floats
    same_level: Floats
    next_level: Floats
    next_level_strict: Floats
    level_distance: Floats
    human_levels: Floats
    system_levels: Floats

    @classmethod
    def of(cls, human: Floats, system: Floats, scale: Scale, bins: Bins | None = None) -> Self:
        bins = bins or Bins.one(len(human))
        origin = float(np.median(human)) if len(human) else 0.0
        h, m, d = human - origin, system - origin, system - human
        i, j, levels = scale.index(human), scale.index(system), np.array(scale.values)
        near, failing = abs(i - j) <= 1, scale.failing if isinstance(scale, WidenedScale) else 0
        per_essay = (None, h, m, h * h, m * m, h * m, d, d * d)
        per_level = (i == j, near, near & ((i <= failing) == (j <= failing)), abs(levels[i] - levels[j]))
        totals = [bins.total(values) for values in (*per_essay, *per_level)]
        totals += [bins.counts(i, len(levels)), bins.counts(j, len(levels))]
        return cls(scale, origin, *totals)

    @property
    def human_variance(self) -> Floats:
        return variance(self.h, self.hh, self.n)

    @property
    def system_variance(self) -> Floats:
        return variance(self.m, self.mm, self.n)

    @property
    def covariance(self) -> Floats:
        product = ratio(self.hm, self.n) - ratio(self.h * self.m, self.n**2)
        return np.where(self.human_variance * self.system_variance == 0, 0.0, product)
