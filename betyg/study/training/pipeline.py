"""From a dataset to a trained run: features, then a search for each prompt, then the figures."""

import platform
from collections.abc import Mapping
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path, PurePath
from typing import Any

import numpy as np
import pandas as pd

from betyg.model.model import Model
from betyg.notices import Progress
from betyg.options import AnalysisOptions, SearchOptions
from betyg.study.training import predictions
from betyg.study.training.continuation import digests_by_side
from betyg.study.training.cross_prompt import check_cross_prompt, train_cross_prompt
from betyg.study.training.dataset import Dataset
from betyg.study.training.features import features_of
from betyg.study.training.figures import TrainedPrompt, over_prompts
from betyg.study.training.group_differences import cost_of_leaving_out, group_differences
from betyg.study.training.pooling import pooled_prompts
from betyg.study.training.result import FamilyResult, InputIdentity, KeptTogether, OddEssay, RunResult
from betyg.study.training.run import ReserveSides, TrainedRun
from betyg.study.training.trainer import PromptTrainer
from betyg.study.training.unused import warn_of_unused
from betyg.study.training.word_vectors import with_vectors
from classifiers.search.choices import members
from classifiers.search.ranking import rank

LIBRARIES = ("betyg", "numpy", "scipy", "scikit-learn", "pandas", "ufal.udpipe")


def train_run(
    dataset: Dataset,
    analysis: AnalysisOptions,
    search: SearchOptions,
    checkpoint: Path | None,
    progress: Progress | None,
) -> TrainedRun:
    """With a `checkpoint` folder, an interrupted search goes on where it stopped."""
    for split in dataset.splits.values():
        members(search.clf, len(split.training), len(np.unique(split.scale.nearest(split.training.values))))
    if search.cross_prompt:
        check_cross_prompt(dataset, search)
    warn_of_unused(dataset, analysis, search)
    search = replace(search, grid=with_vectors(search, dataset.input, analysis))
    all_features = features_of(dataset, analysis, search, progress)
    features = all_features.without(search.without)
    left_out = [name for name in all_features.columns if name not in features.columns]
    trainer = PromptTrainer(
        features,
        all_features if left_out else None,
        search,
        dataset.seed,
        analysis.jobs or -1,
        checkpoint,
        progress,
    )
    model = Model({}, features.provenance, dataset.prompt_column, dataset.known_prompts, dataset.caveats)
    headline: dict[str, Any] = {}
    if search.cross_prompt:
        trained, found = train_cross_prompt(dataset, trainer)
        model = replace(model, cross_prompt=found.scorer)
        # A new prompt is one more draw among prompts, so the interval is over them and not over essays.
        headline = {
            "qwk_interval": found.qwk_interval,
            "comparison": [FamilyResult(**r) for r in found.comparison],
        }
    else:
        trained = {prompt: trainer.train(prompt, split) for prompt, split in dataset.splits.items()}
        model = replace(model, prompt_models={prompt: part.model for prompt, part in trained.items()})
    model = replace(model, functions=search.functions)

    prompts, figures = _figures(dataset, trained)
    each = list(trained.values())
    sides = dataset.input, dataset.reserved_positions, dataset.training_positions
    digests = digests_by_side(*sides).joined(dataset.earlier.digests if dataset.earlier else ReserveSides())
    result = RunResult(
        **figures | headline,
        **_description(dataset, each, model),
        cross_prompt=search.cross_prompt or None,
        own_features=[*dataset.own_features, *search.functions] or None,
        left_out=cost_of_leaving_out(left_out, each, dataset.seed) if left_out else None,
        group_differences=group_differences(dataset, features, each) if dataset.groups else None,
        continues=dataset.earlier.record(*sides) if dataset.earlier else None,
    )
    sealed = _in_input_order([predictions.reserved(dataset, part, features.table, prompts) for part in each])
    return TrainedRun(
        result,
        _in_input_order([predictions.out_of_fold(dataset, part, prompts) for part in each]),
        _stacked({prompt: part.selection.candidates for prompt, part in trained.items()}),
        _stacked({prompt: part.ranking for prompt, part in trained.items()}),
        lambda: model,
        sealed.copy,
        get_digests=lambda: digests,
    )


def rank_features(
    dataset: Dataset, analysis: AnalysisOptions, feature_set: str | None, progress: Progress | None
) -> pd.DataFrame:
    """The ranking that the thesis's search eliminates by, on the essays that aren't reserved."""
    features = features_of(dataset, analysis, SearchOptions("thesis", feature_set), progress)
    split = dataset.splits[None]
    table = features.table[features.named].iloc[split.training.positions]
    return rank(table, split.scale.nearest(split.training.values), dataset.seed, analysis.jobs or -1)


def _figures(
    dataset: Dataset, trained: Mapping[str | None, TrainedPrompt]
) -> tuple[np.ndarray | None, dict[str, Any]]:
    """Each essay's prompt, and the fields of `RunResult` that say how good the scorers are."""
    results = {prompt: part.result(dataset.seed) for prompt, part in trained.items()}
    if None not in trained:
        return dataset.prompts, vars(over_prompts(list(results.values()))) | {"prompts": results}
    prompts, within = pooled_prompts(dataset, trained[None].selection)
    return prompts, vars(results[None]) | within


def _description(dataset: Dataset, trained: list[TrainedPrompt], model: Model) -> dict[str, Any]:
    source, sizes = dataset.input.source, dataset.group_sizes
    together = KeptTogether(essays=int(sizes.sum()), groups=len(sizes), columns=dataset.grouped_by)
    return {
        "n_reserved": sum(len(part.split.reserved) for part in trained),
        "raters": list(dataset.raters),
        "n_ungraded": dataset.n_ungraded,
        "folds": len(np.unique(np.concatenate([part.split.folds for part in trained]))),
        "odd_essays": [
            OddEssay(id=source.ids[position], flags=[flag.name for flag in flags])
            for part in trained
            for position, flags in sorted(part.odd.items())
        ],
        "seed": dataset.seed,
        "provenance": model.provenance,
        "caveats": model.caveats,
        "input": InputIdentity(name=PurePath(source.name).name, digest=dataset.digest),
        "versions": {"python": platform.python_version(), **{name: version(name) for name in LIBRARIES}},
        "targets": dataset.grades.overall,
        "overall_is_mean_of_traits": dataset.grades.is_mean_of_traits or None,
        "groups": list(dataset.groups) or None,
        "kept_together": together if together.groups else None,
        "fair_scores": dataset.is_fair or None,
    }


def _in_input_order(tables: list[pd.DataFrame]) -> pd.DataFrame:
    """A trait that only some prompts have is empty for the others."""
    table = pd.concat([table for table in tables if len(table)] or tables).sort_index(ignore_index=True)
    return table.fillna(dict.fromkeys(table.select_dtypes(exclude="number"), ""))


def _stacked(tables: Mapping[str | None, pd.DataFrame]) -> pd.DataFrame:
    if None in tables:
        return tables[None]
    return pd.concat(tables, names=["prompt"]).reset_index("prompt").reset_index(drop=True)
