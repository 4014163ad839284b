"""Any number of drafts through a trained model, in memory that hardly grows with their number."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from betyg.data.analysis import LEAST_FOREIGN, warn_of_differences
from betyg.data.essay_input import EssayInput
from betyg.data.essays import Essays
from betyg.data.feature_table import FeatureTable
from betyg.model.flags import rewordings
from betyg.model.flags.flag import Flag
from betyg.model.model import Model
from betyg.notices import Progress, Steps, stage, warn
from betyg.options import AnalysisOptions
from betyg.review.batch import Batch
from betyg.review.drift import DriftWatch
from betyg.review.grading import grade
from betyg.review.model_input import batch_of, given_features, ids_named, prompts_of, wholly
from betyg.review.review import Measured, Review
from betyg.review.rows import TRAINED_ON, extractor_for
from betyg.school.assignment import Assignment
from betyg.wording.errors import UserError
from betyg.wording.messages import Message
from classifiers.inputs import InputKind
from featurizer.annotation.own_prose import own_prose
from featurizer.annotation.repeats import without_repeats
from featurizer.extractor import ENCODER_VECTOR, SENTENCE_VECTORS

DRAFTS_AT_ONCE = 2000

Explained = Callable[[str], bool]
"""Says by a draft's id whether to keep what its explanation needs."""


def score_input(
    model: Model,
    given: EssayInput,
    analysis: AnalysisOptions,
    assignment: Assignment,
    progress: Progress | None = None,
    explained: Explained | None = None,
    belongs: Sequence[object] = (),
) -> list[Review]:
    """The assignment's `prompt` may also name a column. In the essays of `belongs`, nothing is stray."""
    source = given.source
    warn(*source.warnings, *model.caveats)
    if analysis.encoder and ENCODER_VECTOR not in model.columns:
        warn(Message("scoring.unused_encoder"))
        analysis = replace(analysis, encoder=None)
    prompts = prompts_of(model, source.table, assignment.prompt)
    if isinstance(source, Essays):
        extractor, belonging = (
            extractor_for(analysis, model, for_class=False),
            wholly(ids_named(source, belongs)),
        )
        batch = batch_of(source, assignment, extractor, model, prompts=prompts, belonging=belonging)
        steps = stage(progress, Message("scoring.scoring", count=len(source.ids)))
        return score_batch(batch, steps, explained, source.name)
    if assignment.task:
        raise UserError("scoring.task_needs_texts", name=source.name)
    return _score_features(model, given, source, prompts, explained)


def score_batch(
    batch: Batch, steps: Steps | None = None, explained: Explained | None = None, name: str = "The input"
) -> list[Review]:
    model, reviews = batch.model, batch.reviews
    assert model is not None
    drift = DriftWatch(model, reviews)
    for rows in analysed_in_turns(batch, steps):
        rows = batch.review(rows, by_model=True)
        if len(rows) >= LEAST_FOREIGN and all(reviews[at].has("other_language") for at in rows.index):
            raise UserError("scoring.another_language", name=name, language=batch.pack.language)
        drift.add(rows)
        kept = _keep_features(model, reviews, rows, explained)
        if kept and any(kind is not InputKind.NAMED for kind in model.kinds.values()):
            _keep_sentences(batch, kept)
    drift.warn()
    _warn_of_training_essays(reviews)
    return batch.finish()


def analysed_in_turns(batch: Batch, steps: Steps | None) -> Iterator[pd.DataFrame]:
    """The rows of the drafts that could be read, in turns of about the same size."""
    readable = [at for at, draft in enumerate(batch.drafts) if not draft.problem]
    if len(readable) > rewordings.MOST_ESSAYS:
        content = [name for name in batch.extractor.content if name != SENTENCE_VECTORS]
        batch.extractor = replace(batch.extractor, content=content)
    done = 0
    for turn in np.array_split(readable, -(-len(readable) // DRAFTS_AT_ONCE)) if readable else ():

        def advance(count: int, _: int, before: int = done) -> None:
            if steps:
                steps(before + count, len(readable))

        yield batch.analyse(turn.tolist(), advance)
        done += len(turn)


def _score_features(
    model: Model,
    given: EssayInput,
    source: FeatureTable,
    prompts: Sequence[str | None],
    explained: Explained | None,
) -> list[Review]:
    warn_of_differences(model.provenance, given.record.provenance)
    reviews = [Review(id, prompt) for id, prompt in zip(source.ids, prompts, strict=True)]
    for at, flag in given.problems.items():
        reviews[at].add(Flag(flag))
    rows = given_features(model, source).drop(index=list(given.problems))
    rows = rows.assign(**{TRAINED_ON: model.was_trained_on(rows)})
    grade(model, reviews, rows, None)
    _keep_features(model, reviews, rows, explained)
    drift = DriftWatch(model, reviews)
    drift.add(rows)
    drift.warn()
    _warn_of_training_essays(reviews)
    return reviews


def _keep_features(
    model: Model, reviews: Sequence[Review], rows: pd.DataFrame, explained: Explained | None
) -> list[int]:
    """Gives the positions of the drafts whose features were kept."""
    kept = [at for at in rows.index if explained and reviews[at].suggestion and explained(reviews[at].id)]
    table = model.inputs(rows.loc[kept], [reviews[at].prompt for at in kept])
    for at, features in zip(kept, table.to_dict("records"), strict=True):
        reviews[at].measured = Measured(features)
    return kept


def _keep_sentences(batch: Batch, kept: list[int]) -> None:
    extractor = batch.extractor
    documents = [
        without_repeats(own_prose(whole, extractor.feature_version))
        for whole in extractor.documents(batch.inputs(kept))
    ]
    encodings = extractor.encoder.encode(documents) if extractor.encoder else [None] * len(kept)
    for at, document, encoded in zip(kept, documents, encodings, strict=True):
        if measured := batch.reviews[at].measured:
            batch.reviews[at].measured = Measured({**measured.features, "encoded": encoded}, document)


def _warn_of_training_essays(reviews: Sequence[Review]) -> None:
    if seen := sum(review.has("training_essay") for review in reviews):
        warn(Message("scoring.training_essays", seen=seen, count=len(reviews)))
