"""Control of false discoveries among many tests."""

import numpy as np
from scipy.stats import false_discovery_control

from classifiers.scale import Floats

FALSE_DISCOVERY_RATE = 0.05


def q_values(p: Floats) -> Floats:
    """Benjamini & Hochberg's adjusted p-values. NaN is no test, and stays NaN."""
    q, tested = np.full(len(p), np.nan), np.isfinite(p)
    q[tested] = false_discovery_control(p[tested]) if tested.any() else ()
    return q
