"""Which features make a scorer place a group above or below other essays with the same human grade."""

import numpy as np
import pandas as pd
import scipy
from numpy.typing import ArrayLike

from classifiers.agreement.sums import Bins
from classifiers.errors import DataError
from classifiers.scorers.ordinal import inner_folds
from classifiers.scorers.ridge import fit_line
from classifiers.scorers.standardiser import Standardiser
from classifiers.splits import Ints
from classifiers.tables import named_features


def features_behind_difference(
    table: pd.DataFrame,
    human: ArrayLike,
    values: ArrayLike,
    in_group: ArrayLike,
    seed: int = 0,
    clusters: Ints | None = None,
) -> pd.DataFrame:
    """Differential feature functioning: a row for each named `feature`, those that carry most first.

    `gap` is how far the group's mean lies from that of all essays with the same human grades, in the
    feature's standard deviations. `carried` is the gap times the feature's weight in a ridge regression that
    imitates the scorer's `values`, in their standard deviations. `low` and `high` are its 95% interval, which
    takes the weights as given and isn't widened for the number of features.

    What n-grams carry shows only in so far as the features follow them.
    """
    human, values = np.asarray(human, dtype=float), np.asarray(values, dtype=float)
    member, table = np.asarray(in_group, dtype=bool), table[named_features(table)]
    if not (
        human.shape == values.shape == member.shape == (len(table),) and np.isfinite(human + values).all()
    ):
        raise DataError(
            "Every essay needs a human grade, a value, and a mark for whether it is in the group."
        )
    if min(member.sum(), (~member).sum()) < 2:
        raise DataError("A group's difference needs at least two essays in the group, and two outside it.")
    standard, target = Standardiser.fit(table).apply(table), (values - values.mean()) / (values.std() or 1)
    weights = fit_line(standard, target, inner_folds(values, clusters, seed)).weights
    line = np.column_stack([np.ones(len(human)), human])
    residuals = standard - line @ np.linalg.lstsq(line, standard)[0]
    sides, gaps = Bins(member.astype(np.intp), 2), residuals[member].mean(axis=0)
    effects, counts = np.stack([np.array(sides.design_effect(own, clusters)) for own in residuals.T], axis=-1)
    variances = np.array([residuals[rows].var(axis=0, ddof=1) / rows.sum() for rows in (~member, member)])
    # The residuals' mean is 0, so the gap is the others' share times the difference between the two means.
    errors = (~member).mean() * np.sqrt((effects * variances).sum(axis=0))
    margins = scipy.special.stdtrit(counts.min() - 1, 0.975) * errors * np.abs(weights)
    carried = gaps * weights
    found = {"gap": gaps, "carried": carried, "low": carried - margins, "high": carried + margins}
    features = pd.DataFrame({"feature": table.columns, **found})
    return features.sort_values("carried", key=abs, ascending=False, ignore_index=True)
