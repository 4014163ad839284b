"""Which essay to grade next: the one that teaches most, among those that keep the graded ones spread out.

Variance reduction alone asks for the oddest essays first. A sample that is spread over the starting order
shows her the whole class, and makes her left-out grades a fair check on the suggestions for the rest.
"""

import math
from collections.abc import Mapping

import numpy as np

from classifiers.scale import Floats
from classifiers.splits import Ints
from classifiers.suggesting.process import CHANCE_VARIANCE, UNKNOWN_SEVERITY_VARIANCE

SLOPE_VARIANCE = 0.3
"""The uncertainty about `slope`, in units of `spread`²."""
SHORTLIST_SHARE = 0.25
"""The share of the candidates, those that best fill the gaps in the order, that the pick is made from."""
PLANNED_PICKS = 40
"""Beyond these, the essays follow in the order of what each would teach if it were the next."""


def grading_order(
    start: Floats, kernel: Floats, graded: Ints, candidates: Ints, due: Mapping[int, int] | None = None
) -> Ints:
    """The candidates in greedy A-optimal order (active learning by Cohn et al. 1996).

    Those in `due` come as soon as their number of essays is graded.
    It depends on which essays are graded and not on their grades, so the order holds while she follows it.
    """
    candidates = candidates[start[candidates].argsort(kind="stable")]  # Ties don't follow the rows' order.
    both = np.r_[graded, candidates]
    prior = kernel[np.ix_(both, both)] + SLOPE_VARIANCE * np.outer(start[both], start[both])
    prior += UNKNOWN_SEVERITY_VARIANCE
    known = len(graded)
    seen = prior[:known, :known] + CHANCE_VARIANCE * np.eye(known)
    # A row for each essay of the class, and a column for each candidate.
    covariance = prior[:, known:] - prior[:, :known] @ np.linalg.solve(seen, prior[:known, known:])
    places = (start[both].argsort(kind="stable").argsort() + 0.5) / len(both)
    picked: list[int] = []
    gains = np.zeros(0)
    waiting = sorted((due[essay], at) for at, essay in enumerate(candidates.tolist()) if due and essay in due)
    for _ in range(min(PLANNED_PICKS, len(candidates))):
        variances = covariance[known:].diagonal() + CHANCE_VARIANCE
        gains = (np.einsum("ij,ij->j", covariance, covariance) / variances).round(9)
        unevenness = _unevenness(np.r_[places[:known], places[known:][picked]], places[known:])
        unevenness[picked] = np.inf
        length = math.ceil(SHORTLIST_SHARE * (len(candidates) - len(picked)))
        shortlist = unevenness.round(9).argsort(kind="stable")[:length]
        if waiting and waiting[0][0] <= known + len(picked):
            shortlist = np.array([waiting[0][1]])
        picked.append(best := int(shortlist[gains[shortlist].argmax()]))
        waiting = [(turn, at) for turn, at in waiting if at != best]
        covariance -= np.outer(covariance[:, best] / variances[best], covariance[known + best])
    rest = [at for at in np.argsort(-gains, kind="stable") if at not in picked]
    return candidates[[*picked, *rest]]


def _unevenness(taken: Floats, offered: Floats) -> Floats:
    """With each offered place added to those taken, their energy distance from uniform, up to a constant."""
    to_uniform = offered**2 - offered
    return (len(taken) + 1) * to_uniform - np.abs(np.subtract.outer(offered, taken)).sum(axis=1)
