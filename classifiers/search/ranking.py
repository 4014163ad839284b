"""Features in order of importance (Smolentzov 2013, sections 3.4 and 3.5)."""

import warnings
from collections.abc import Sequence

import numpy as np
import pandas as pd
from joblib import delayed
from numpy.typing import ArrayLike
from sklearn.feature_selection import f_classif

from betyg_common.watchdog import parallel
from classifiers.errors import DataError
from classifiers.scale import Floats
from classifiers.scorers.ert import grow
from classifiers.splits import Ints
from classifiers.tables import as_matrix, as_table, filled, medians, named_features

PINNED_FEATURES = ("nominal_ratio", "complex_bigrams")
"""The features that elimination never drops."""
BATCHES, TREES_PER_BATCH = 4, 50
MAX_ESSAYS_PER_BATCH = 10_000
"""On a larger set, each batch of trees sees a random sample of this size."""


def rank(table: pd.DataFrame, values: ArrayLike, seed: int = 0, jobs: int = 1) -> pd.DataFrame:
    """Rank the named features by how much they tell about the grade.

    Parameters
    ----------
    table : DataFrame
        A row an essay. A missing value gets its feature's median.
    values : array-like of shape (essays,)
        The grades. Each different one is a class.
    seed : int
        For the trees.
    jobs : int
        The number of processes. The result doesn't depend on it.

    Returns
    -------
    DataFrame
        A row a feature, best first. `importance` is the `feature`'s share of the impurity that 200 extremely
        randomized trees remove, and `spread` its standard deviation over the trees. `f` and `p` are from a
        one-way ANOVA over the grades.

    Raises
    ------
    DataError
        If there is no numeric feature, or every essay has the same grade.

    Examples
    --------
    >>> table = pd.DataFrame({"commas": [3, 1, 3, 1], "words": [100, 120, 400, 450]})
    >>> rank(table, [0, 0, 1, 1])["feature"].tolist()
    ['words', 'commas']
    """
    names, matrix, classes = _prepared(table, values)
    if classes.max(initial=0) == 0:
        raise DataError("Features can't be ranked when every essay has the same grade.")
    batches = parallel(jobs)(delayed(_importances)(matrix, classes, seed, batch) for batch in range(BATCHES))
    by_tree = np.concatenate(batches)
    with warnings.catch_warnings(action="ignore"):
        # Centring keeps a large mean from swamping the sums of squares.
        f, p = f_classif(matrix - medians(matrix), classes)
    ranking = pd.DataFrame(
        {"feature": names, "importance": by_tree.mean(axis=0), "spread": by_tree.std(axis=0), "f": f, "p": p}
    )
    return ranking.sort_values("importance", ascending=False, kind="stable", ignore_index=True)


def elimination_order(table: pd.DataFrame, values: ArrayLike, seed: int) -> list[str]:
    """The pinned features, then the others as `rank` has them. Elimination drops from the end."""
    names, matrix, classes = _prepared(table, values)
    by_tree = np.concatenate([_importances(matrix, classes, seed, batch) for batch in range(BATCHES)])
    ranked = [names[column] for column in np.argsort(-by_tree.mean(axis=0), kind="stable")]
    return sorted(ranked, key=lambda name: name not in PINNED_FEATURES)


def fewest_features(names: Sequence[str]) -> int:
    return max(1, sum(name in PINNED_FEATURES for name in names))


def _prepared(table: pd.DataFrame, values: ArrayLike) -> tuple[list[str], Floats, Ints]:
    table = as_table(table)
    if not (names := named_features(table)):
        raise DataError("The table has no numeric features.")
    matrix = as_matrix(table[names])
    return names, filled(matrix, medians(matrix)), np.unique(np.asarray(values), return_inverse=True)[1]


def _importances(matrix: Floats, classes: Ints, seed: int, batch: int) -> Floats:
    """[tree, feature]"""
    random = np.random.default_rng([seed, batch])
    if len(matrix) > MAX_ESSAYS_PER_BATCH:
        rows = random.choice(len(matrix), MAX_ESSAYS_PER_BATCH, replace=False)
        matrix, classes = matrix[rows], classes[rows]
    trees = grow(matrix, classes, TREES_PER_BATCH, int(random.integers(2**31)))
    return np.array([tree.compute_feature_importances() for tree in trees])
