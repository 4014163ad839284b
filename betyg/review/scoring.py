"""Grades and warnings for new essays from a trained model."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from betyg.data.analyser import Analyser
from betyg.data.analysis import warn_of_differences
from betyg.data.essay_input import EssayInput
from betyg.data.essays import Essays
from betyg.data.feature_table import FeatureTable
from betyg.model.flags import copies
from betyg.model.flags.evidence import in_a_line
from betyg.model.flags.flag import Flag, has_grounds
from betyg.model.flags.rewordings import find_reworded_copies
from betyg.model.grounds import assess
from betyg.model.model import Model, prompt_indicators
from betyg.notices import Progress, Steps, stage, warn
from betyg.options import AnalysisOptions
from betyg.review import batch_warnings
from betyg.review.drift import warn_of_drift
from betyg.review.model_input import (
    analysed_batches,
    given_features,
    own_columns,
    prompts_of,
    warn_of_unused_encoder,
)
from betyg.review.model_input import featurizer_of as featurizer_of
from betyg.review.routing import marked_for_reading
from betyg.review.scored_essay import ScoredEssay as ScoredEssay
from betyg.review.scored_essay import by_prompt
from betyg.wording import Phrases
from betyg.wording.errors import UserError
from betyg.wording.formatting import count
from classifiers.inputs import InputKind
from featurizer.annotation.repeats import without_repeats
from featurizer.pack import Pack, load_pack

SCORE_COLUMNS = ("grade", "value", "confidence")


@dataclass(frozen=True)
class ScoreOptions:
    prompt: str | None = None
    """The name of one of the model's prompts, or of the column that has each essay's."""
    task: str | None = None
    """The text that the pupils were given."""
    keep_features: bool = False
    """Keep what `reasons.explain` needs."""
    keep_only: frozenset[str] = frozenset()
    """If given, it is kept for these ids only."""


def score_input(
    model: Model,
    given: EssayInput,
    analysis: AnalysisOptions,
    options: ScoreOptions,
    progress: Progress | None,
) -> list[ScoredEssay]:
    source = given.source
    warn(*source.warnings, *model.caveats)
    warn_of_unused_encoder(model, analysis)
    if isinstance(source, Essays):
        steps = stage(progress, f"Scoring {count(len(source.ids))}")
        return score_essays(model, source, featurizer_of(model, analysis), options, steps)
    if options.task is not None:
        raise UserError(f"--task needs the essays' text, and {source.name} is a feature table.")
    warn_of_differences(model.provenance, given.record.provenance)
    features = given_features(model, source)
    problems = {position: Flag(flag) for position, flag in given.problems.items()}
    scored = _unscored(model, source, options, problems)
    features = _with_prompts(model, scored, features.drop(index=list(problems)))
    _grade(model, scored, features, None, options)
    warn_of_drift(model, scored, features)
    batch_warnings.recognise(model, scored, features, None)
    batch_warnings.warn_of_training_essays(scored)
    return scored


def score_essays(
    model: Model,
    essays: Essays,
    featurizer: Analyser,
    options: ScoreOptions,
    progress: Steps | None = None,
) -> list[ScoredEssay]:
    """`featurizer` comes from `featurizer_of`."""
    problems = {at: Flag(problem.flag, about=(problem.reason,)) for at, problem in essays.problems.items()}
    scored = _unscored(model, essays, options, problems)
    for position, doubts in essays.doubts.items():
        scored[position].add(*(Flag(doubt.flag, about=(doubt.reason,)) for doubt in doubts))
    pack = load_pack(featurizer.lang)
    inputs = pd.Series(essays.inputs(pack), dtype=object).drop(index=list(problems))
    task = featurizer.transform([options.task]).iloc[0] if options.task else None
    sketches = np.zeros((len(scored), copies.HASHES), np.uint32)
    own, named = own_columns(model, essays.table), []
    for batch in analysed_batches(inputs, featurizer, progress):
        as_written, features = (table.join(own) for table in batch)
        _grade(model, scored, _with_prompts(model, scored, features), pack, options)
        named.append(features.select_dtypes("number"))
        batch_warnings.refuse_another_language(
            [scored[position] for position in features.index], essays.name, pack
        )
        batch_warnings.recognise(model, scored, as_written, as_written["word_sequence"])
        batch_warnings.compare(scored, features, pack, task)
        sketches[features.index] = copies.sketches(features["word_sequence"])
    batch_warnings.find_copies(model, scored, sketches)
    for position, flag in find_reworded_copies(inputs, essays.ids, featurizer).items():
        scored[position].add(flag)
    if named:
        warn_of_drift(model, scored, pd.concat(named))
    if any(kind is not InputKind.NAMED for kind in model.kinds.values()):
        _keep_sentences(scored, inputs, featurizer)
    batch_warnings.warn_of_training_essays(scored)
    return scored


def score_rows(
    model: Model, features: pd.DataFrame, pack: Pack, prompt: str | None = None
) -> list[ScoredEssay]:
    """Essays that `featurizer_of` has analysed, all on one prompt. The table's index counts from 0."""
    scored = [ScoredEssay(str(position), prompt) for position in features.index]
    _grade(model, scored, _with_prompts(model, scored, features), pack, ScoreOptions())
    batch_warnings.recognise(model, scored, features, features["word_sequence"])
    return scored


