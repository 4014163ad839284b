"""What the thesis's four scorers share: named features, medians for what is missing, a level as a class."""

from abc import abstractmethod
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from classifiers.scale import Floats
from classifiers.scorers.base import Decision, Scorer
from classifiers.splits import Ints
from classifiers.state import State, stored
from classifiers.tables import as_matrix, filled, medians

ROWS_AT_ONCE = 256


class TabularScorer(Scorer):
    """Learns with scikit-learn, keeps the result as plain arrays, and predicts from those.

    The continuous value is the mean of the levels, weighted by their probabilities.
    """

    @abstractmethod
    def _learn(self, matrix: Floats, classes: Ints) -> State:
        """`classes` are positions in `levels_`, and each occurs."""

    @abstractmethod
    def _classify(self, matrix: Floats) -> tuple[Ints, Floats]:
        """Each row's class, and the probability of every class."""

    @abstractmethod
    def _checked(self, state: State) -> State:
        """What `_learn` gave, from a state that may be damaged."""

    def _fit(self, table: pd.DataFrame, values: Floats, groups: NDArray[Any] | None) -> None:
        matrix = as_matrix(table)
        self.fill_ = medians(matrix)
        classes = np.searchsorted(self.levels_, self.scale_.nearest(values))
        self.learned_ = self._learn(filled(matrix, self.fill_), classes)

    def _decide(self, table: pd.DataFrame) -> Decision:
        matrix = filled(as_matrix(table), self.fill_)
        decision = Decision(np.empty(len(matrix)), np.empty(len(matrix)))
        for start in range(0, len(matrix), ROWS_AT_ONCE):
            rows = slice(start, start + ROWS_AT_ONCE)
            classes, probabilities = self._classify(matrix[rows])
            decision.grades[rows] = self.levels_[classes]
            decision.values[rows] = (probabilities * self.levels_).sum(axis=1)
        return decision

    def _probabilities(self, table: pd.DataFrame) -> Floats:
        matrix = filled(as_matrix(table), self.fill_)
        parts = np.array_split(matrix, 1 + len(matrix) // ROWS_AT_ONCE)
        return np.concatenate([self._classify(part)[1] for part in parts])

    def _export(self) -> State:
        return {"fill": self.fill_, **self.learned_}

    def _restore(self, state: State) -> None:
        self.fill_ = stored(state, "fill", len(self.columns_))
        self.learned_ = self._checked(state)
