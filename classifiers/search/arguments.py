"""What a caller gives a search, checked."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from classifiers.errors import DataError
from classifiers.scale import Scale
from classifiers.scorers.base import checked_values
from classifiers.scorers.learners.regressor import checked_regressor
from classifiers.scorers.registry import REGRESSOR, Grid
from classifiers.search.candidates import checked_grid
from classifiers.search.choices import clf_name, families
from classifiers.search.trials import TrainingSet
from classifiers.splits import Ints, group_numbers
from classifiers.tables import columns_of, named_features

LENGTH_COLUMNS = (
    "lengthwithquotations",
    "words", "wordcount", "nwords", "numwords", "antalord", "ord", "lengthwords", "tokens", "ntokens",
    "length", "essaylength", "textlength", "längd", "lengthchars", "characters", "chars", "nchars", "tecken",
)  # fmt: skip
"""Names for an essay's length, in lower case and without separators, best first."""


def named_with_grid(clf: Any, grid: Mapping[str, Grid]) -> tuple[str, Mapping[str, Grid]]:
    """An estimator stands for its family with a grid of one point, and a regressor for `RegressorScorer`."""
    if isinstance(clf, str):
        return clf, grid
    if grid:
        raise DataError("An estimator brings its own parameters. Give the grid with a classifier's name.")
    name = clf_name(clf)
    params = {"regressor": checked_regressor(clf)} if name == REGRESSOR else clf.get_params(deep=False)
    unset = ("scale", "seed", *(key for key, value in params.items() if value is None or value == ()))
    return name, {name: {key: [value] for key, value in params.items() if key not in unset}}


def check_lengths(essays: int, **arrays: ArrayLike | None) -> None:
    for name, given in arrays.items():
        if given is not None and np.shape(given) != (essays,):
            raise DataError(f"There are {essays} essays but {np.size(given)} {name.replace('_', ' ')}.")


def check_grid(clf: str, grid: Mapping[str, Grid]) -> None:
    """Raise a DataError for a grid that `select` would refuse, before there is a table."""
    names = families(clf)
    for name, given in grid.items():
        if name not in names:
            raise DataError(f"The grid names {name!r}, but the classifier is {', '.join(names)}.")
        if not isinstance(given, Mapping):
            raise DataError(f"The grid for {name} gives values by parameter, but got {given!r}.")
        checked_grid(name, given)


def length_column(names: Sequence[str]) -> str | None:
    """`words` leaves quotations out, which would make the baseline easier to beat than it is."""
    plain = {"".join(filter(str.isalpha, name.casefold())): name for name in reversed(names)}
    return next((plain[known] for known in LENGTH_COLUMNS if known in plain), None)


def checked_essays(
    table: pd.DataFrame,
    values: ArrayLike,
    scale: Scale,
    folds: ArrayLike,
    groups: ArrayLike | None,
    seed: int,
    clf: str,
) -> tuple[TrainingSet, Ints]:
    """The checked essays, with the columns that `clf` and the length baseline read, and their folds."""
    read = {name for one in families(clf).values() for name in columns_of(table, *one.reads)}
    read.add(length_column(named_features(table)) or "")
    table = table[[name for name in table.columns if name in read]].reset_index(drop=True)
    human = checked_values(values, scale)
    check_lengths(len(table), grades=human, fold_numbers=folds, groups=groups)
    if len(np.unique(scale.nearest(human))) < 2:
        raise DataError(
            "Every essay has the same grade, so QWK is undefined. At least two grades are needed."
        )
    fold_numbers = np.unique(np.asarray(folds), return_inverse=True)[1]
    if fold_numbers.max() == 0:
        raise DataError("Cross-validation needs at least 2 folds, but all essays are in one.")
    numbers = None if groups is None else group_numbers(groups, len(table))
    return TrainingSet(table, human, numbers, scale, seed), fold_numbers


def checked_thesis_columns(table: pd.DataFrame, wanted: Sequence[str] | None) -> list[str]:
    if wanted is None:
        return named_features(table)
    if missing := [name for name in wanted if name not in table]:
        raise DataError(f"The table lacks the features {', '.join(missing)}.")
    return named_features(table[list(wanted)])
