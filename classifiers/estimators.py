"""The scorers as scikit-learn estimators. Each adds `Estimator` to a class of `classifiers.scorers`."""

from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_array, check_is_fitted, column_or_1d, validate_data

from classifiers.agreement.kappa import qwk
from classifiers.errors import DataError
from classifiers.scale import Floats, as_number
from classifiers.scorers.base import Decision, Scorer
from classifiers.scorers.baseline import LengthBaseline
from classifiers.scorers.ert import ExtraTrees
from classifiers.scorers.lda import DiscriminantAnalysis
from classifiers.scorers.lstm.scorer import Lstm
from classifiers.scorers.ridge import RidgeRegression
from classifiers.scorers.stack import SingleRegressor, Stack
from classifiers.scorers.svm import PolySvm, RbfSvm
from classifiers.state import State
from classifiers.tables import as_table


class Estimator(ClassifierMixin, BaseEstimator, Scorer):
    """A DataFrame's columns are found by name, and an array's by position."""

    def fit(self, X: Any, y: ArrayLike, groups: ArrayLike | None = None) -> Self:
        table, grades = self._checked_table(X, reset=True), column_or_1d(y, warn=True)
        if grades.dtype == object:
            grades = pd.Series(grades).infer_objects().to_numpy()
        if grades.dtype.kind == "f" and not np.isfinite(grades).all():
            raise DataError("Some grades are missing: y has NaN or infinity. Leave those essays out.")
        self.grade_dtype_ = grades.dtype
        return super().fit(table, grades, groups)

    fit.__doc__ = Scorer.fit.__doc__

    def _checked_table(self, X: Any, reset: bool = False) -> pd.DataFrame:
        if isinstance(X, pd.DataFrame) and not reset:
            return X
        X = as_table(X) if isinstance(X, pd.DataFrame) else check_array(X, ensure_all_finite=False)
        return as_table(validate_data(self, X, reset=reset, skip_check_array=True))

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "kinds_")

    @property
    def classes_(self) -> NDArray[Any]:
        """The grades that it can give, sorted as scikit-learn expects. `levels_` has their values by rank."""
        return np.sort(self._as_given(self.levels_))

    def _as_given(self, values: Floats) -> NDArray[Any]:
        given, dtype = super()._as_given(values), getattr(self, "grade_dtype_", np.dtype(float))
        return given.astype(dtype) if dtype.kind in "iu" and (self.levels_ % 1 == 0).all() else given

    def decide(self, X: Any) -> Decision:
        """Each essay's grade and continuous value, both as numbers in the scale's units."""
        check_is_fitted(self)
        return super().decide(self._checked_table(X))

    def score(self, X: Any, y: ArrayLike) -> float:
        """Quadratic weighted kappa between `y` and the grades that it gives.

        Unless `scale` was given, a number in `y` may lie beyond the grades that it was trained on.
        """
        grades, given = self.decide(X).grades, column_or_1d(y)
        numbers = [as_number(grade) for grade in given] if self.scale is None else [None]
        return qwk(self._values(given) if None in numbers else np.array(numbers), grades)

    def export(self) -> State:
        """All that `restore` needs, in a form that doesn't depend on any library's classes."""
        check_is_fitted(self)
        return super().export()

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags


class WithProbabilities(Estimator):
    _probabilities: Any

    def predict_proba(self, X: Any) -> Floats:
        """Each essay's probability of each of `classes_`.

        A scorer with cut points gives the grade that serves QWK best, which need not be the likeliest.
        """
        check_is_fitted(self)
        table = self._own_columns(self._checked_table(X).rename(columns=str))
        return self._probabilities(table)[:, np.argsort(self._as_given(self.levels_))]


class WithWeights(Estimator):
    def fit(
        self, X: Any, y: ArrayLike, groups: ArrayLike | None = None, sample_weight: ArrayLike | None = None
    ) -> Self:
        """As `Scorer.fit`. An essay counts `sample_weight` times, and with 0 not at all."""
        if sample_weight is None:
            return super().fit(X, y, groups)
        X = X if isinstance(X, pd.DataFrame) else check_array(X, ensure_all_finite=False, estimator=self)
        weights, grades = np.asarray(sample_weight, dtype=float), column_or_1d(y, warn=True)
        if not weights.shape == grades.shape == (len(X),) or not np.isfinite(weights).all():
            raise DataError(f"sample_weight and y need a number for each of the {len(X)} essays.")
        if weights.min() < 0 or not (kept := weights > 0).any():
            raise DataError("No weight in sample_weight may be negative, and at least one must be non-zero.")
        self._weights = weights[kept]
        try:
            return super().fit(X[kept], grades[kept], None if groups is None else np.asarray(groups)[kept])
        finally:
            del self._weights


class StackScorer(WithProbabilities, Stack):
    """The most accurate scorer: a blend of ridge regressions and extremely randomized trees.

    It reads the named features, and the table's n-grams and encoder vectors if it has any.

    Parameters
    ----------
    scale : Scale, optional
        By default it is inferred from the grades.
    seed : int
        For the inner folds and the trees.
    regressors : list of scikit-learn regressors
        Further members of the blend, fitted as `RegressorScorer` fits one. With any, it can't be exported.

    Examples
    --------
    >>> words, grades = np.arange(100, 500, 10)[:, None], ["G"] * 20 + ["VG"] * 20
    >>> StackScorer().fit(words, grades).predict([[150], [450]]).tolist()
    ['G', 'VG']
    """


