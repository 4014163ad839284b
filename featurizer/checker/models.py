"""The detectors' linear models of hashed patterns, as plain arrays."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class PatternModels:
    """A row, or an entry, for each linear model."""

    weights: np.ndarray
    """Whole numbers of one byte, in units of `steps`."""
    steps: np.ndarray
    intercepts: np.ndarray

    def odds(self, slots: np.ndarray) -> np.ndarray:
        sums = [weights.take(slots).sum(axis=0, dtype=np.int16) for weights in self.weights]
        return np.column_stack(sums) * self.steps + self.intercepts
