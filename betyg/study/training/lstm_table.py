"""Table 3 of Lilja (2018) for the user's essays, on the folds that `select` uses."""

from pathlib import Path
from typing import Any, NamedTuple

from joblib import effective_n_jobs

from betyg.data.analysis import extract, featurizer_for
from betyg.notices import Progress, stage, warn
from betyg.options import AnalysisOptions, SearchOptions
from betyg.study.training.dataset import Dataset
from betyg.study.training.word_vectors import checked_search, essays_of, vectors_for
from betyg.wording.errors import UserError
from classifiers.inputs import InputKind
from classifiers.search.lstm_table import Variant, as_text, cross_validated
from classifiers.search.trials import TrainingSet

CLASSIFIER = "lstm"
CAUTION = (
    "The highest figure is optimistic, as it is picked on the folds that measure it. "
    "`betyg select --clf lstm` corrects for that."
)


class LstmTable(NamedTuple):
    models: list[dict[str, Any]]
    vectors: str | None
    text: str


def lstm_table(
    dataset: Dataset,
    params: dict[str, Any],
    vector_file: Path | None,
    analysis: AnalysisOptions,
    checkpoint: Path,
    progress: Progress | None,
) -> LstmTable:
    essays = essays_of(dataset.input)
    table = extract(essays, featurizer_for(analysis, [], [InputKind.WORD_SEQUENCE.value]), progress)
    vectors = vectors_for(essays, vector_file, analysis) if vector_file else None
    if not vectors:
        warn("Without --vectors FILE, only the nine models with random embeddings are run.")
    models, texts = [], []
    for prompt, split in dataset.splits.items():
        rows, where = split.training, "" if prompt is None else f" of prompt {prompt}"
        training = TrainingSet(
            table.iloc[rows.positions], rows.values, rows.groups_if_any, split.scale, dataset.seed
        )
        steps = stage(progress, f"Training the LSTMs{where}") or (lambda done, total: None)
        found = cross_validated(
            training, split.folds, vectors, params, effective_n_jobs(analysis.jobs or -1), checkpoint, steps
        )
        models += [({} if prompt is None else {"prompt": prompt}) | model for model in found]
        texts.append(f"{len(rows):,} essays{where} in {len(set(split.folds))} folds\n\n{as_text(found)}")
    return LstmTable(
        models, repr(vectors) if vectors else None, "\n\n".join([*texts, CAUTION, *dataset.input.caveats])
    )


def common_params(grid: dict[str, Any], vector_file: Path | None) -> dict[str, Any]:
    """The settings that `--grid` gives all the models."""
    settled = checked_search(SearchOptions(CLASSIFIER, grid=grid, vectors=vector_file)).grid[CLASSIFIER]
    given = grid.get(CLASSIFIER, {})
    for name in given:
        if name in (*Variant._fields, "vectors"):
            raise UserError(f"--grid: the table sets {name} for each model. Leave it out.")
        if len(settled[name]) > 1:
            raise UserError(f"--grid: the table takes one value of {name}. To compare, use `betyg select`.")
    return {name: settled[name][0] for name in given}
