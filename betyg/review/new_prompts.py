"""A cross-prompt model becomes an ordinary one when it meets a prompt's essays and scale."""

from dataclasses import replace

import numpy as np
import pandas as pd

from betyg.data import headers
from betyg.data.essay_input import EssayInput
from betyg.data.essays import Essays
from betyg.data.grades import parse_scale
from betyg.model.flags.flag import has_grounds
from betyg.model.model import Model, PromptModel
from betyg.notices import Progress, stage, warn
from betyg.options import AnalysisOptions
from betyg.review.model_input import batch_of, given_features
from betyg.review.rows import extractor_for, with_kinds
from betyg.review.scoring import analysed_in_turns
from betyg.school.assignment import Assignment
from betyg.wording.errors import UserError
from betyg.wording.messages import Message
from classifiers.scale import Scale
from classifiers.scorers.cross_prompt import MIN_BATCH, CrossPromptScorer
from featurizer.pack import Pack

RELATIVE_GRADES = Message("scoring.relative_grades")


def for_new_prompts(
    model: Model,
    given: EssayInput,
    assignment: Assignment,
    analysis: AnalysisOptions,
    progress: Progress | None,
) -> Model:
    """A model with a scorer for each prompt in the input. Any other model is returned as it is."""
    if model.cross_prompt is None:
        return model
    if not given.reading.scale:
        raise UserError("scoring.needs_scale")
    scale, table = parse_scale(given.reading.scale), given.source.table
    named = headers.named(table.columns, [model.prompt_column or ""])
    column = table.column(assignment.prompt, "prompt") if assignment.prompt else next(iter(named), None)
    prompts = np.array(table.labels(column) if column else [None] * len(table.cells), dtype=object)
    features, pack = _gradable(model, given, assignment, prompts.tolist(), analysis, progress)
    names = list(dict.fromkeys(name for name in prompts if name != ""))
    batches = {name: features[prompts[features.index] == name] for name in names}
    if column and (
        few := [
            Message("scoring.prompt_size", prompt=name, count=len(own))
            for name, own in batches.items()
            if len(own) < MIN_BATCH
        ]
    ):
        raise UserError("scoring.small_prompts", least=MIN_BATCH, column=column, prompts=few)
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
    norms = replace(model.norms, digests=None, topic_words=None, useful_words=None)
    return replace(model, summary=None, norms=norms)


def _gradable(
    model: Model,
    given: EssayInput,
    assignment: Assignment,
    prompts: list[str | None],
    analysis: AnalysisOptions,
    progress: Progress | None,
) -> tuple[pd.DataFrame, Pack | None]:
    """Texts that get no grade are left out, or they would lift the others."""
    if not isinstance(essays := given.source, Essays):
        return given_features(model, essays).drop(index=list(given.problems)), None
    extractor = extractor_for(replace(analysis, encoder=None), model, for_class=False)
    batch = batch_of(essays, assignment, extractor, model, prompts=prompts)
    steps = stage(progress, Message("suggest.analysing", count=len(essays.ids)))
    tables = [batch.review(rows, by_model=False) for rows in analysed_in_turns(batch, steps)]
    rows = with_kinds(pd.concat(tables or [batch.analyse([])]))
    return rows.loc[[at for at in rows.index if has_grounds(batch.reviews[at].flags)]], batch.pack
