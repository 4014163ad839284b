"""Signs that grades come from prompts with different scales, where a pooled figure flatters any scorer."""

import numpy as np

from classifiers.agreement.fairness import GroupModel
from classifiers.agreement.sums import Bins
from classifiers.scale import Floats

POOLING_GAIN = 0.05
"""A pooled QWK that passes its mean within the prompts by this much misleads."""
LEAST_PROMPT_SHARE = 0.1
"""Prompts that explain less of the grades' variance add too little to a QWK to be told from chance."""
SCALE_SHARE = 0.6
"""The share of the grades' variance that prompts with their own scales explain. Schools explain far less."""
RANGES_SHARE = 0.85
"""The same for a split into low and high grades. A bell curve gives 0.64, and a flat one at most 0.8."""


def explained_share(human: Floats, groups: Bins) -> float:
    """The adjusted R² of the groups alone, or 0 if they have under 4 essays on average."""
    if len(human) < 4 * groups.size:
        return 0.0
    return float(np.nan_to_num(GroupModel(human, groups, np.zeros_like(groups.of)).test().r2))


def on_different_scales(human: Floats, groups: Bins) -> bool:
    return explained_share(human, groups) >= SCALE_SHARE


def separate_ranges(human: Floats) -> tuple[tuple[float, float], tuple[float, float]] | None:
    """The ends of the low range and of the high one, if the grades fall into two (Otsu's threshold).

    Each has two grades and a tenth of the essays. Few essays, or a short scale, must show a plain gap too.
    """
    grades, counts = np.unique(human, return_counts=True)
    if len(grades) < 4:
        return None
    below = counts.cumsum()[:-1] / len(human)
    explained = (counts * (grades - human.mean())).cumsum()[:-1] ** 2 / (below * (1 - below))
    last = int(explained.argmax())
    low, high = grades[: last + 1], grades[last + 1 :]
    if min(len(low), len(high)) < 2 or not 0.1 <= below[last] <= 0.9:
        return None
    gap, widest = high[0] - low[-1], max(np.ptp(low), np.ptp(high))
    is_plain = (
        gap > 4 * widest or (len(human) >= 30 and gap > widest) or (len(human) >= 50 and len(grades) > 7)
    )
    if is_plain and explained[last] >= RANGES_SHARE * human.var() * len(human) ** 2:
        return (float(low[0]), float(low[-1])), (float(high[0]), float(high[-1]))
    return None