def scores_table(
    scored: Sequence[ScoredEssay],
    evidence: Phrases | None = None,
    traits: Sequence[str] = (),
    budget: str | float | None = None,
) -> pd.DataFrame:
    """As in scores.csv. With phrases for it, a column gives each flag's evidence."""
    rows = [
        (one.id, one.grade, one.value, one.confidence, ";".join(flag.name for flag in one.flags))
        for one in scored
    ]
    table = pd.DataFrame(rows, columns=["id", *SCORE_COLUMNS, "flags"])
    if evidence:
        table["evidence"] = [in_a_line(one.flags, evidence) for one in scored]
    for trait in traits:
        columns = [f"{trait}_{name}" for name in SCORE_COLUMNS]
        table[columns] = pd.DataFrame([one.traits.get(trait, [None] * 3) for one in scored], columns=columns)
    return table if budget is None else table.assign(read=marked_for_reading(scored, budget))


def _keep_sentences(scored: list[ScoredEssay], inputs: pd.Series, featurizer: Analyser) -> None:
    """For the reasons, of the essays whose features were kept."""
    kept = [position for position in inputs.index if scored[position].features]
    documents = [without_repeats(one) for one in featurizer.documents(inputs[kept])] if kept else []
    for position, document in zip(kept, documents, strict=True):
        scored[position].document = document
    for position, encoded in zip(
        kept, featurizer.encoder.encode(documents) if featurizer.encoder else (), strict=False
    ):
        scored[position].features = {**scored[position].features, "encoded": encoded}


def _unscored(
    model: Model, source: Essays | FeatureTable, options: ScoreOptions, problems: Mapping[int, Flag]
) -> list[ScoredEssay]:
    prompts = prompts_of(model, source.table, options.prompt)
    scored = [ScoredEssay(id, prompt) for id, prompt in zip(source.ids, prompts, strict=True)]
    for position, one in enumerate(scored):
        if position in problems:
            one.flags.append(problems[position])
        elif model.prompts and one.prompt not in model.prompts:
            one.flags.append(Flag("unknown_prompt", about=(str(one.prompt),)))
    return scored


def _with_prompts(model: Model, scored: list[ScoredEssay], features: pd.DataFrame) -> pd.DataFrame:
    if not model.prompts or None not in model.prompt_models:
        return features
    prompts = pd.Series([scored[position].prompt for position in features.index], features.index)
    return pd.concat([features, prompt_indicators(prompts, model.prompts)], axis=1)


def _grade(
    model: Model, scored: list[ScoredEssay], features: pd.DataFrame, pack: Pack | None, options: ScoreOptions
) -> None:
    """Fill in the results of the essays at the table's index."""
    for prompt_model, positions in by_prompt(model, scored, features.index):
        table = features.loc[positions]
        scores, flags = assess(prompt_model, table, pack)
        for position, own in flags.items():
            scored[position].add(*own)
        doubts = prompt_model.confidence.doubt(
            prompt_model.scorer.scale_.encode(scores["grade"]), scores["value"]
        )
        traits = {name: trait.grade(table).to_numpy().tolist() for name, trait in prompt_model.traits.items()}
        for row, (position, *result) in enumerate(scores.itertuples()):
            if has_grounds((one := scored[position]).flags):
                one.grade, one.value, one.confidence = result
                one.doubt, one.traits = doubts[row], {name: rows[row] for name, rows in traits.items()}
                if options.keep_features and (not options.keep_only or one.id in options.keep_only):
                    one.features = table.loc[position].to_dict()
