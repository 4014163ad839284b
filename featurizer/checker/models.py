"""The two small learners that the detectors are made of, as plain arrays."""

from dataclasses import dataclass

import numpy as np

from featurizer.checker.blas import one_blas_thread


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


@dataclass(frozen=True)
class Network:
    hidden: np.ndarray
    biases: np.ndarray
    output: np.ndarray
    offset: np.ndarray

    def score(self, measures: np.ndarray) -> np.ndarray:
        with one_blas_thread():
            return np.maximum(measures @ self.hidden + self.biases, 0) @ self.output + self.offset
