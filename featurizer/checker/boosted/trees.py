"""Gradient-boosted decision trees as plain arrays, so that a stored model holds no code."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np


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

    @classmethod
    def mean_of(cls, models: Sequence[Any]) -> "BoostedTrees":
        """The mean log odds of two-class HistGradientBoostingClassifiers, whose trees aren't public."""
        trees = [tree.nodes for model in models for (tree,) in model._predictors]
        sizes = [len(tree) for tree in trees]
        nodes, roots = np.concatenate(trees), np.cumsum([0, *sizes[:-1]])
        children = np.column_stack([nodes["left"], nodes["right"]]) + np.repeat(roots, sizes)[:, None]
        children = np.where(nodes["is_leaf"][:, None], np.arange(len(nodes))[:, None], children)
        return cls(
            nodes["feature_idx"].astype(np.int16),
            nodes["num_threshold"],
            children.astype(np.int32),
            (nodes["value"] / len(models)).astype(np.float32),
            roots.astype(np.int32),
            np.mean([model._baseline_prediction for model in models]),
        )

    def log_odds(self, rows: np.ndarray) -> np.ndarray:
        nodes = np.broadcast_to(self.roots, (len(rows), len(self.roots)))
        starts = np.arange(len(rows))[:, None] * rows.shape[1]
        for _ in range(len(self.value)):
            is_above = rows.take(starts + self.column.take(nodes)) > self.limit.take(nodes)
            nodes, before = self.children.take(2 * nodes + is_above), nodes
            if np.array_equal(nodes, before):
                break
        return self.value.take(nodes).sum(axis=1) + self.baseline
