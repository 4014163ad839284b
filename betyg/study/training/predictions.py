"""A run's tables of grades: the training essays' out of fold, and the reserved essays'."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from betyg.model.grounds import for_agreement
from betyg.study.training.dataset import Dataset
from betyg.study.training.figures import TrainedPrompt
from betyg.study.training.splitting import GradedRows, PromptSplit
from classifiers.calibration.confidence import Confidence
from classifiers.scale import Floats, Scale
from classifiers.search.selection import Selection


def out_of_fold(dataset: Dataset, trained: TrainedPrompt, prompts: np.ndarray | None) -> pd.DataFrame:
    split, model = trained.split, trained.model
    scores = _scores(trained.selection, model.confidence, split.scale).assign(fold=split.folds)
    traits = {
        name: _scores(chosen, model.traits[name].confidence, split.trait_scales[name])
        for name, chosen in trained.traits.items()
    }
    table = _beside_human(dataset, split, split.training, scores, traits, prompts)
    if trained.with_all_features:
        table["grade_with_all"] = split.scale.decode(trained.with_all_features.grades)
    return table


def reserved(
    dataset: Dataset, trained: TrainedPrompt, features: pd.DataFrame, prompts: np.ndarray | None
) -> pd.DataFrame:
    rows, model = trained.split.reserved, trained.model
    if not len(rows):
        return _beside_human(dataset, trained.split, rows, pd.DataFrame(), {}, prompts)
    table = features.iloc[rows.positions]
    traits = {name: trait.grade(table) for name, trait in model.traits.items()}
    return _beside_human(dataset, trained.split, rows, for_agreement(model, table), traits, prompts)


def _scores(chosen: Selection, confidence: Confidence, scale: Scale) -> pd.DataFrame:
    """With empty rows for the essays that lack a trait."""
    known = np.flatnonzero(np.isfinite(chosen.grades))
    grades, values = chosen.grades[known], chosen.values[known]
    scores = {
        "grade": scale.decode(grades),
        "value": values,
        "confidence": confidence.probability(grades, values),
    }
    return pd.DataFrame(scores, known).reindex(range(len(chosen.grades))).fillna({"grade": ""})


def _beside_human(
    dataset: Dataset,
    split: PromptSplit,
    rows: GradedRows,
    scores: pd.DataFrame,
    traits: Mapping[str, pd.DataFrame],
    prompts: np.ndarray | None,
) -> pd.DataFrame:
    ids = dataset.input.source.ids
    columns: dict[Any, Any] = {
        "id": [ids[position] for position in rows.positions],
        "human": _labels(rows.values, split.scale),
        **scores.to_dict("list"),
        **({} if prompts is None else {"prompt": prompts[rows.positions]}),
        "human_value": rows.values,
        **{name: cells.to_numpy()[rows.positions] for name, cells in dataset.raters.items()},
    }
    for name, own in traits.items():
        columns[f"{name}_human"] = _labels(rows.traits[name], split.trait_scales[name])
        columns |= own.add_prefix(f"{name}_").to_dict("list")
        columns[f"{name}_human_value"] = rows.traits[name]
    columns |= {
        name: labels[rows.positions] for name, labels in dataset.groups.items() if name not in columns
    }
    return pd.DataFrame(columns, rows.positions)


def _labels(values: Floats, scale: Scale) -> list[str]:
    """A grade's label, or a number where it lies between two levels, as the raters' mean may."""
    labels = dict(zip(scale.values, scale.labels, strict=True))
    return ["" if np.isnan(value) else labels.get(value, f"{value:g}") for value in values.tolist()]
