"""Support vector machines on features scaled to [0, 1] (Smolentzov 2013, section 3.6.3)."""

import warnings
from abc import abstractmethod
from dataclasses import dataclass
from typing import Any

import numpy as np

from classifiers.errors import DataError
from classifiers.scale import Floats, Scale
from classifiers.scorers.registry import svm_refusal
from classifiers.scorers.tabular import TabularScorer
from classifiers.splits import Ints
from classifiers.state import State, stored

ITERATIONS_PER_ESSAY = 100
MIN_ITERATIONS = 20_000


class Svm(TabularScorer):
    """One machine for each pair of grades; the grade that wins the most pairs is given."""

    C: float
    max_iter: int | None

    @abstractmethod
    def _settings(self) -> dict[str, Any]:
        """The kernel's parameters, as SVC takes them."""

    @abstractmethod
    def _kernel(self, rows: Floats, vectors: Floats) -> Floats: ...

    def _learn(self, matrix: Floats, classes: Ints) -> State:
        from sklearn.exceptions import ConvergenceWarning
        from sklearn.svm import SVC

        if refusal := svm_refusal(len(matrix), len(self.levels_)):
            raise DataError(refusal)
        low, span = matrix.min(axis=0), np.ptp(matrix, axis=0)
        factor = 1 / np.where(span < 10 * np.finfo(float).eps, 1, span)
        offset = -low * factor
        limit = self.max_iter or max(MIN_ITERATIONS, ITERATIONS_PER_ESSAY * len(matrix))
        svc = SVC(C=self.C, max_iter=limit, random_state=0, **self._settings())
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", ConvergenceWarning)
            warnings.filterwarnings("ignore", "The number of unique classes")
            svc.fit(matrix * factor + offset, classes, self._weights)
        self.converged_, self.n_iter_ = bool(svc.fit_status_ == 0), svc.n_iter_
        self.hard_margin_ = bool(np.abs(svc.dual_coef_).max(initial=0) < self.C)
        # For two grades scikit-learn turns libsvm's signs around.
        sign = -1 if len(self.levels_) == 2 else 1
        return {
            "factor": factor,
            "offset": offset,
            "vectors": svc.support_vectors_,
            "counts": svc.n_support_,
            "weights": sign * svc.dual_coef_,
            "intercepts": sign * svc.intercept_,
            "kernel": {name: float(value) for name, value in self._settings().items() if name != "kernel"},
        }

    def _margins(self, matrix: Floats) -> Floats:
        """[row, i, j]: by how much grade i beats grade j, for i < j. The layout is libsvm's."""
        learned, count = self.learned_, len(self.levels_)
        kernel = self._kernel(matrix * learned["factor"] + learned["offset"], learned["vectors"])
        parts = np.zeros((len(matrix), count, count))
        ends = np.cumsum(learned["counts"], dtype=np.intp)
        for grade, own in enumerate(map(slice, [0, *ends], ends)):
            parts[:, grade, np.arange(count) != grade] = kernel[:, own] @ learned["weights"][:, own].T
        intercepts = np.zeros((count, count))
        intercepts[np.triu_indices(count, 1)] = learned["intercepts"]
        return np.triu(parts + parts.transpose(0, 2, 1) + intercepts, 1)

    def _classify(self, matrix: Floats) -> tuple[Ints, Floats]:
        margins = self._margins(matrix)
        votes = (margins > 0).sum(axis=2) + np.triu(margins <= 0, 1).sum(axis=1)
        # Twice a margin is read as the pair's log odds, which gives each grade 1 / sum of the odds against.
        against = np.exp((2 * (margins.transpose(0, 2, 1) - margins)).clip(-100, 100))
        weights = 1 / against.sum(axis=2)
        return votes.argmax(axis=1), weights / weights.sum(axis=1, keepdims=True)

    def _checked(self, state: State) -> State:
        levels, width = len(self.levels_), len(self.columns_)
        vectors = stored(state, "vectors", None, width)
        counts = stored(state, "counts", levels, kinds="iu")
        if counts.min() < 0 or sum(counts.tolist()) != len(vectors) or svm_refusal(len(vectors), levels):
            raise ValueError("'counts' doesn't match the support vectors")
        kernel = {name: float(stored(state["kernel"], name)) for name in self._settings() if name != "kernel"}
        if min(kernel.values()) < 0 or kernel.get("degree", 1) % 1:
            raise ValueError("'kernel' has an impossible parameter")
        return {
            "factor": stored(state, "factor", width),
            "offset": stored(state, "offset", width),
            "vectors": vectors,
            "counts": counts,
            "weights": stored(state, "weights", levels - 1, len(vectors)),
            "intercepts": stored(state, "intercepts", levels * (levels - 1) // 2),
            "kernel": kernel,
        }


@dataclass(eq=False)
class RbfSvm(Svm):
    """An SVM with the kernel exp(-gamma |x - y|^2)."""

    name = "svm-rbf"
    C: float = 8.0
    gamma: float = 0.125
    max_iter: int | None = None
    scale: Scale | None = None

    def _settings(self) -> dict[str, Any]:
        return {"kernel": "rbf", "gamma": self.gamma}

    def _kernel(self, rows: Floats, vectors: Floats) -> Floats:
        distances = (rows**2).sum(axis=1)[:, None] - 2 * rows @ vectors.T + (vectors**2).sum(axis=1)
        return np.exp(-self.learned_["kernel"]["gamma"] * distances.clip(0))


@dataclass(eq=False)
class PolySvm(Svm):
    """An SVM with the kernel (gamma x·y + coef0)^degree."""

    name = "svm-poly"
    C: float = 0.5
    gamma: float = 0.25
    degree: int = 3
    coef0: float = 1.0
    max_iter: int | None = None
    scale: Scale | None = None

    def _settings(self) -> dict[str, Any]:
        return {"kernel": "poly", "gamma": self.gamma, "degree": self.degree, "coef0": self.coef0}

    def _kernel(self, rows: Floats, vectors: Floats) -> Floats:
        kernel = self.learned_["kernel"]
        return (kernel["gamma"] * (rows @ vectors.T) + kernel["coef0"]) ** kernel["degree"]
