"""Percentile bootstrap intervals, in a time that hardly grows with the number of essays."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Self

import numpy as np

from classifiers.agreement.sums import Bins
from classifiers.scale import Floats
from classifiers.splits import Ints, group_numbers

RESAMPLES = 1000
MAX_BLOCKS = 1000


@dataclass(frozen=True)
class Resampling:
    """Essays are dealt at random into blocks, and a resample draws blocks with replacement.

    Up to MAX_BLOCKS essays a block is one essay. Beyond that the blocks' sums are still independent draws
    from one distribution, so a statistic of the sums varies as it would if essays were drawn.
    """

    blocks: Bins
    weights: Floats
    """How often each block counts. The first row is the sample itself, the others are resamples."""

    @classmethod
    def of(cls, columns: Sequence[Floats], rng: np.random.Generator, clusters: Ints | None = None) -> Self:
        """The same resamples for the same essays, in any order. A cluster's essays share a block."""
        units = group_numbers(clusters, len(columns[0]))
        if clusters is not None:
            columns = [Bins(units, 0).total(np.nan_to_num(column).round(6)) for column in columns]
        n = len(columns[0])
        size = min(max(n, 1), MAX_BLOCKS)
        block = np.empty(n, dtype=np.intp)
        block[np.lexsort(columns[::-1])] = rng.permutation(n) % size
        drawn = Bins(np.repeat(np.arange(RESAMPLES), size), RESAMPLES)
        weights = drawn.counts(rng.integers(size, size=RESAMPLES * size), size)
        return cls(Bins(block[units], size), np.vstack([np.ones(size), weights]))


@dataclass(frozen=True)
class Estimate:
    value: float
    draws: Floats = field(default_factory=lambda: np.full(RESAMPLES, np.nan))
    """Its value in each resample, with NaN where it has none."""
    reason: str = ""
    """Why it is unavailable, where the value is NaN."""
    stated_interval: tuple[float, float] | None = None
    """One that was found in a better way, and replaces the resamples'."""

    @classmethod
    def of(cls, series: Floats, reason: str) -> Self:
        """From a statistic's value for each row of `Resampling.weights`."""
        return cls(float(series[0]), series[1:]) if np.isfinite(series[0]) else cls.missing(reason)

    @classmethod
    def missing(cls, reason: str) -> Self:
        return cls(float("nan"), reason=reason)

    @property
    def available(self) -> bool:
        return bool(np.isfinite(self.value))

    @property
    def interval(self) -> tuple[float, float] | None:
        """The middle 95% of the resamples, unless the statistic is undefined in over a tenth of them."""
        if self.stated_interval:
            return self.stated_interval
        defined = self.draws[np.isfinite(self.draws)]
        if len(defined) < 0.9 * RESAMPLES:
            return None
        low, high = np.percentile(defined, [2.5, 97.5])
        return float(low), float(high)

    def less(self, amount: float) -> "Estimate":
        return Estimate(self.value - amount, self.draws - amount, self.reason)

    def minus(self, other: "Estimate") -> "Estimate":
        """The paired difference: both must come from the same resamples."""
        if not (self.available and other.available):
            return Estimate.missing(self.reason or other.reason)
        return Estimate(self.value - other.value, self.draws - other.draws)

    @property
    def p(self) -> float:
        """The two-sided p-value of 0: twice the share of resamples on its rarer side."""
        if self.interval is None:
            return float("nan")
        rarer = min(np.sum(self.draws <= 0), np.sum(self.draws >= 0))
        return min(1.0, 2 * float(rarer + 1) / float(np.isfinite(self.draws).sum() + 1))
