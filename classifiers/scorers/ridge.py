"""A transparent ordinal scorer: a weighted sum of the named features, then cut points."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from classifiers.scale import Floats, Scale
from classifiers.scorers.ordinal import OrdinalScorer, inner_folds, weighted_sum
from classifiers.scorers.standardiser import Standardiser
from classifiers.splits import Ints
from classifiers.state import State, stored

PENALTIES = np.logspace(-0.5, 3.5, 9)


class RidgeFit(NamedTuple):
    weights: Floats
    intercept: float
    out_of_fold: Floats


def fit_line(matrix: Floats, values: Floats, folds: Ints, sample_weight: Floats | None = None) -> RidgeFit:
    """Ridge regression, with the penalty that has the least squared error out of fold."""
    counts = np.ones(len(values)) if sample_weight is None else sample_weight
    both = np.column_stack([matrix, values, np.ones(len(values))]) * np.sqrt(counts)[:, None]
    products = both.T @ both

    def without(rows: Floats) -> tuple[Floats, Floats]:
        """The weights and the intercept for every penalty at once, from the other rows' sums."""
        sums = products - rows.T @ rows
        means = sums[-1, :-1] / sums[-1, -1]
        scatter = sums[:-1, :-1] - sums[-1, -1] * np.outer(means, means)
        variances, axes = np.linalg.eigh(scatter[:-1, :-1])
        weights = axes @ ((scatter[-1, :-1] @ axes)[:, None] / (variances[:, None] + PENALTIES))
        return weights, means[-1] - means[:-1] @ weights

    out_of_fold = np.empty((len(values), len(PENALTIES)))
    for fold in np.unique(folds):
        weights, intercepts = without(both[folds == fold])
        out_of_fold[folds == fold] = matrix[folds == fold] @ weights + intercepts
    best = (counts @ (out_of_fold - values[:, None]) ** 2).argmin()
    weights, intercepts = without(both[:0])
    return RidgeFit(weights[:, best], float(intercepts[best]), out_of_fold[:, best])


@dataclass(eq=False)
class RidgeRegression(OrdinalScorer):
    """The penalty, the rescaling to the grades' mean and spread, and the cuts come from inner folds."""

    name = "ridge"
    scale: Scale | None = None
    seed: int = 0

    def _fit(self, table: pd.DataFrame, values: Floats, groups: NDArray[Any] | None) -> None:
        self.standardiser_ = Standardiser.fit(table)
        folds = inner_folds(values, groups, self.seed)
        line = fit_line(self.standardiser_.apply(table), values, folds, self._weights)
        slope, shift = self._calibrate(line.out_of_fold, values)
        self.weights_, self.intercept_ = slope * line.weights, slope * line.intercept + shift

    def _estimate(self, table: pd.DataFrame) -> Floats:
        return self.intercept_ + weighted_sum(self.standardiser_.apply(table), self.weights_)

    def _export(self) -> State:
        line = {"weights": self.weights_, "intercept": self.intercept_}
        return {**super()._export(), "features": self.standardiser_.export(), **line}

    def _restore(self, state: State) -> None:
        super()._restore(state)
        self.standardiser_ = Standardiser.restore(state["features"], len(self.columns_))
        self.weights_ = stored(state, "weights", len(self.columns_))
        self.intercept_ = float(stored(state, "intercept"))