class RegressorScorer(WithProbabilities, SingleRegressor):
    """Any scikit-learn regressor, with the inner folds and the cut points of the other scorers.

    It can't be exported to a model file, which holds no code.

    Parameters
    ----------
    regressor : estimator
        It is cloned for each of ten inner folds and once for all essays. It gets a DataFrame of the named
        features, and the grades, in standard units and with nothing missing.
    scale : Scale, optional
        By default it is inferred from the grades.
    seed : int
        For the inner folds, and for each `random_state` that the regressor leaves at None.

    Examples
    --------
    >>> from sklearn.svm import SVR
    >>> words, grades = np.arange(100, 500, 10)[:, None], ["G"] * 20 + ["VG"] * 20
    >>> RegressorScorer(SVR()).fit(words, grades).predict([[150], [450]]).tolist()
    ['G', 'VG']
    """


class RidgeScorer(WithProbabilities, WithWeights, RidgeRegression):
    """Ridge regression on the named features, then cut points.

    Parameters
    ----------
    scale : Scale, optional
        By default it is inferred from the grades.
    seed : int
        For the inner folds, which choose the penalty and the cut points.

    Attributes
    ----------
    weights_ : ndarray
        What one standard deviation of each of `columns_` adds to the value.
    intercept_ : float
        The value of an average essay.

    Examples
    --------
    >>> words, grades = np.arange(100, 500, 10)[:, None], ["G"] * 20 + ["VG"] * 20
    >>> RidgeScorer().fit(words, grades).predict([[150], [450]]).tolist()
    ['G', 'VG']
    """


class LdaScorer(WithProbabilities, WithWeights, DiscriminantAnalysis):
    """Linear discriminant analysis on the named features (Smolentzov 2013, section 3.6.2).

    Parameters
    ----------
    scale : Scale, optional
        By default it is inferred from the grades.

    Examples
    --------
    >>> LdaScorer().fit([[100], [150], [400], [450]], ["G", "G", "VG", "VG"]).predict([[420]]).tolist()
    ['VG']
    """


class RbfSvmScorer(WithWeights, RbfSvm):
    """A support vector machine with the kernel exp(-gamma |x - y|^2), on named features scaled to [0, 1].

    Parameters
    ----------
    C, gamma : float
        As in scikit-learn's `SVC`.
    max_iter : int, optional
        Limits the solver: by default to 100 iterations an essay, and at least 20,000.
    scale : Scale, optional
        By default it is inferred from the grades.

    Attributes
    ----------
    converged_ : bool
        Whether `max_iter` was enough.
    hard_margin_ : bool
        Whether a larger `C` would change nothing.

    Examples
    --------
    >>> RbfSvmScorer().fit([[100], [150], [400], [450]], ["G", "G", "VG", "VG"]).predict([[420]]).tolist()
    ['VG']
    """


class PolySvmScorer(WithWeights, PolySvm):
    """As `RbfSvmScorer`, with the kernel (gamma x·y + coef0)^degree.

    Parameters
    ----------
    C, gamma, degree, coef0
        As in scikit-learn's `SVC`.
    max_iter : int, optional
        Limits the solver: by default to 100 iterations an essay, and at least 20,000.
    scale : Scale, optional
        By default it is inferred from the grades.

    Examples
    --------
    >>> PolySvmScorer().fit([[100], [150], [400], [450]], ["G", "G", "VG", "VG"]).predict([[420]]).tolist()
    ['VG']
    """


class ErtScorer(WithProbabilities, WithWeights, ExtraTrees):
    """Extremely randomized trees on the named features (Smolentzov 2013, section 3.6.4).

    Parameters
    ----------
    n_estimators, max_features, bootstrap
        As in scikit-learn's `ExtraTreesClassifier`.
    seed : int
        Its `random_state`.
    scale : Scale, optional
        By default it is inferred from the grades.

    Examples
    --------
    >>> ErtScorer(20).fit([[100], [150], [400], [450]], ["G", "G", "VG", "VG"]).predict([[420]]).tolist()
    ['VG']
    """


class LstmScorer(Estimator, Lstm):
    """The LSTM of Lilja (2018), on a column of word sequences. It needs the extra `neural`.

    Parameters
    ----------
    layers, units : int
        The number of LSTM layers, and their width.
    bidirectional : bool
    pooling : {"mean", "last"}
        Whether the states are averaged over the words, or the last one is taken.
    embeddings : {"random", "learned", "fixed"}
        The latter two start from `vectors`, and go on learning or stay as they are.
    vectors : WordVectors, optional
        Pretrained word vectors.
    head : {"softmax", "regression"}
    dimensions, vocabulary, max_words : int
        The width of random embeddings, the number of words that get one, and the words read of an essay.
    dropout, learning_rate, batch_size, epochs
        For training with Adam.
    held_out : float
        The share of the essays that choose the best epoch.
    seed : int
    scale : Scale, optional
        By default it is inferred from the grades.

    Attributes
    ----------
    epoch_ : int
        The chosen epoch.
    held_out_qwk_ : list of float
        Each epoch's QWK on the held-out essays.

    Examples
    --------
    >>> LstmScorer(layers=2, bidirectional=True)
    LstmScorer(bidirectional=True, layers=2)
    """


class LengthScorer(Estimator, LengthBaseline):
    """The baseline: one column, with cut points that give each grade its share of the training essays."""


ESTIMATORS: dict[str, type[Estimator]] = {
    estimator.name: estimator
    for estimator in (
        StackScorer, RegressorScorer, RidgeScorer, LdaScorer, RbfSvmScorer, PolySvmScorer, ErtScorer,
        LstmScorer, LengthScorer,
    )
}  # fmt: skip
