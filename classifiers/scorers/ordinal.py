"""What the ordinal scorers share: a continuous value for each essay, then cut points."""

from abc import abstractmethod
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from classifiers.calibration.confidence import Confidence
from classifiers.calibration.cuts import Cuts, rescaling
from classifiers.scale import Floats
from classifiers.scorers.base import Decision, Scorer
from classifiers.splits import Ints, group_numbers, make_folds
from classifiers.state import State

INNER_FOLDS = 10
ROWS_AT_ONCE = 1024


def inner_folds(values: Floats, groups: NDArray[Any] | None, seed: int) -> Ints:
    """Folds inside the training essays, in whole groups. A single group has to be split."""
    numbers = group_numbers(groups, len(values))
    if numbers.max() == 0:
        numbers = np.arange(len(values))
    return make_folds(range(len(values)), values, numbers, min(INNER_FOLDS, int(numbers.max()) + 1), seed)


def weighted_sum(matrix: Floats, weights: Floats) -> Floats:
    """`matrix @ weights`, but the same to the last bit for a row in any batch, which BLAS doesn't promise."""
    return (np.ascontiguousarray(matrix) * weights).sum(axis=1)


class OrdinalScorer(Scorer):
    cuts_: Cuts
    chances_: Confidence
    """Each grade's probability given the value. A model file keeps its own, from the outer folds."""

    @abstractmethod
    def _estimate(self, table: pd.DataFrame) -> Floats:
        """Each essay's value, in the scale's units."""

    def _calibrate(self, out_of_fold: Floats, human: Floats) -> tuple[float, float]:
        """Learn the cut points. Returns the slope and intercept that make a regression's result a value."""
        slope, intercept = rescaling(out_of_fold, human, self._weights)
        values = slope * out_of_fold + intercept
        self.cuts_ = Cuts.fit(values, human, self.scale_, self._weights)
        self.chances_ = Confidence.by_bayes(human, values, self.scale_, self._weights)
        return slope, intercept

    def _probabilities(self, table: pd.DataFrame) -> Floats:
        chances = self.chances_.level_chances(self._decide(table).values)
        chances = chances[:, self.scale_.index(self.levels_)] + np.finfo(float).tiny
        return chances / chances.sum(axis=1, keepdims=True)

    def _decide(self, table: pd.DataFrame) -> Decision:
        values = np.empty(len(table))
        for start in range(0, len(table), ROWS_AT_ONCE):
            values[start : start + ROWS_AT_ONCE] = self._estimate(table.iloc[start : start + ROWS_AT_ONCE])
        return Decision(self.cuts_.grades(values), values)

    def _export(self) -> State:
        return {"cuts": self.cuts_.export()}

    def _restore(self, state: State) -> None:
        self.cuts_ = Cuts.restore(state["cuts"])
        if not np.array_equal(self.cuts_.levels, self.levels_):
            raise ValueError("the cut points are not between the levels")
