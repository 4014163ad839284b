"""The table that `betyg features` writes, and the record of what made it."""

from collections.abc import Sequence
from typing import Unpack

import pandas as pd

from betyg.api.inputs import EssaysLike, InputKeywords, as_source, input_options
from betyg.data.analysis import extract, featurizer_for, provenance_of
from betyg.data.essay_input import EssayInput, FeatureRecord
from betyg.data.essays import Essays
from betyg.data.grades import grade_columns, read_grades
from betyg.files.essays import read_essays
from betyg.notices import Progress, warn
from betyg.study.training.related import related_essays
from betyg.wording.errors import UserError
from featurizer.features import feature_names


def feature_table(
    source: EssaysLike,
    feature_set: str,
    keep: Sequence[str],
    progress: Progress | None,
    feature_version: int | None = None,
    **keywords: Unpack[InputKeywords],
) -> tuple[pd.DataFrame, FeatureRecord]:
    reading, analysis = input_options(keywords)
    essays = read_essays(as_source(source, reading)[0], reading)
    warn(*essays.warnings)
    targets = grade_columns(essays.table, reading)
    grades = _grades(essays, targets, reading.scale)
    kept = [essays.table.column(name, "keep") for name in keep]
    featurizer = featurizer_for(analysis, feature_set)
    featurizer.feature_version = feature_version or featurizer.feature_version
    names = feature_names(feature_set, featurizer.feature_version)
    if taken := [name for name in kept if name in (*names, *grades)]:
        raise UserError("annotating.kept_twice", column=taken[0])

    features = extract(essays, featurizer, progress)
    features.iloc[[at for at, problem in essays.problems.items() if problem.flag != "no_words"]] = float(
        "nan"
    )
    given = EssayInput(essays, reading)
    record = FeatureRecord(
        provenance_of(featurizer), names, targets, reading.scale, kept, related_essays(given, targets).groups,
        {essays.ids[position]: flag for position, flag in given.problems.items()}, given.caveats,
    )  # fmt: skip
    others = essays.table.cells[kept].reset_index(drop=True)
    return pd.concat([pd.DataFrame({"id": essays.ids, **grades}), features, others], axis=1), record


def _grades(essays: Essays, targets: list[str], scale: str | None) -> dict[str, list[str]]:
    """The grade columns with each grade spelt as the scale spells it."""
    if not targets or not essays.table.cells[targets].map(str.strip).to_numpy().any():
        return {}
    levels = read_grades(essays.table, targets, scale).scale
    columns = {}
    for target in targets:
        typed = essays.table.cells[target]
        spelt = {cell: levels.canonical(cell) or cell for cell in typed.unique()}
        columns[target if len(targets) > 1 else "grade"] = typed.map(spelt).tolist()
    return columns
