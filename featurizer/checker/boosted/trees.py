"""Gradient-boosted decision trees as plain arrays, so that a stored model holds no code."""

from dataclasses import dataclass

import numpy as np

from betyg_common.forest import leaves_reached


@dataclass(frozen=True)
class BoostedTrees:
    """An entry for each node of all the trees. A leaf is its own child."""

    column: np.ndarray
    limit: np.ndarray
    children: np.ndarray
    """Where to go with a value up to the limit, and with one above it."""
    value: np.ndarray
    roots: np.ndarray
    baseline: np.ndarray

    def log_odds(self, rows: np.ndarray) -> np.ndarray:
        nodes = leaves_reached(rows, self.roots, self.column, self.limit, self.children)
        return self.value.take(nodes).sum(axis=1) + self.baseline
