"""Table 3 of Lilja (2018) for the user's essays, on the folds that `select` uses."""

from pathlib import Path
from typing import Any

import pandas as pd
from joblib import effective_n_jobs

from betyg.data.analysis import extract, featurizer_for
from betyg.notices import Progress, stage, warn
from betyg.options import AnalysisOptions, SearchOptions
from betyg.study.training.dataset import Dataset
from betyg.study.training.trainer import for_prompt
from betyg.study.training.word_vectors import checked_search, essays_of, vectors_for
from betyg.wording.errors import UserError
from betyg.wording.messages import Message
from classifiers.inputs import InputKind
from classifiers.search.lstm_table import Variant, as_text, cross_validated
from classifiers.search.trials import TrainingSet

CLASSIFIER = "lstm"


def compare_lstms(
    dataset: Dataset,
    params: dict[str, Any],
    vector_file: Path | None,
    analysis: AnalysisOptions,
    checkpoint: Path | None,
    progress: Progress | None,
) -> pd.DataFrame:
    essays = essays_of(dataset.input)
    table = extract(essays, featurizer_for(analysis, [], [InputKind.WORD_SEQUENCE.value]), progress)
    vectors = vectors_for(essays, vector_file, analysis) if vector_file else None
    if not vectors:
        warn(Message("training.only_random"))
    models, texts = [], []
    for prompt, split in dataset.splits.items():
        rows, where = split.training, for_prompt(prompt)
        training = TrainingSet(
            table.iloc[rows.positions], rows.values, rows.groups_if_any, split.scale, dataset.seed
        )
        steps = stage(progress, Message("training.training_lstms", where=where)) or (lambda done, total: None)
        found = cross_validated(
            training, split.folds, vectors, params, effective_n_jobs(analysis.jobs or -1), checkpoint, steps
        )
        models += [({} if prompt is None else {"prompt": prompt}) | model for model in found]
        heading = Message("training.table_heading", count=len(rows), where=where, folds=len(set(split.folds)))
        texts += [heading, as_text(found)]
    text = "\n\n".join([*texts, Message("training.table_caution"), *dataset.input.caveats])
    figures = pd.DataFrame(models)
    figures.attrs = {"text": text, "params": params, "vectors": repr(vectors) if vectors else None}
    return figures


def common_params(grid: dict[str, Any], vector_file: Path | None) -> dict[str, Any]:
    """The settings that the grid gives all the models."""
    settled = checked_search(SearchOptions(CLASSIFIER, grid=grid, vectors=vector_file)).grid[CLASSIFIER]
    given = grid.get(CLASSIFIER, {})
    for name in given:
        if name in (*Variant._fields, "vectors"):
            raise UserError("training.set_by_table", parameter=name)
        if len(settled[name]) > 1:
            raise UserError("training.one_value", parameter=name)
    return {name: settled[name][0] for name in given}
