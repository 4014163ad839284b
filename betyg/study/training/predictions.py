"""A run's tables of grades: the training essays' out of fold, and the reserved essays'."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from betyg.model.grounds import for_agreement
from betyg.model.model import CalibratedScorer
from betyg.study.training.dataset import EXPECTED, SPLIT_GROUP, Dataset
from betyg.study.training.figures import TrainedPrompt
from betyg.study.training.splitting import GradedRows, PromptSplit
from classifiers.calibration.confidence import Confidence
from classifiers.scale import Floats, Scale
from classifiers.search.selection import Selection
from classifiers.splits import Ints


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
    values = {"": (split.training.values, trained.selection.values, split.scale)} | {
        f"{name}_": (split.training.traits[name], chosen.values, split.trait_scales[name])
        for name, chosen in trained.traits.items()
    }
    expected = {prefix + EXPECTED: _expected_out_of_fold(*own, split.folds) for prefix, own in values.items()}
    if (
        np.ptp(split.folds) == 0
    ):  # The whole prompt was left out, so none of its grades are in the confidence.
        expected[EXPECTED] = model.confidence.expected(trained.selection.values)
    return table.assign(**expected, **_groups(dataset, split.training))


def _expected_out_of_fold(human: Floats, values: Floats, scale: Scale, folds: Ints) -> Floats:
    """A fold's values are unstretched by the other folds' grades."""
    expected, known = values.copy(), np.isfinite(human + values)
    for fold in np.unique(folds):
        own, others = known & (folds == fold), known & (folds != fold)
        if others.any():
            expected[own] = Confidence.by_bayes(human[others], values[others], scale).expected(values[own])
    return expected


def _groups(dataset: Dataset, rows: GradedRows) -> dict[str, Ints]:
    return {SPLIT_GROUP: rows.groups} if len(dataset.group_sizes) else {}


def reserved(
    dataset: Dataset, trained: TrainedPrompt, features: pd.DataFrame, prompts: np.ndarray | None
) -> pd.DataFrame:
    rows, model = trained.split.reserved, trained.model
    if not len(rows):
        return _beside_human(dataset, trained.split, rows, pd.DataFrame(), {}, prompts)
    table = features.iloc[rows.positions]
    scores: dict[str, tuple[pd.DataFrame, CalibratedScorer]] = {"": (for_agreement(model, table), model)}
    scores |= {f"{name}_": (own, model.traits[name]) for name, own in model.grade_traits(table).items()}
    expected = {
        prefix + EXPECTED: by.confidence.expected(own["value"]) for prefix, (own, by) in scores.items()
    }
    overall, *traits = (own[["grade", "value", "confidence"]] for own, _ in scores.values())
    graded = _beside_human(
        dataset, trained.split, rows, overall, dict(zip(model.traits, traits, strict=True)), prompts
    )
    return graded.assign(**expected, **_groups(dataset, rows))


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
