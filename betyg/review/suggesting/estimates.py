"""From the grades that are learnt from to a level and a range for each draft, overall or on one criterion."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from betyg.review.review import Suggestion
from betyg.review.suggesting.model_start import ModelStart
from betyg.review.suggesting.order import ClassOrder
from classifiers.scale import Floats, Scale
from classifiers.splits import Ints
from classifiers.suggesting.checking import SelfCheck
from classifiers.suggesting.ordering import Mask, Starts
from classifiers.suggesting.process import GradePrior, Posterior, posterior
from classifiers.suggesting.ranges import LevelRanges, level_probabilities, ranges_around, stretched, widened


@dataclass(frozen=True)
class Estimates:
    """In steps from the scale's lowest level. For a graded draft, its own grade is left out."""

    implied: Posterior
    steps: Floats
    probabilities: Floats
    ranges: LevelRanges

    @classmethod
    def of(
        cls,
        order: ClassOrder,
        starts: Starts,
        reference: Mask,
        grades: Floats,
        learnt: Ints,
        levels: int,
        model: ModelStart | None = None,
        *,
        stretch: bool = True,
    ) -> Self:
        """`model` is one on the same scale. Until she has set a grade, its own grades stand."""
        prior = GradePrior.for_scale(levels)
        if model:
            expected = model.expected[reference & np.isfinite(model.expected)]
            prior = GradePrior.around_model(float(expected.mean()), float(expected.std()), model.error)
        implied = posterior(prior, starts, order.kernel, learnt, grades[learnt])
        steps = stretched(implied, reference) if stretch else implied.means
        suggested = np.round(steps).clip(0, levels - 1).astype(np.intp)
        if model and not len(learnt):
            suggested = np.nan_to_num(model.levels).astype(np.intp)
            steps = steps.clip(suggested - 0.49, suggested + 0.49)
        probabilities = level_probabilities(implied, levels)
        ranges = widened(ranges_around(suggested, probabilities), -np.sign(order.doubts), levels)
        return cls(implied, steps, probabilities, ranges)

    @property
    def means(self) -> Floats:
        return self.implied.means.clip(0, self.probabilities.shape[1] - 1)

    def self_check(self, grades: Floats, graded: Ints, start: Floats) -> SelfCheck:
        ranges = LevelRanges._make(column[graded] for column in self.ranges)
        return SelfCheck.of(grades[graded], self.means[graded], ranges, start[graded])

    def suggestions(self, labels: Sequence[str], values: Sequence[float]) -> list[Suggestion]:
        in_units = np.interp(self.steps, np.arange(len(values)), values).tolist()
        return [
            Suggestion(labels[level], value, confidence, labels[low], labels[high])
            for value, level, low, high, confidence in zip(
                in_units, *(column.tolist() for column in self.ranges), strict=True
            )
        ]


def steps_on(scale: Scale, grades: Sequence[str]) -> Floats:
    """Each grade's position on the scale, or NaN where it has none."""
    values = np.array([scale.value(grade) if grade else None for grade in grades], float)
    return np.interp(values, scale.values, np.arange(len(scale.values)))
