"""A cross-prompt model becomes an ordinary one when it meets a prompt's essays and scale."""

from dataclasses import replace

import numpy as np
import pandas as pd

from betyg.data import headers
from betyg.data.essay_input import EssayInput
from betyg.data.essays import Essays
from betyg.data.grades import parse_scale
from betyg.model.flags.batch import batch_flags
from betyg.model.flags.flag import has_grounds
from betyg.model.model import Model, PromptModel
from betyg.notices import Progress, stage, warn
from betyg.options import AnalysisOptions
from betyg.review.model_input import analysed_batches, featurizer_of, given_features, own_columns
from betyg.wording.errors import UserError
from betyg.wording.formatting import count, listed
from classifiers.scale import Scale
from classifiers.scorers.cross_prompt import MIN_BATCH, CrossPromptScorer
from featurizer.pack import Pack, load_pack

RELATIVE_GRADES = (
    "A cross-prompt model sets each essay against the others on its prompt, with the mean and spread of "
    "grades that its training prompts had. It doesn't see that a class is strong or weak as a whole."
)


def for_new_prompts(
    model: Model, given: EssayInput, prompt: str | None, analysis: AnalysisOptions, progress: Progress | None
) -> Model:
    """A model with a scorer for each prompt in the input. Any other model is returned as it is."""
    if model.cross_prompt is None:
        return model
    if not given.reading.scale:
        raise UserError(
            "This model grades new prompts, and needs their scale. Give --scale, such as 1,2,3,4."
        )
    scale, table = parse_scale(given.reading.scale), given.source.table
    named = headers.named(table.columns, [model.prompt_column or ""])
    column = table.column(prompt, "--prompt") if prompt else next(iter(named), None)
    prompts = np.array(table.labels(column) if column else [None] * len(table.cells), dtype=object)
    features, pack = _gradable(model, given, analysis, progress)
    names = list(dict.fromkeys(name for name in prompts if name != ""))
    batches = {name: features[prompts[features.index] == name] for name in names}
    if column and (
        few := [f"{name} has {len(own)}" for name, own in batches.items() if len(own) < MIN_BATCH]
    ):
        raise UserError(
            f"A cross-prompt model needs at least {MIN_BATCH} essays on each prompt in {column}, but "
            f"{listed(few)}. Score the whole class together, or leave those essays out."
        )
    models = {name: for_batch(model.cross_prompt, own, scale, pack) for name, own in batches.items()}
    warn(RELATIVE_GRADES)
    return replace(
        model, prompt_models=models, cross_prompt=None, prompt_column=column, prompts=names if column else []
    )


def for_batch(source: CrossPromptScorer, table: pd.DataFrame, scale: Scale, pack: Pack | None) -> PromptModel:
    """The batch stands in for training essays, in the warnings' limits and as the reasons' typical essay."""
    scorer = source.for_prompt(table, scale)
    decision = scorer.decide(table)
    model, _ = PromptModel.learn(scorer, decision, table, decision.grades, pack, scorer.confidence_)
    return replace(model, summary=None, norms=replace(model.norms, digests=None))


def _gradable(
    model: Model, given: EssayInput, analysis: AnalysisOptions, progress: Progress | None
) -> tuple[pd.DataFrame, Pack | None]:
    """Texts that get no grade are left out, or they would lift the others."""
    if not isinstance(essays := given.source, Essays):
        return given_features(model, essays).drop(index=list(given.problems)), None
    featurizer, own = featurizer_of(model, analysis), own_columns(model, essays.table)
    pack, steps = load_pack(featurizer.lang), stage(progress, f"Analysing {count(len(essays.ids))}")
    inputs = pd.Series(essays.inputs(pack), dtype=object)
    table = pd.concat(features.join(own) for _, features in analysed_batches(inputs, featurizer, steps))
    return table[[has_grounds(flags) for flags in batch_flags(table, essays.ids, pack)]], pack
