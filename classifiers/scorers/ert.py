"""Extremely randomized trees (Smolentzov 2013, section 3.6.4)."""

import copy
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from numbers import Integral
from typing import Any, Self

import numpy as np

from classifiers.errors import DataError
from classifiers.scale import Floats, Scale
from classifiers.scorers.forest import LEAF, checked_forest, outcomes_reached
from classifiers.scorers.tabular import TabularScorer
from classifiers.splits import Ints
from classifiers.state import State, stored


def grow(
    matrix: Floats,
    classes: Ints,
    trees: int,
    seed: int,
    max_features: int | str = "sqrt",
    bootstrap: bool = False,
    sample_weight: Floats | None = None,
) -> Iterator[Any]:
    """The `tree_` of each tree in `ExtraTreesClassifier(trees, random_state=seed)`.

    Growing them one by one spares the memory of a whole forest, and on small sets most of the time.
    """
    from sklearn import config_context
    from sklearn.tree import ExtraTreeClassifier

    cells, random = matrix.astype(np.float32), np.random.RandomState()
    tree = ExtraTreeClassifier(max_features=max_features, random_state=random)
    for tree_seed in np.random.RandomState(seed).randint(np.iinfo(np.int32).max, size=trees):
        weights = sample_weight
        if bootstrap:
            random.seed(tree_seed)
            drawn = np.bincount(random.randint(0, len(cells), len(cells)), minlength=len(cells))
            weights = drawn.astype(float) if sample_weight is None else drawn * sample_weight
        random.seed(tree_seed)
        with warnings.catch_warnings(), config_context(skip_parameter_validation=True):
            warnings.filterwarnings("ignore", "The number of unique classes")
            tree.fit(cells, classes, sample_weight=weights, check_input=False)
        yield tree.tree_


@dataclass(eq=False)
class ExtraTrees(TabularScorer):
    """A forest whose trees' probabilities are averaged. A leaf's `link` is its row in `shares`."""

    name = "ert"
    n_estimators: int = 300
    max_features: int = 7
    bootstrap: bool = False
    seed: int = 0
    scale: Scale | None = None

    def first(self, trees: int) -> Self:
        """The fitted scorer that `n_estimators=trees` would have given."""
        smaller = copy.copy(self)
        smaller.n_estimators = trees
        smaller.learned_ = {**self.learned_, "roots": self.learned_["roots"][:trees]}
        return smaller

    def _learn(self, matrix: Floats, classes: Ints) -> State:
        for name, value in {"n_estimators": self.n_estimators, "max_features": self.max_features}.items():
            if not isinstance(value, Integral) or value < 1:
                raise DataError(f"{name} is a whole number from 1, but got {value!r}.")
        max_features = min(self.max_features, matrix.shape[1])
        # Most leaves hold one grade, and share the first rows.
        shares = [np.eye(len(self.levels_))]
        roots, features, thresholds, links = [0], [], [], []
        known = len(self.levels_)
        for tree in grow(
            matrix, classes, self.n_estimators, self.seed, max_features, self.bootstrap, self._weights
        ):
            leaf, share = tree.children_right < 0, tree.value[:, 0]
            link = np.where(leaf, share.argmax(axis=1), tree.children_right + roots[-1])
            mixed = np.flatnonzero(leaf & (share.max(axis=1) < 1))
            link[mixed] = known + np.arange(len(mixed))
            known += len(mixed)
            shares.append(share[mixed])
            features.append(np.where(leaf, LEAF, tree.feature).astype(np.int32))
            thresholds.append(np.where(leaf, 0, tree.threshold))
            links.append(link.astype(np.int32))
            roots.append(roots[-1] + tree.node_count)
        return {
            "roots": np.array(roots[:-1], dtype=np.int32),
            "feature": np.concatenate(features),
            "threshold": np.concatenate(thresholds),
            "link": np.concatenate(links),
            "shares": np.concatenate(shares),
        }

    def _classify(self, matrix: Floats) -> tuple[Ints, Floats]:
        # Adding tree by tree, as scikit-learn does, breaks ties as it does.
        total = sum(self.learned_["shares"][leaves] for leaves in outcomes_reached(self.learned_, matrix))
        probabilities = np.divide(total, len(self.learned_["roots"]))
        return probabilities.argmax(axis=1), probabilities

    def _checked(self, state: State) -> State:
        shares = stored(state, "shares", None, len(self.levels_))
        if (shares < 0).any() or not np.allclose(shares.sum(axis=1), 1):
            raise ValueError("'shares' are not probabilities")
        return {**checked_forest(state, len(self.columns_), len(shares)), "shares": shares}
