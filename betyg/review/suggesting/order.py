"""A class's starting order, from its measures and from a model if it has one."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from betyg.review.suggesting.comparison import ClassComparison
from classifiers.normal_scores import normal_scores
from classifiers.scale import Floats
from classifiers.suggesting import ordering
from classifiers.suggesting.ordering import MEASURES
from classifiers.suggesting.process import taste_kernel


class ClassOrder(NamedTuple):
    scores: Floats
    """Normal scores within the class, a column for each of `MEASURES`."""
    weights: pd.Series
    start: Floats
    """Standard scores in the starting order: the model's if there is one, or else the declared weights'."""
    kernel: Floats


def class_order(comparison: ClassComparison, measures: pd.DataFrame) -> ClassOrder:
    reference, values = comparison.reference, measures[list(MEASURES)].to_numpy()
    scores = normal_scores(values, values[reference])
    weights = ordering.starting_weights(
        float(measures["words"][reference].median()) if reference.any() else 0
    )
    start = declared = ordering.standardised(scores @ weights.to_numpy(), reference)
    if comparison.model:
        expected = comparison.model.expected
        own = ordering.standardised(expected, reference & np.isfinite(expected))
        start = np.where(np.isfinite(expected), own, declared)
    kernel = taste_kernel(start, scores, declared)
    if comparison.likeness is not None and not comparison.model:
        kernel = kernel + comparison.likeness
    return ClassOrder(scores, weights, start, kernel)
