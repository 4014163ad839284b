"""A trained model's view of a class, as the starting point for its teacher's grades."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from betyg.model.flags.flag import NO_GRADE, Flag
from betyg.wording.errors import UserError
from betyg.wording.formatting import listed
from classifiers.scale import Floats, Scale
from classifiers.suggesting.ordering import Mask
from featurizer.pack import Pack

if TYPE_CHECKING:
    from betyg.model.model import Model, PromptModel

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


def prompt_model(model: "Model", prompt: str | None) -> tuple[str | None, "PromptModel"]:
    """The prompt that the class is scored as, and its scorer."""
    if prompt is None and len(model.prompts) == 1:
        prompt = model.prompts[0]
    if prompt and not model.prompts:
        raise UserError("--prompt: this model was trained without prompts. Leave the option out.")
    if (own := model.for_prompt(prompt)) is None or (model.prompts and prompt not in model.prompts):
        raise UserError(
            f"Give --prompt the model's prompt that is nearest to yours: {listed(model.prompts)}."
        )
    return prompt, own


def scale_of(model: "Model", prompt: str | None) -> Scale | None:
    return None if model.cross_prompt else prompt_model(model, prompt)[1].scorer.scale_


def model_start(
    model: "Model", rows: pd.DataFrame, usable: Mask, pack: Pack, prompt: str | None
) -> ModelStart:
    """A cross-prompt model sets the essays against the `usable` ones."""
    from betyg.review.scoring import score_rows

    if model.cross_prompt:
        if prompt:
            raise UserError("--prompt: a cross-prompt model takes the class as a new prompt. Leave it out.")
        values = model.cross_prompt.for_prompt(rows[usable], ANY_SCALE).decide(rows).values
        return ModelStart(None, np.full(len(rows), np.nan), values, np.nan, [[] for _ in values])
    prompt, own = prompt_model(model, prompt)
    scored, scale, confidence = score_rows(model, rows, pack, prompt), own.scorer.scale_, own.confidence
    values = np.array([one.value for one in scored], float)
    levels = np.array([None if one.grade is None else scale.labels.index(one.grade) for one in scored], float)

    # The model knows its values given the human grade. Regress the other way.
    shares, steps = np.exp(confidence.log_shares), np.arange(len(scale.labels))
    mean_step, mean_value = shares @ steps, shares @ confidence.centres
    covariance = shares @ ((steps - mean_step) * (confidence.centres - mean_value))
    slope = covariance / (shares @ (confidence.centres - mean_value) ** 2 + confidence.spread**2)
    error = np.sqrt(shares @ (steps - mean_step) ** 2 - slope * covariance)
    flags = [[flag for flag in one.flags if flag.name in {*NO_GRADE, "training_essay"}] for one in scored]
    return ModelStart(scale, levels, mean_step + slope * (values - mean_value), float(error), flags)
