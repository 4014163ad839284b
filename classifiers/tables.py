"""A table of essays' inputs: the kind of each column, and its named features as a matrix."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from classifiers.errors import DataError
from classifiers.inputs import InputKind
from classifiers.scale import Floats

Kinds = Mapping[str, InputKind]

LARGEST_NUMBER = 1e30
"""Trees work in single precision, so larger numbers count as this one."""


def as_table(X: Any, kinds: Kinds | None = None) -> pd.DataFrame:
    """A table with named columns, and `kinds` declared. A plain matrix gets the names x0, x1 and so on."""
    if not isinstance(X, pd.DataFrame):
        return pd.DataFrame(np.asarray(X, dtype=float)).add_prefix("x")
    table = X.rename(columns=str)
    if table.columns.has_duplicates:
        raise DataError(
            f"Two columns are named {table.columns[table.columns.duplicated()][0]!r}. Rename one."
        )
    declared = {**table.attrs.get("kinds", {}), **(kinds or {})}
    # pandas copies `attrs` in every operation, so the usual kind is left unsaid.
    table.attrs = {"kinds": {name: kind for name, kind in declared.items() if kind != InputKind.NAMED}}
    return table


def columns_of(table: pd.DataFrame, *wanted: InputKind) -> dict[str, InputKind]:
    """The columns of these kinds in a table from `as_table`, kind by kind."""
    kinds, names = table.attrs.get("kinds", {}), table.columns.tolist()
    return {name: kind for kind in wanted for name in names if kinds.get(name, InputKind.NAMED) == kind}


def named_features(table: pd.DataFrame) -> list[str]:
    return list(columns_of(as_table(table), InputKind.NAMED))


def as_matrix(table: pd.DataFrame) -> Floats:
    """The table's numbers, with NaN for what is missing or infinite."""
    if not all(dtype.kind in "biuf" for dtype in table.dtypes):
        table = pd.DataFrame({place: _numbers(column) for place, (_, column) in enumerate(table.items())})
    matrix = table.to_numpy(dtype=float, na_value=np.nan)
    finite = np.where(np.isfinite(matrix), matrix.clip(-LARGEST_NUMBER, LARGEST_NUMBER), np.nan)
    return np.ascontiguousarray(finite)


def _numbers(column: pd.Series) -> Floats:
    try:
        return column.astype(object).to_numpy(dtype=float, na_value=np.nan)
    except (TypeError, ValueError) as error:
        raise DataError(
            f"The column {column.name!r} is a feature, but holds something other than numbers. "
            'Leave it out of the table, give each essay a number, or declare its kind in attrs["kinds"].'
        ) from error


def medians(matrix: Floats) -> Floats:
    """Each column's median, or 0 if all of it is missing."""
    known = (~np.isnan(matrix)).sum(axis=0)
    middle = np.take_along_axis(np.sort(matrix, axis=0), np.stack([(known - 1) // 2, known // 2]), axis=0)
    return np.where(known > 0, middle.mean(axis=0), 0.0)


def filled(matrix: Floats, fill: Floats) -> Floats:
    return np.where(np.isnan(matrix), fill, matrix)
