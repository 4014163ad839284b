"""Linear discriminant analysis (Smolentzov 2013, section 3.6.2)."""

from dataclasses import dataclass

import numpy as np

from classifiers.calibration.confidence import softmax
from classifiers.scale import Floats, Scale
from classifiers.scorers.tabular import TabularScorer
from classifiers.splits import Ints
from classifiers.state import State, stored

LEAST_SPREAD = 1e-4
"""A direction with less spread within the grades is taken to have none."""


@dataclass(eq=False)
class DiscriminantAnalysis(TabularScorer):
    """One linear function a grade; the highest wins. It has nothing to tune."""

    name = "lda"
    scale: Scale | None = None

    def _learn(self, matrix: Floats, classes: Ints) -> State:
        """As scikit-learn's solver `svd`, which takes no weights."""
        counts = np.ones(len(classes)) if self._weights is None else self._weights
        members = (classes == np.arange(len(self.levels_))[:, None]) * counts
        priors, weights = members.sum(axis=1) / counts.sum(), np.zeros((len(members), matrix.shape[1]))
        # LDA measures in units of the spread within a grade, so it can't use a column that has none.
        usable = (matrix != matrix[members.argmax(axis=1)][classes]).any(axis=0)
        if not usable.any():
            return {"weights": weights, "intercepts": np.log(priors)}
        means = members @ matrix[:, usable] / members.sum(axis=1)[:, None]
        within = (matrix[:, usable] - means[classes]) * np.sqrt(counts / counts.sum())[:, None]
        spread = np.linalg.norm(within, axis=0)
        _, sizes, axes = np.linalg.svd(within / spread, full_matrices=False)
        whitening = (axes[sizes > LEAST_SPREAD] / spread).T / sizes[sizes > LEAST_SPREAD]
        centre = priors @ means
        places = (means - centre) @ whitening
        weights[:, usable] = places @ whitening.T
        intercepts = np.log(priors) - (places**2).sum(axis=1) / 2 - weights[:, usable] @ centre
        return {"weights": weights, "intercepts": intercepts}

    def _classify(self, matrix: Floats) -> tuple[Ints, Floats]:
        scores = matrix @ self.learned_["weights"].T + self.learned_["intercepts"]
        return scores.argmax(axis=1), softmax(scores)

    def _checked(self, state: State) -> State:
        return {
            "weights": stored(state, "weights", len(self.levels_), len(self.columns_)),
            "intercepts": stored(state, "intercepts", len(self.levels_)),
        }
