"""From the posterior to levels of the scale: a suggestion, its probability, and a range around it."""

import math
from typing import NamedTuple

import numpy as np

from classifiers.scale import Floats
from classifiers.splits import Ints
from classifiers.suggesting.ordering import Mask
from classifiers.suggesting.process import Posterior

RANGE_PROBABILITY = 0.9
LEAST_RANGE_PROBABILITY = 0.85
"""Whole levels seldom add up to 0.9. A range stops at the sum that is nearest, but never below this."""
DOUBT_REACH = 0.55
"""Of the scale: three steps of F to A."""
MOST_STRETCH = 1.5
"""Chosen on the tuning prompts: more gains little QWK and loses exact agreement."""


class LevelRanges(NamedTuple):
    """Positions on the scale, an entry an essay."""

    levels: Ints
    lows: Ints
    highs: Ints
    confidences: Floats


def stretched(posterior: Posterior, reference: Mask) -> Floats:
    """The means, moved apart to have the spread that her own grades would (constrained Bayes, Louis 1984).

    Posterior means shrink toward the middle, so that a class's best essays would never get her best grades.
    """
    means = posterior.means[reference]
    ratio = np.mean(posterior.deviations[reference] ** 2) / max(means.var(), 1e-9)
    return means.mean() + (posterior.means - means.mean()) * min(np.sqrt(1 + ratio), MOST_STRETCH)


def level_probabilities(posterior: Posterior, levels: int) -> Floats:
    """A row an essay, a column a level. What lies beyond an end of the scale belongs to that end."""
    cuts = np.r_[-np.inf, np.arange(levels - 1) + 0.5, np.inf]
    scores = (cuts - posterior.means[:, None]) / posterior.deviations[:, None]
    # Importing scipy.special for its ndtr would add a tenth to the time that a class takes.
    return np.diff(np.frompyfunc(math.erf, 1, 1)(scores / math.sqrt(2)).astype(float), axis=1) / 2


def ranges_around(levels: Ints, probabilities: Floats) -> LevelRanges:
    """Each range grows from the suggested level, by the likelier neighbour each time.

    >>> found = ranges_around(np.array([2]), np.array([[0.02, 0.28, 0.5, 0.13, 0.07]]))
    >>> int(found.lows[0]), int(found.highs[0]), float(found.confidences[0])
    (1, 3, 0.5)
    """
    rows, padded = np.arange(len(levels)), np.pad(probabilities, ((0, 0), (1, 1)), constant_values=-1)
    confidences = probabilities[rows, levels]
    lows, highs, held = levels.copy(), levels.copy(), confidences.copy()
    while True:
        below, above = padded[rows, lows], padded[rows, highs + 2]
        gain = np.maximum(below, above)
        grows = (gain >= 0) & ((held < LEAST_RANGE_PROBABILITY) | (held + gain / 2 < RANGE_PROBABILITY))
        if not grows.any():
            return LevelRanges(levels, lows, highs, confidences)
        downward = np.where(below == above, probabilities.argmax(axis=1) < lows, below > above)
        lows -= grows & downward
        highs += grows & ~downward
        held += gain * grows


def widened(ranges: LevelRanges, directions: Floats, levels: int) -> LevelRanges:
    """By its direction's sign, a range reaches at least `DOUBT_REACH` above or below its suggestion.

    Its confidence goes half-way to that of a guess within the range.

    >>> found = widened(LevelRanges(*np.array([[5], [4], [5]]), np.array([0.75])), np.array([-1]), 6)
    >>> int(found.lows[0]), int(found.highs[0]), float(found.confidences[0])
    (2, 5, 0.5)
    """
    reach = max(1, round(DOUBT_REACH * (levels - 1)))
    lows = np.where(directions < 0, np.minimum(ranges.lows, ranges.levels - reach), ranges.lows)
    highs = np.where(directions > 0, np.maximum(ranges.highs, ranges.levels + reach), ranges.highs)
    lows, highs = lows.clip(0), highs.clip(max=levels - 1)
    lowered = np.minimum(ranges.confidences, (ranges.confidences + 1 / (highs - lows + 1)) / 2)
    return LevelRanges(ranges.levels, lows, highs, np.where(directions == 0, ranges.confidences, lowered))
