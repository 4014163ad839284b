"""What a model is given for new essays: their features, the user's own columns, and their prompts."""

from collections.abc import Iterator, Sequence

import pandas as pd

from betyg.data import labels
from betyg.data.analyser import ENCODER_VECTOR, OWN_PREFIX, Analyser
from betyg.data.analysis import counting_repeats_once, featurizer_for, warn_of_differences
from betyg.data.feature_table import FeatureTable
from betyg.data.headers import fold
from betyg.data.table import Table
from betyg.model.flags import norms
from betyg.model.flags.batch import BATCH_ARRAYS
from betyg.model.model import Model
from betyg.notices import Steps, warn
from betyg.options import AnalysisOptions
from betyg.review.scored_essay import ScoredEssay as ScoredEssay
from betyg.wording.errors import UserError
from betyg.wording.formatting import listed
from classifiers.inputs import InputKind
from featurizer.extractor import FeatureExtractor
from featurizer.features import FEATURES

BATCH = 4000
"""Essays whose features are in memory at once."""


def featurizer_of(model: Model, analysis: AnalysisOptions) -> Analyser:
    """What makes the model's features from essays. Warns if it isn't what made them for its training."""
    named = [name for name, kind in model.kinds.items() if kind is InputKind.NAMED]
    features = [name for name in dict.fromkeys([*named, *model.measured]) if name in FEATURES]
    content = [
        name for name in dict.fromkeys([*model.columns, *norms.CONTENT, *BATCH_ARRAYS]) if name not in named
    ]
    featurizer = featurizer_for(analysis, features, content, model.provenance)
    featurizer.functions = {name: function for name, function in model.functions.items() if name in named}
    now = featurizer.provenance()
    if not model.provenance:
        warn(
            "Nothing records which pack and tagger made the model's features. "
            f"The {now['language']} pack is used; see --lang."
        )
    warn_of_differences(model.provenance, now)
    return featurizer


def warn_of_unused_encoder(model: Model, analysis: AnalysisOptions) -> None:
    if analysis.encoder and ENCODER_VECTOR not in model.columns:
        warn("--encoder has no effect: the model was trained without one.")


def own_columns(model: Model, table: Table) -> pd.DataFrame:
    """The user's own features, from the columns beside the essays."""
    named = [name for name, kind in model.kinds.items() if kind is InputKind.NAMED]
    wanted = [name for name in named if name not in FEATURES and name not in model.functions]
    columns = {fold(name): name for name in table.columns}
    found = {
        name: columns.get(fold(name)) or columns.get(fold(name.removeprefix(OWN_PREFIX))) for name in wanted
    }
    if missing := [name for name, column in found.items() if not column]:
        raise UserError(
            f"The model uses features that betyg doesn't compute from essays: {listed(missing)}. Give it a "
            "table with those columns, or in Python give `feature=` the functions that it was trained with."
        )
    numbers = {name: table.numbers(column) for name, column in found.items() if column}
    return pd.DataFrame(numbers, range(len(table.cells)))


def prompts_of(model: Model, table: Table, given: str | None) -> Sequence[str | None]:
    if model.prompt_column is None:
        if given:
            raise UserError("--prompt: this model was trained without prompts. Leave the option out.")
        return [None] * len(table.cells)
    if given in model.prompts:
        return [given] * len(table.cells)
    try:
        column = table.column(given or model.prompt_column, "--prompt")
    except UserError as error:
        raise UserError(f"{error} Or give it one of the model's prompts: {listed(model.prompts)}.") from error
    known = {labels.key(name): name for name in model.prompts}
    return [known.get(labels.key(name), name) for name in table.labels(column)]


def analysed_batches(
    inputs: pd.Series, featurizer: FeatureExtractor, progress: Steps | None
) -> Iterator[tuple[pd.DataFrame, pd.DataFrame]]:
    """Each batch's features as it was written, and without its repeated passages."""
    for start in range(0, len(inputs), BATCH):
        batch = inputs.iloc[start : start + BATCH]

        def advance(done: int, _: int, before: int = start) -> None:
            if progress:
                progress(before + done, len(inputs))

        as_written = featurizer.transform(batch, advance)
        yield as_written, counting_repeats_once(as_written, batch, featurizer)


def given_features(model: Model, table: FeatureTable) -> pd.DataFrame:
    if any(kind is not InputKind.NAMED for kind in model.kinds.values()):
        raise UserError(
            f"{table.name} is a feature table, but the model also reads the essays' content. Give it the "
            "essays (see --text-column), or train a model on a feature table."
        )
    columns = {fold(name): name for name in table.numeric} | {name: name for name in table.numeric}
    found = {name: columns.get(name) or columns.get(fold(name)) for name in (*model.columns, *model.measured)}
    if missing := [name for name in model.columns if not found[name]]:
        raise UserError(
            f"{table.name} lacks features that the model needs: {listed(missing)}. "
            "Give it the essays, or a table like the one that it was trained on."
        )
    return pd.DataFrame({name: table.table.numbers(column) for name, column in found.items() if column})
