"""Training for prompts that the model hasn't seen, measured by leaving one prompt out at a time."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from betyg.data import headers
from betyg.data.essay_input import EssayInput
from betyg.model.model import named_columns
from betyg.notices import stage
from betyg.options import SearchOptions, SplitOptions
from betyg.study.training.dataset import Dataset
from betyg.study.training.features import TrainingFeatures
from betyg.study.training.figures import TrainedPrompt
from betyg.study.training.related import PROMPT_NAMES
from betyg.study.training.trainer import PromptTrainer
from betyg.wording.errors import UserError
from betyg.wording.messages import Message
from classifiers.scorers.cross_prompt import CrossPromptScorer
from classifiers.scorers.registry import BASELINE
from classifiers.search.cross_prompt import CrossPromptSelection, select_cross_prompt
from classifiers.search.selection import Selection


def for_cross_prompt(options: SplitOptions, given: EssayInput) -> SplitOptions:
    """The prompts are the folds, and their column is found by its name unless it is given."""
    if options.fold_column:
        raise UserError("training.conflict", option="cross-prompt", other="fold-column")
    named = headers.named(given.source.table.columns, PROMPT_NAMES)
    return replace(options, folds=2, prompt=options.prompt or next(iter(named), None))


def check_cross_prompt(dataset: Dataset, search: SearchOptions) -> None:
    if dataset.prompts is None or (None not in dataset.splits and len(dataset.splits) < 2):
        raise UserError("training.too_few_prompts")
    conflicts = {
        "shared": None in dataset.splits,
        "trait": dataset.grades.traits,
        "clf": search.clf != SearchOptions.clf,
        "grid": any(search.grid.values()),
        "learning-curve": search.learning_curve,
    }
    if given := [option for option, is_given in conflicts.items() if is_given]:
        raise UserError("training.conflict", option="cross-prompt", other=given[0])


def train_cross_prompt(
    dataset: Dataset, trainer: PromptTrainer
) -> tuple[dict[str | None, TrainedPrompt], CrossPromptSelection]:
    """For each prompt, the scorer that never saw its grades. It grades that prompt's reserved essays too."""
    found = _select(dataset, trainer, trainer.features)
    with_all = _select(dataset, trainer, trainer.all_features) if trainer.all_features else None
    trained = {}
    for number, (prompt, split) in enumerate(dataset.splits.items()):
        in_one_fold, confidence = (
            replace(split, folds=np.full_like(split.folds, number)),
            found.left_out[prompt].confidence_,
        )
        trained[prompt] = replace(
            trainer.around(_of_prompt(found, dataset, prompt), in_one_fold, confidence),
            with_all_features=_of_prompt(with_all, dataset, prompt) if with_all else None,
        )
    return trained, found


def _select(dataset: Dataset, trainer: PromptTrainer, features: TrainingFeatures) -> CrossPromptSelection:
    rows = [split.training for split in dataset.splits.values()]
    return select_cross_prompt(
        features.table[features.columns].iloc[np.concatenate([own.positions for own in rows])],
        np.concatenate([own.values for own in rows]),
        _prompts(dataset),
        {prompt: split.scale for prompt, split in dataset.splits.items()},
        kinds=features.kinds,
        groups=np.concatenate([own.groups for own in rows]),
        seed=trainer.seed,
        jobs=trainer.jobs,
        progress=stage(trainer.progress, Message("training.leaving_out_prompts")),
    )


def _prompts(dataset: Dataset) -> np.ndarray:
    return np.concatenate([[prompt] * len(split.training) for prompt, split in dataset.splits.items()])


def _of_prompt(found: CrossPromptSelection, dataset: Dataset, prompt: str | None) -> Selection:
    row, own = found.by_prompt.set_index("prompt").loc[prompt].to_dict(), _prompts(dataset) == prompt
    name = CrossPromptScorer.name
    scorer: Any = found.left_out[prompt]
    comparison = [
        {"classifier": classifier, "qwk": row[key], "qwk_interval": (row[f"{key}_low"], row[f"{key}_high"])}
        for classifier, key in {name: "qwk", BASELINE: "length_qwk"}.items()
        if key in row
    ]
    qwk = row["qwk"]
    only = {
        "classifier": name,
        "n_features": len(scorer.columns_),
        "folds": 1,
        "qwk": qwk,
        "status": "winner",
    }
    return Selection(
        classifier=name, features=named_columns(scorer), params={}, scorer=scorer,
        grades=found.grades[own], values=found.values[own],
        qwk=qwk, qwk_interval=comparison[0]["qwk_interval"], qwk_fold_mean=qwk, qwk_pooled=qwk,
        candidates=pd.DataFrame([only]), comparison=comparison,
    )  # fmt: skip
