"""The search for one prompt's scorers, and what is learned beside them."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from betyg.model.model import CalibratedScorer, PromptModel
from betyg.notices import Progress, note, stage, warn
from betyg.options import SearchOptions
from betyg.study.training.features import TrainingFeatures
from betyg.study.training.figures import TrainedPrompt
from betyg.study.training.result import CurvePoint
from betyg.study.training.splitting import PromptSplit
from betyg.study.training.word_vectors import with_vectors_named
from betyg.wording.messages import Message
from classifiers.calibration.confidence import Confidence
from classifiers.scorers.base import Decision
from classifiers.scorers.registry import THESIS
from classifiers.search.choices import clf_name
from classifiers.search.ranking import rank
from classifiers.search.selection import Selection, learning_curve, select
from classifiers.search.traits import select_traits

OVERALL = "the overall grade "
"""Its name among the traits. No column's name ends in a space."""


def for_prompt(prompt: str | None) -> str:
    return "" if prompt is None else Message("training.for_prompt", prompt=prompt)


@dataclass(frozen=True)
class PromptTrainer:
    features: TrainingFeatures
    all_features: TrainingFeatures | None
    """With those that the user has left out, if any."""
    search: SearchOptions
    seed: int
    jobs: int
    checkpoint: Path | None
    progress: Progress | None

    def train(self, prompt: str | None, split: PromptSplit) -> TrainedPrompt:
        where = for_prompt(prompt)
        title = Message("training.cross_validating", clf=clf_name(self.search.clf), where=where)
        traits = self._select(self.features, split, title)
        chosen, curve, with_all = traits.pop(OVERALL), None, None
        if self.all_features:
            title = Message("training.comparing_with_all", where=where)
            with_all = self._select(self.all_features, split, title)[OVERALL]
        if self.search.learning_curve:
            title = Message("training.fewer_essays", where=where)
            table, settings = self._arguments(self.features, split, title)
            points = learning_curve(
                table, split.training.values, split.scale, split.folds, chosen, **settings
            )
            curve = [CurvePoint(**point) for point in points]
        trained = self.around(chosen, split)
        calibrated = {name: _calibrated(own, split.training.traits[name]) for name, own in traits.items()}
        model = replace(trained.model, traits=calibrated)
        return replace(trained, model=model, learning_curve=curve, traits=traits, with_all_features=with_all)

    def around(
        self, chosen: Selection, split: PromptSplit, confidence: Confidence | None = None
    ) -> TrainedPrompt:
        """The ranking, and the model with its confidence, warnings and reasons."""
        features, human = self.features, split.training.values
        table = features.table.iloc[split.training.positions]
        ranked = features.thesis_columns if chosen.classifier in THESIS else features.named
        ranking = rank(table[ranked], split.scale.nearest(human), self.seed, self.jobs)
        out_of_fold = Decision(chosen.grades, chosen.values)
        model, odd = PromptModel.learn(chosen.scorer, out_of_fold, table, human, features.pack, confidence)
        return TrainedPrompt(split, with_vectors_named(chosen), model, odd, ranking)

    def _select(self, features: TrainingFeatures, split: PromptSplit, title: str) -> dict[str, Selection]:
        (table, settings), search, rows = self._arguments(features, split, title), self.search, split.training
        settings |= {"clf": search.clf, "grid": search.grid, "search": search.search}
        settings |= {"checkpoint": self.checkpoint, "notify": warn, "note": note}
        if not split.trait_scales:
            return {OVERALL: select(table, rows.values, split.scale, split.folds, **settings)}
        grades = {OVERALL: rows.values} | {name: rows.traits[name] for name in split.trait_scales}
        return select_traits(
            table, grades, {OVERALL: split.scale} | split.trait_scales, split.folds, **settings
        )

    def _arguments(
        self, features: TrainingFeatures, split: PromptSplit, title: str
    ) -> tuple[pd.DataFrame, dict[str, Any]]:
        return features.table[features.columns].iloc[split.training.positions], {
            "groups": split.training.groups_if_any,
            "seed": self.seed,
            "jobs": self.jobs,
            "thesis_columns": features.thesis_columns,
            "kinds": features.kinds,
            "progress": stage(self.progress, title),
        }


def _calibrated(chosen: Selection, human: np.ndarray) -> CalibratedScorer:
    known, scorer = np.isfinite(human), chosen.scorer
    confidence = Confidence.fit(human[known], chosen.grades[known], chosen.values[known], scorer.scale_)
    return CalibratedScorer(scorer, confidence)
