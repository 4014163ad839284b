"""What every scorer has in common: its input, its output and its stored form.

A scorer imports scikit-learn only to learn, so a stored one is loaded and applied without it.
`classifiers.estimators` makes a scikit-learn estimator of each.
"""

from abc import ABC, abstractmethod
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from classifiers.errors import DataError
from classifiers.inputs import InputKind
from classifiers.scale import Floats, Scale
from classifiers.scorers.registry import family
from classifiers.state import State
from classifiers.tables import as_table, columns_of


class Decision(NamedTuple):
    grades: Floats
    """The value of each essay's level on the scale."""
    values: Floats
    """The continuous estimate, in the scale's units."""


def checked_values(values: ArrayLike, scale: Scale) -> Floats:
    """Numeric grades, which may lie between the scale's levels but not beyond its ends."""
    values = np.asarray(values, dtype=float)
    if not np.isfinite(values).all():
        raise DataError("Some grades are missing. Leave those essays out.")
    low, high = scale.values[0], scale.values[-1]
    if len(beyond := values[(values < low - 1e-6) | (values > high + 1e-6)]):
        raise DataError(
            f"The grade {beyond[0]:g} is not on the scale {scale}, whose values run from {low:g} to "
            f"{high:g}. Correct the grades or the scale."
        )
    return values


class Scorer(ABC):
    name: ClassVar[str]
    """Its name in the registry, in model files and on the command line."""
    scale: Scale | None
    kinds_: dict[str, InputKind]
    """The columns that it needs, once fitted."""
    _weights: Floats | None = None
    """The essays' weights during a fit, for a scorer that takes any."""

    @abstractmethod
    def _fit(self, table: pd.DataFrame, values: Floats, groups: NDArray[Any] | None) -> None:
        """Learn from a table with the columns of `kinds_`."""

    @abstractmethod
    def _decide(self, table: pd.DataFrame) -> Decision: ...

    @abstractmethod
    def _export(self) -> State: ...

    @abstractmethod
    def _restore(self, state: State) -> None:
        """Take what `_export` gave. Raises ValueError, KeyError or TypeError if it is damaged."""

    def _inputs(self, table: pd.DataFrame) -> dict[str, InputKind]:
        """The columns to learn from: by default, all of the kinds that the registry gives."""
        kinds = columns_of(table, *family(self.name).reads)
        if InputKind.NAMED not in kinds.values():
            raise DataError("The table has no numeric features.")
        return kinds

    def fit(self, X: Any, y: ArrayLike, groups: ArrayLike | None = None) -> Self:
        """Learn from graded essays.

        Parameters
        ----------
        X : DataFrame or array-like of shape (essays, features)
            NaN stands for what is missing. ``X.attrs["kinds"]`` gives the `InputKind` of each column that
            isn't a named feature, as in the tables of ``featurizer.Featurizer``.
        y : array-like of shape (essays,)
            Labels of the scale, or values on it, which may lie between levels (the mean of two raters).
        groups : array-like of shape (essays,), optional
            Essays with the same value stay on one side of every inner split.

        Raises
        ------
        DataError
            If a grade is missing or off the scale, all grades are the same, or a feature isn't numeric.
        """
        table = as_table(X)
        values = self.prepare(table, np.asarray(y))
        self._fit(self._own_columns(table), values, None if groups is None else np.asarray(groups))
        return self

    def prepare(self, table: pd.DataFrame, grades: NDArray[Any]) -> Floats:
        """The first step of a fit: settle the scale, the levels and the columns. Gives the grades' values."""
        if len(table) != len(grades):
            raise DataError(f"There are {len(table)} essays but {len(grades)} grades.")
        self.scale_ = Scale.infer(grades) if self.scale is None else Scale.given(self.scale)
        self.labelled_ = not np.issubdtype(grades.dtype, np.number)
        values = self._values(grades)
        self.levels_ = np.unique(self.scale_.nearest(values))
        if len(self.levels_) < 2:
            only = self.scale_.decode(values)[0]
            raise DataError(f"Every essay has the grade {only}, which is one class. Two are needed.")
        self.kinds_ = self._inputs(table)
        return values

    @property
    def exportable(self) -> bool:
        """Whether a model file can hold it."""
        return True

    @property
    def columns_(self) -> list[str]:
        return list(self.kinds_)

    def decide(self, X: Any) -> Decision:
        """Each essay's grade and continuous value, both as numbers in the scale's units."""
        table = X.rename(columns=str) if isinstance(X, pd.DataFrame) else as_table(X)
        return self._decide(self._own_columns(table))

    def predict(self, X: Any) -> NDArray[Any]:
        """Each essay's grade: a label if `fit` got labels, and otherwise a number."""
        return self._as_given(self.decide(X).grades)

    def export(self) -> State:
        """All that `restore` needs, in a form that doesn't depend on any library's classes."""
        return {
            "scale": {"labels": list(self.scale_.labels), "values": list(self.scale_.values)},
            "labelled": self.labelled_,
            "levels": self.levels_,
            "columns": self.columns_,
            "kinds": [kind.value for kind in self.kinds_.values()],
            "learned": self._export(),
        }

    @classmethod
    def restore(cls, state: State) -> Self:
        """The scorer that gave this state. Raises ValueError, KeyError or TypeError if it is damaged."""
        scorer, columns = cls(), [str(name) for name in state["columns"]]
        scorer.scale_ = Scale(tuple(state["scale"]["labels"]), tuple(state["scale"]["values"]))
        scorer.labelled_ = bool(state["labelled"])
        scorer.levels_ = levels = np.asarray(state["levels"], dtype=float)
        if levels.ndim != 1 or len(levels) < 2 or not np.isin(levels, scorer.scale_.values).all():
            raise ValueError("the levels are not two or more of the scale's")
        kinds = state["kinds"]
        scorer.kinds_ = dict(zip(columns, map(InputKind, kinds), strict=True))
        if not columns or len(scorer.kinds_) != len(columns):
            raise ValueError("the features are not named once each")
        if not set(kinds) <= set(family(cls.name).reads):
            raise ValueError("the scorer doesn't read such columns")
        scorer._restore(state["learned"])
        return scorer

    def _own_columns(self, table: pd.DataFrame) -> pd.DataFrame:
        if table.columns.tolist() == self.columns_:
            return table
        if missing := [name for name in self.kinds_ if name not in table]:
            raise DataError(f"The table lacks features that the scorer needs: {', '.join(missing)}.")
        return table[self.columns_]

    def _values(self, grades: NDArray[Any]) -> Floats:
        return self.scale_.encode(grades) if self.labelled_ else checked_values(grades, self.scale_)

    def _as_given(self, values: Floats) -> NDArray[Any]:
        return np.array(self.scale_.decode(values)) if self.labelled_ else values
