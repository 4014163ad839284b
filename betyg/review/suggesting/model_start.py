"""A trained model's view of a class, as the starting point for its teacher's grades."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from betyg.model.flags.flag import NO_GRADE, Flag
from betyg.review.grading import chosen_prompt, grade
from betyg.review.review import Review
from classifiers.scale import Floats, Scale
from classifiers.suggesting.ordering import Mask
from featurizer.pack import Pack

if TYPE_CHECKING:
    from betyg.model.model import Model

ANY_SCALE = Scale.of(range(11))


@dataclass(frozen=True, eq=False)
class ModelStart:
    """In steps on the model's scale, with NaN for an essay that the model has no grounds to grade."""

    scale: Scale | None
    """None for a cross-prompt model, which knows only each essay's place in the class."""
    levels: Floats
    """The grades that `betyg score` gives."""
    expected: Floats
    """The mean human grade of training essays with such a value."""
    error: float
    """The standard deviation of human grades around that."""
    flags: list[list[Flag]]
    """For each essay, why the model gives no grade, or that it was trained on it."""

    def is_on(self, scale: Scale) -> bool:
        return self.scale is not None and [scale.value(label) for label in self.scale.labels] == [
            *scale.values
        ]


def model_start(
    model: "Model", rows: pd.DataFrame, usable: Mask, pack: Pack, prompt: str
) -> ModelStart | None:
    """A cross-prompt model sets the essays against the `usable` ones, and gives None if they are too few."""
    from classifiers.scorers.cross_prompt import MIN_BATCH

    if model.cross_prompt:
        if usable.sum() < MIN_BATCH:
            return None
        values = model.cross_prompt.for_prompt(rows[usable], ANY_SCALE).decide(rows).values
        return ModelStart(None, np.full(len(rows), np.nan), values, np.nan, [[] for _ in values])
    chosen = chosen_prompt(model, prompt)
    if (trained := model.for_prompt(chosen)) is None:
        return None
    reviews, scale, confidence = (
        [Review("", chosen) for _ in rows.index],
        trained.scorer.scale_,
        trained.confidence,
    )
    grade(model, reviews, rows, pack)
    suggestions = [review.suggestion for review in reviews]
    values = np.array([own and own.value for own in suggestions], float)
    levels = np.array([own and scale.labels.index(own.grade) for own in suggestions], float)

    # The model knows its values given the human grade. Regress the other way.
    shares, steps = np.exp(confidence.log_shares), np.arange(len(scale.labels))
    mean_step, mean_value = shares @ steps, shares @ confidence.centres
    covariance = shares @ ((steps - mean_step) * (confidence.centres - mean_value))
    slope = covariance / (shares @ (confidence.centres - mean_value) ** 2 + confidence.spread**2)
    error = np.sqrt(shares @ (steps - mean_step) ** 2 - slope * covariance)
    flags = [
        [flag for flag in review.flags if flag.name in {*NO_GRADE, "training_essay"}] for review in reviews
    ]
    return ModelStart(scale, levels, mean_step + slope * (values - mean_value), float(error), flags)
