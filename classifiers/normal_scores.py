"""Ranks on the scale of a normal distribution, which no outlier can stretch."""

import numpy as np
import scipy

from classifiers.scale import Floats

RANKIT, VAN_DER_WAERDEN = 0.5, 0.0


def normal_scores(values: Floats, reference: Floats | None = None, offset: float = RANKIT) -> Floats:
    """The normal quantile of (mid-rank - offset) / (n + 1 - 2 offset), column by column; 0 if missing.

    The ranks are among the rows of `reference`, by default the values' own. Other rows don't move those.

    >>> normal_scores(np.array([[10.0], [500.0], [20.0]])).round(2).ravel().tolist()
    [-0.97, 0.97, 0.0]
    """
    shares = np.full(values.shape, 0.5)
    for column, cells in enumerate((values if reference is None else reference).T):
        ordered, known = np.sort(cells[np.isfinite(cells)], kind="stable"), np.isfinite(values[:, column])
        if count := len(ordered):
            below, up_to = (np.searchsorted(ordered, values[known, column], end) for end in ("left", "right"))
            share = ((below + up_to + 1) / 2 - offset) / (count + 1 - 2 * offset)
            shares[known, column] = share.clip(0.25 / count, 1 - 0.25 / count)
    return scipy.special.ndtri(shares)
