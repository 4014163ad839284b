"""A trained model's grades for analysed drafts."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from betyg.model.flags.flag import Flag, has_grounds
from betyg.review.review import Review, Suggestion
from betyg.review.rows import TRAINED_ON
from betyg.wording.errors import UserError
from classifiers.scale import Scale
from featurizer.pack import Pack

if TYPE_CHECKING:
    from betyg.model.model import Model, PromptModel


def grade(model: "Model", reviews: Sequence[Review], rows: pd.DataFrame, pack: Pack | None) -> None:
    """Fill in the reviews at the table's index. Without a pack, the topic isn't judged."""
    from betyg.model.grounds import assess

    for at in rows.index:
        if model.prompts and reviews[at].prompt not in model.prompts:
            reviews[at].add(Flag("unknown_prompt", about=(str(reviews[at].prompt),)))
    for prompt_model, positions in by_prompt(model, reviews, rows.index):
        table = model.inputs(rows.loc[positions], [reviews[at].prompt for at in positions])
        scores, flags = assess(prompt_model, table, pack)
        for at, own in flags.items():
            reviews[at].add(*own)
        for at in np.array(positions)[table[TRAINED_ON] > 0]:
            reviews[at].add(Flag("training_essay"))
        grades = prompt_model.scorer.scale_.encode(scores["grade"])
        errors = prompt_model.confidence.doubt(grades, scores["value"]).tolist()
        traits = {name: _suggestions(own) for name, own in prompt_model.grade_traits(table).items()}
        for row, (at, suggestion) in enumerate(zip(positions, _suggestions(scores), strict=True)):
            if has_grounds((review := reviews[at]).flags):
                review.suggestion, review.squared_error = suggestion, errors[row]
                if traits:
                    review.criteria = {name: suggestions[row] for name, suggestions in traits.items()}


def _suggestions(scores: pd.DataFrame) -> list[Suggestion]:
    return [Suggestion(*row) for row in scores[["grade", "value", "confidence"]].itertuples(index=False)]


def by_prompt(
    model: "Model", reviews: Sequence[Review], positions: Iterable[int]
) -> list[tuple["PromptModel", list[int]]]:
    """The drafts that each of the model's scorers is to grade."""
    groups = defaultdict(list)
    for at in positions:
        groups[None if None in model.prompt_models else reviews[at].prompt].append(at)
    return [(own, groups[prompt]) for prompt, own in model.prompt_models.items() if prompt in groups]


def chosen_prompt(model: "Model", prompt: str | None) -> str | None:
    """The model's prompt that a class is scored as."""
    if prompt and model.cross_prompt:
        raise UserError("models.prompt_for_cross_prompt")
    if prompt and not model.prompts:
        raise UserError("models.no_prompts")
    if model.cross_prompt or not model.prompts:
        return None
    if not prompt and len(model.prompts) == 1:
        return model.prompts[0]
    if prompt not in model.prompts or model.for_prompt(prompt) is None:
        raise UserError("models.choose_prompt", prompts=model.prompts)
    return prompt


def scale_of(model: "Model", prompt: str | None) -> Scale | None:
    """A cross-prompt model has none."""
    trained = model.for_prompt(prompt)
    return trained.scorer.scale_ if trained else None


def scales_of(model: "Model") -> dict[str, list[str]]:
    """The grades by prompt, or under "" if the model has no prompts."""
    scales = {prompt: scale_of(model, prompt or None) for prompt in model.prompts or [""]}
    return {prompt: list(scale.labels) for prompt, scale in scales.items() if scale}
