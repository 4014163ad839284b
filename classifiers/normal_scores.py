"""Ranks on the scale of a normal distribution, which no outlier can stretch."""

from functools import lru_cache
from statistics import NormalDist

import numpy as np

from classifiers.scale import Floats

RANKIT, VAN_DER_WAERDEN = 0.5, 0.0


def normal_scores(values: Floats, reference: Floats | None = None, offset: float = RANKIT) -> Floats:
    """The normal quantile of (mid-rank - offset) / (n + 1 - 2 offset), column by column; 0 if missing.

    The ranks are among the rows of `reference`, by default the values' own. Other rows don't move those.

    >>> normal_scores(np.array([[10.0], [500.0], [20.0]])).round(2).ravel().tolist()
    [-0.97, 0.97, 0.0]
    """
    scores = np.zeros(values.shape)
    for column, cells in enumerate((values if reference is None else reference).T):
        ordered, known = np.sort(cells[np.isfinite(cells)], kind="stable"), np.isfinite(values[:, column])
        if count := len(ordered):
            below, up_to = (np.searchsorted(ordered, values[known, column], end) for end in ("left", "right"))
            scores[known, column] = _quantiles(count, offset)[below + up_to]
    return scores


@lru_cache(32)
def _quantiles(count: int, offset: float) -> Floats:
    """For each half rank. Importing SciPy for its `ndtri` would add a twentieth to the time of a class."""
    shares = ((np.arange(2 * count + 1) + 1) / 2 - offset) / (count + 1 - 2 * offset)
    return np.array(list(map(NormalDist().inv_cdf, shares.clip(0.25 / count, 1 - 0.25 / count).tolist())))
