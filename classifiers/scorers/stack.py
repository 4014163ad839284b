"""The most accurate scorer: stacked generalisation (Wolpert 1992) over a list of learners."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from classifiers.inputs import InputKind
from classifiers.scale import Floats, Scale
from classifiers.scorers.blend import blend_weights, imputed_traits, prior_blends
from classifiers.scorers.learners.block_ridge import KernelSettings
from classifiers.scorers.learners.contract import Learner, StackInputs, Term
from classifiers.scorers.learners.linear import FeatureRidge, LinearTerm, NgramRidge
from classifiers.scorers.learners.regressor import UserRegressor
from classifiers.scorers.learners.trees import RegressionTrees
from classifiers.scorers.learners.vector_ridge import VectorRidge
from classifiers.scorers.ordinal import OrdinalScorer, inner_folds
from classifiers.scorers.standardiser import Standardiser
from classifiers.state import State
from classifiers.tables import as_table

LEARNERS: tuple[Learner, ...] = (
    FeatureRidge(prior_weight=0.05),
    RegressionTrees(prior_weight=0.25),
    NgramRidge(0.1, KernelSettings(penalty=0.5, idf_power=2, dense_weight=0.1, second_order_weight=0)),
    NgramRidge(0.6, KernelSettings(penalty=2.5, idf_power=0.5, dense_weight=0.7, second_order_weight=0.7)),
    VectorRidge(prior_weight=0.7),
)
"""docs/accuracy.md says on what data these numbers were chosen."""


def _merged(terms: list[Term]) -> list[Term]:
    kinds = dict.fromkeys(type(term) for term in terms)
    return [term for kind in kinds for term in kind.merged([term for term in terms if type(term) is kind])]


@dataclass(eq=False)
class Stack(OrdinalScorer):
    """The value is the sum of `terms_`. The blend and the cut points come from inner folds."""

    name = "stack"
    scale: Scale | None = None
    seed: int = 0
    regressors: Sequence[Any] = ()

    if TYPE_CHECKING:  # A field would be a parameter.
        inner_correlation_: float = 0.0

    @property
    def exportable(self) -> bool:
        return self.regressors in ((), [])

    def _learners(self) -> list[Learner]:
        own = [learner for learner in LEARNERS if learner.needs in self.kinds_.values()]
        regressors = self.regressors if isinstance(self.regressors, list | tuple) else [self.regressors]
        return [*own, *map(UserRegressor, regressors)]

    def _stack_inputs(self, table: pd.DataFrame) -> StackInputs:
        return StackInputs(table, self.kinds_, self.standardiser_.apply(table[self._named()]))

    def _named(self) -> list[str]:
        return [name for name, kind in self.kinds_.items() if kind == InputKind.NAMED]

    def _fit(self, table: pd.DataFrame, values: Floats, groups: NDArray[Any] | None) -> None:
        self._fit_together([self], table, values[:, None], groups)

    def fit_traits(
        self, X: Any, traits: Floats, scales: Sequence[Scale], groups: ArrayLike | None = None
    ) -> list[Self]:
        """A fitted copy for each column of `traits`, which holds values on its scale, or NaN.

        The learners fit all traits at once, and each trait's blend draws on the estimates of them all.
        """
        table, stacks = as_table(X), [copy(self) for _ in scales]
        for stack, scale, values in zip(stacks, scales, traits.T, strict=True):
            stack.scale = scale
            stack.prepare(table[~np.isnan(values)], values[~np.isnan(values)])
        if stacks:
            graded = ~np.isnan(traits).all(axis=1)
            groups = None if groups is None else np.asarray(groups)[graded]
            stacks[0]._fit_together(stacks, table[graded], traits[graded], groups)
        return stacks

    def _fit_together(
        self, stacks: list[Self], table: pd.DataFrame, traits: Floats, groups: NDArray[Any] | None
    ) -> None:
        self.standardiser_ = Standardiser.fit(table[self._named()])
        inputs, learners = self._stack_inputs(table), self._learners()
        targets = imputed_traits((traits - np.nanmean(traits, axis=0)) / np.nanstd(traits, axis=0))
        folds = inner_folds(traits[:, 0] if len(stacks) == 1 else targets.mean(axis=1), groups, self.seed)
        fits = [learner.fit(inputs, targets, folds, self.seed) for learner in learners]
        out_of_fold = np.hstack([fit.out_of_fold for fit in fits])
        priors = prior_blends([learner.prior_weight for learner in learners], len(stacks))
        for stack, values, target, prior in zip(stacks, traits.T, targets.T, priors, strict=True):
            known = ~np.isnan(values)
            blend = blend_weights(out_of_fold[known], target[known], prior)
            blended = out_of_fold[known] @ blend
            slope, shift = stack._calibrate(blended, values[known])
            terms = [
                fit.term(part) for fit, part in zip(fits, slope * blend.reshape(len(fits), -1), strict=True)
            ]
            stack.standardiser_ = self.standardiser_
            stack.terms_ = _merged([*terms, LinearTerm.constant(shift, inputs)])
            stack.inner_correlation_ = float(np.corrcoef(blended, target[known])[0, 1]) if slope else 0.0

    def _estimate(self, table: pd.DataFrame) -> Floats:
        inputs = self._stack_inputs(table)
        return sum((term.values(inputs) for term in self.terms_), np.zeros(len(table)))

    def _export(self) -> State:
        entries = {key: value for term in self.terms_ for key, value in term.export().items()}
        return {**super()._export(), "features": self.standardiser_.export(), **entries}

    def _restore(self, state: State) -> None:
        super()._restore(state)
        self.standardiser_ = Standardiser.restore(state["features"], len(self._named()))
        term_classes = dict.fromkeys(learner.term_class for learner in self._learners())
        self.terms_ = [term_class.restore(state, self.kinds_) for term_class in term_classes]


class SingleRegressor(Stack):
    """A stack whose only learner is the user's."""

    name = "regressor"
    exportable = False

    def __init__(self, regressor: Any = None, scale: Scale | None = None, seed: int = 0) -> None:
        self.regressor, self.scale, self.seed = regressor, scale, seed

    def _learners(self) -> list[Learner]:
        return [UserRegressor(self.regressor)]
