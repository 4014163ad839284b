"""Cut points, which turn a continuous value into a grade."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from classifiers.scale import Floats, Scale
from classifiers.state import State, stored

SMOOTHING_GRID = np.linspace(-6, 6, 121)
BANDWIDTH = 0.3
"""Both in standard deviations of the values."""
PRIOR_SAMPLE_SIZE = 20
"""The number of essays near a value that it takes to move its expected grade half-way off the line."""
WEAKEST_CORRELATION = 0.2
"""Values that tell less than this, or nothing, are still taken to rise with the grade."""


def _moments(values: Floats, weights: Floats | None) -> tuple[float, float]:
    """The mean and the standard deviation."""
    mean = np.average(values, weights=weights)
    return float(mean), float(np.sqrt(np.average((values - mean) ** 2, weights=weights)))


def rescaling(values: Floats, human: Floats, weights: Floats | None = None) -> tuple[float, float]:
    """The slope and intercept that give out-of-fold values the mean and spread of the human grades."""
    (centre, spread), (human_centre, human_spread) = _moments(values, weights), _moments(human, weights)
    slope = human_spread / spread if spread > 1e-6 * human_spread else 0.0
    return slope, human_centre - slope * centre


def _expected(standard: Floats, human: Floats, weights: Floats | None) -> Floats:
    """The mean of the centred human grades at each grid point: a line plus kernel-smoothed residuals."""
    least = WEAKEST_CORRELATION * _moments(human, weights)[1]
    slope = max(np.average(standard * human, weights=weights), least)
    nearness = np.exp(-0.5 * ((SMOOTHING_GRID[:, None] - standard) / BANDWIDTH) ** 2)
    nearness *= 1 if weights is None else weights
    bend = nearness @ (human - slope * standard) / (nearness.sum(axis=1) + PRIOR_SAMPLE_SIZE)
    return np.maximum.accumulate(slope * SMOOTHING_GRID + bend) + 0.01 * slope * SMOOTHING_GRID


@dataclass(frozen=True)
class Cuts:
    levels: Floats
    """The grades that can be given, lowest first: those that occur among the human ones."""
    points: Floats
    """A value above `points[i]` gets at least `levels[i + 1]`."""

    @classmethod
    def fit(cls, values: ArrayLike, human: ArrayLike, scale: Scale, weights: Floats | None = None) -> Self:
        """From out-of-fold values: an essay gets the level nearest to its expected grade, stretched.

        Expected grades crowd into the middle, and QWK is highest when they are stretched to the spread of the
        human ones. This has far fewer free parts to overfit than a search for the best cuts.
        """
        values, human = np.asarray(values, dtype=float), np.asarray(human, dtype=float)
        levels = np.unique(scale.nearest(human))
        (centre, spread), (human_centre, human_spread) = _moments(values, weights), _moments(human, weights)
        between = (levels[1:] + levels[:-1]) / 2 - human_centre
        if not rescaling(values, human, weights)[0]:
            return cls(levels, between + centre)
        standard = (values - centre) / spread
        expected = _expected(standard, human - human_centre, weights)
        stretch = human_spread / _moments(np.interp(standard, SMOOTHING_GRID, expected), weights)[1]
        return cls(levels, centre + spread * np.interp(between, expected * stretch, SMOOTHING_GRID))

    @classmethod
    def matching(cls, values: ArrayLike, human: ArrayLike, scale: Scale) -> Self:
        """The cuts that give each grade the share of the essays that it has among the human grades."""
        levels, counts = np.unique(scale.nearest(human), return_counts=True)
        return cls(levels, np.quantile(np.asarray(values, dtype=float), counts.cumsum()[:-1] / counts.sum()))

    def grades(self, values: ArrayLike) -> Floats:
        return self.levels[np.searchsorted(self.points, np.asarray(values, dtype=float))]

    def export(self) -> State:
        return dict(vars(self))

    @classmethod
    def restore(cls, state: State) -> Self:
        levels = stored(state, "levels", None).astype(float)
        points = stored(state, "points", len(levels) - 1).astype(float)
        if (np.diff(levels) <= 0).any() or (np.diff(points) < 0).any():
            raise ValueError("the cut points are out of order")
        return cls(levels, points)
