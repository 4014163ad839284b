"""From what has been read to what is reviewed: the batch, the user's own columns, and the prompts."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

import pandas as pd

from betyg.data import labels
from betyg.data.analysis import OWN_PREFIX
from betyg.data.essays import Essays
from betyg.data.feature_table import FeatureTable
from betyg.data.headers import fold
from betyg.data.table import Table
from betyg.review.batch import Batch
from betyg.review.strays import WHOLE_TEXT, Span
from betyg.school.assignment import Assignment
from betyg.school.draft import Draft
from betyg.wording.errors import UserError
from classifiers.inputs import InputKind
from featurizer.annotation.document import Document
from featurizer.extractor import FeatureExtractor
from featurizer.features import FEATURES
from featurizer.pack import load_pack

if TYPE_CHECKING:
    from betyg.model.model import Model


def batch_of(
    essays: Essays,
    assignment: Assignment,
    extractor: FeatureExtractor,
    model: "Model | None" = None,
    *,
    examples: Sequence[Draft] = (),
    **choices: Any,
) -> Batch:
    """`choices` are fields of `Batch`."""
    inputs = essays.inputs(load_pack(extractor.lang)) if essays.tagged else ()
    return Batch(
        [*essays.drafts, *examples],
        assignment,
        extractor,
        model,
        own_columns=own_columns(model, essays.table) if model else None,
        tagged={at: document for at, document in enumerate(inputs) if isinstance(document, Document)},
        **choices,
    )


def ids_named(essays: Essays, named: Sequence[object]) -> set[str]:
    """The drafts that the user means by these ids or pupils' names."""
    ids = set()
    for name in map(str, named):
        meant = [draft.id for draft in essays.drafts if fold(name) in (fold(draft.id), fold(draft.name))]
        if name not in meant and len(meant) != 1:
            raise UserError("suggest.unknown_essay", name=essays.name, essay=name, count=len(meant))
        ids.add(name if name in meant else meant[0])
    return ids


def wholly(ids: Iterable[str]) -> dict[str, list[Span]]:
    """`Batch.belonging` for drafts in which nothing is stray."""
    return {id: [WHOLE_TEXT] for id in ids}


def own_columns(model: "Model", table: Table) -> pd.DataFrame | None:
    """The user's own features, from the columns beside the essays."""
    named = [name for name, kind in model.kinds.items() if kind is InputKind.NAMED]
    wanted = [name for name in named if name not in FEATURES and name not in model.functions]
    columns = {fold(name): name for name in table.columns}
    found = {
        name: columns.get(fold(name)) or columns.get(fold(name.removeprefix(OWN_PREFIX))) for name in wanted
    }
    if missing := [name for name, column in found.items() if not column]:
        raise UserError("models.own_features", features=missing)
    numbers = {name: table.numbers(column) for name, column in found.items() if column}
    return pd.DataFrame(numbers, range(len(table.cells))) if numbers else None


def prompts_of(model: "Model", table: Table, given: str) -> Sequence[str | None]:
    """`given` is one of the model's prompts, or the column with each essay's, or nothing."""
    if model.prompt_column is None:
        if given:
            raise UserError("models.no_prompts")
        return [None] * len(table.cells)
    if given in model.prompts:
        return [given] * len(table.cells)
    try:
        column = table.column(given or model.prompt_column, "prompt")
    except UserError as error:
        raise UserError("scoring.no_prompt_column", cause=str(error), prompts=model.prompts) from error
    known = {labels.key(name): name for name in model.prompts}
    return [known.get(labels.key(name), name) for name in table.labels(column)]


def given_features(model: "Model", table: FeatureTable) -> pd.DataFrame:
    if any(kind is not InputKind.NAMED for kind in model.kinds.values()):
        raise UserError("scoring.needs_texts", name=table.name)
    columns = {fold(name): name for name in table.numeric} | {name: name for name in table.numeric}
    found = {name: columns.get(name) or columns.get(fold(name)) for name in model.features}
    if missing := [name for name in model.columns if not found[name]]:
        raise UserError("scoring.missing_features", name=table.name, features=missing)
    return pd.DataFrame({name: table.table.numbers(column) for name, column in found.items() if column})
