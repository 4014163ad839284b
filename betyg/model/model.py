"""A trained model: a scorer for all essays or one for each prompt, and what made their features."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd

from betyg.data.analysis import Provenance
from betyg.model.flags import stray
from betyg.model.flags.checks import SIGNALS
from betyg.model.flags.flag import Flag
from betyg.model.flags.norms import CONTENT, Norms
from betyg.model.length import as_if_at_most
from betyg.model.typical import TypicalValues
from betyg.wording.errors import UserError
from classifiers.calibration.confidence import Confidence
from classifiers.drift import FeatureSummary
from classifiers.inputs import InputKind
from classifiers.scale import Floats
from classifiers.scorers.base import Decision, Scorer
from classifiers.scorers.cross_prompt import CrossPromptScorer
from featurizer.extractor import FeatureFunction
from featurizer.pack import Pack

PROMPT_PREFIX = "prompt="
"""A shared model knows the prompt from a column for each, which is 1 for its essays and 0 for the others."""


@dataclass(frozen=True)
class CalibratedScorer:
    scorer: Scorer
    confidence: Confidence

    def grade(self, features: pd.DataFrame) -> pd.DataFrame:
        """`grade`, `value` and `confidence` for each row."""
        grades, values = self.scorer.decide(features)
        grades = self.scorer.scale_.nearest(np.nan_to_num(grades))
        chances = self.confidence.probability(grades, values)
        if not np.isfinite([values, chances]).all():
            raise UserError("models.no_number")
        graded = {"grade": self.scorer.scale_.decode(grades), "value": values, "confidence": chances}
        return pd.DataFrame(graded, features.index)


@dataclass(frozen=True)
class PromptModel(CalibratedScorer):
    """The overall grade's scorer, with what its warnings and reasons need, and any traits' scorers."""

    norms: Norms
    typical: TypicalValues
    summary: FeatureSummary | None = None
    """Of the training essays, to notice drift by."""
    traits: dict[str, CalibratedScorer] = field(default_factory=dict)

    @classmethod
    def learn(
        cls,
        scorer: Scorer,
        out_of_fold: Decision,
        table: pd.DataFrame,
        human: Floats,
        pack: Pack | None = None,
        confidence: Confidence | None = None,
    ) -> tuple[Self, dict[int, list[Flag]]]:
        """Learn from a scorer's training essays what goes with its grades. Also gives the odd ones' flags."""
        confidence = confidence or Confidence.fit(human, *out_of_fold, scorer.scale_)
        norms, odd = Norms.learn(table, confidence.probability(*out_of_fold), pack, human, out_of_fold.grades)
        typical = TypicalValues.learn(table[named_columns(scorer)], human, scorer.scale_)
        summary = FeatureSummary.of(
            table[[name for name in typical.names if not name.startswith(PROMPT_PREFIX)]]
        )
        return cls(scorer, confidence, norms, typical, summary), odd

    def as_graded(self, features: Mapping[Any, Any]) -> dict[str, Floats]:
        """The features that its scorers get in place of the essays' own."""
        return as_if_at_most(self.norms.useful_words, features) if self.norms.useful_words else {}

    def grade(self, features: pd.DataFrame) -> pd.DataFrame:
        return super().grade(features.assign(**self.as_graded(features)))

    def grade_traits(self, features: pd.DataFrame) -> dict[str, pd.DataFrame]:
        features = features.assign(**self.as_graded(features))
        return {name: trait.grade(features) for name, trait in self.traits.items()}


@dataclass(frozen=True)
class Model:
    """A trained model, as `train` makes it and `load_model` reads it. `score` and `explain` take it.

    Attributes
    ----------
    prompt_models : dict
        The scorer of each prompt, or under None the one for all essays.
    provenance : dict
        What made the features: the language, pack, tagger and versions. Empty for a table that isn't ours.
    prompt_column : str or None
    prompts : list of str
        The prompts that it was trained on.
    caveats : list of str
        What whoever scores with it is told.
    cross_prompt : scorer or None
        In place of `prompt_models`, for a model that is fitted to each new prompt's essays as it scores them.
    stray_limit : float
        How sure it must be of a stray passage to leave it out.
    functions : dict
        The user's own features of the annotated essay. A model file holds no code, so it lacks them.
    """

    prompt_models: dict[str | None, PromptModel] = field(repr=False)
    provenance: Provenance = field(default_factory=dict)
    prompt_column: str | None = None
    prompts: list[str] = field(default_factory=list)
    caveats: list[str] = field(default_factory=list)
    cross_prompt: CrossPromptScorer | None = field(default=None, repr=False)
    stray_limit: float = stray.LIMIT
    functions: Mapping[str, FeatureFunction] = field(default_factory=dict, repr=False)

    def for_prompt(self, prompt: str | None) -> PromptModel | None:
        return self.prompt_models.get(None) or self.prompt_models.get(prompt)

    @cached_property
    def features(self) -> list[str]:
        """The named features that its scorers need, and then those that its warnings use if they can."""
        named = [name for name, kind in self.kinds.items() if kind is InputKind.NAMED]
        judged = [name for trained in self.prompt_models.values() for name in trained.norms.oddness.names]
        return list(dict.fromkeys([*named, *SIGNALS, *judged]))

    @property
    def content(self) -> list[str]:
        """The columns of arrays that its scorers and warnings read."""
        return [*(name for name, kind in self.kinds.items() if kind is not InputKind.NAMED), *CONTENT]

    def inputs(self, rows: pd.DataFrame, prompts: Sequence[str | None]) -> pd.DataFrame:
        """The rows as its scorers take them: one that is shared by several prompts is told each essay's."""
        if not self.prompts or None not in self.prompt_models:
            return rows
        table = rows.join(prompt_indicators(pd.Series(prompts, rows.index, object), self.prompts))
        table.attrs = rows.attrs
        return table

    def was_trained_on(self, rows: pd.DataFrame) -> np.ndarray:
        """For each essay, as it was written."""
        known = np.zeros(len(rows), bool)
        for trained in self.prompt_models.values():
            if digests := trained.norms.digests:
                known |= digests.recognised(rows, rows.get("word_sequence"))
        return known

    @cached_property
    def kinds(self) -> dict[str, InputKind]:
        """What its scorers need from an essay, and the kind of each."""
        calibrated = [own for model in self.prompt_models.values() for own in (model, *model.traits.values())]
        scorers = [self.cross_prompt] if self.cross_prompt else [own.scorer for own in calibrated]
        kinds = {name: kind for scorer in scorers for name, kind in scorer.kinds_.items()}
        indicators = {PROMPT_PREFIX + prompt for prompt in self.prompts}
        return {name: kind for name, kind in kinds.items() if name not in indicators}

    @property
    def traits(self) -> list[str]:
        return list(dict.fromkeys(name for model in self.prompt_models.values() for name in model.traits))

    @property
    def columns(self) -> list[str]:
        return list(self.kinds)


def named_columns(scorer: Scorer) -> list[str]:
    return [name for name, kind in scorer.kinds_.items() if kind is InputKind.NAMED]


def prompt_indicators(prompts: pd.Series, known: list[str]) -> pd.DataFrame:
    """A shared model's column for each prompt. An essay on an unknown prompt has missing values there."""
    unknown = np.where(prompts.isin(known), 0, np.nan)
    return pd.DataFrame({PROMPT_PREFIX + name: (prompts == name) + unknown for name in known}, prompts.index)
