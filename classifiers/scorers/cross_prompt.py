"""A scorer for prompts that it hasn't seen. It grades a prompt's essays against each other.

Features become normal scores within their prompt, and grades standard scores. Nothing in a new prompt's
essays says how high its grades lie, so their mean and spread are those of the training prompts.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from classifiers.calibration.confidence import Confidence
from classifiers.calibration.cuts import Cuts, rescaling
from classifiers.calibration.norms import GradeNorms
from classifiers.errors import DataError
from classifiers.inputs import InputKind
from classifiers.normal_scores import VAN_DER_WAERDEN, normal_scores
from classifiers.scale import Floats, Scale
from classifiers.scorers.ordinal import OrdinalScorer
from classifiers.scorers.registry import family
from classifiers.scorers.stack import Stack
from classifiers.state import State, stored
from classifiers.tables import Kinds, as_matrix, as_table, columns_of

MIN_BATCH = 10
"""docs/accuracy.md has the agreement by the size of the batch."""
STANDARD_SCORES = Scale.of([str(step / 2) for step in range(-10, 11)])


class PromptNormaliser:
    """Named features become normal scores among one prompt's essays, and vectors lose that prompt's mean."""

    def __init__(self, batch: pd.DataFrame, kinds: Kinds) -> None:
        self.kinds, self.named = kinds, [name for name, kind in kinds.items() if kind == InputKind.NAMED]
        self.sorted = np.sort(as_matrix(batch[self.named]), axis=0)
        vectors = {name: batch[name].dropna() for name in kinds if name not in self.named}
        self.centres = {name: sum(cells) / max(len(cells), 1) for name, cells in vectors.items()}

    def apply(self, table: pd.DataFrame) -> pd.DataFrame:
        named = normal_scores(as_matrix(table[self.named]), self.sorted, VAN_DER_WAERDEN)
        scores = pd.DataFrame(named, table.index, self.named)
        for name, centre in self.centres.items():
            scores[name] = [cell - centre if np.ndim(cell) else None for cell in table[name]]
        return scores


@dataclass(frozen=True)
class CrossPromptScorer:
    name: ClassVar[str] = "cross-prompt"
    exportable: ClassVar[bool] = True
    stack: Stack
    """From normal scores to a standard score."""
    correlation: float
    """Between its values and the standard scores, on prompts that it was not fitted on."""
    norms: GradeNorms

    @classmethod
    def fit(
        cls,
        table: pd.DataFrame,
        values: Floats,
        prompts: NDArray[Any],
        scales: Mapping[Any, Scale],
        seed: int = 0,
    ) -> Self:
        """`table` is from `as_table`, and each prompt has at least two different grades."""
        table, kinds = table.reset_index(drop=True), columns_of(table, *family(cls.name).reads)
        rows_of = {prompt: prompts == prompt for prompt in dict.fromkeys(prompts.tolist())}
        parts, standard = [], np.empty(len(values))
        for rows in rows_of.values():
            parts.append(PromptNormaliser(table[rows], kinds).apply(table[rows]))
            standard[rows] = (values[rows] - values[rows].mean()) / values[rows].std()
        normalised = as_table(pd.concat(parts).sort_index(), kinds)
        stack = Stack(STANDARD_SCORES, seed).fit(normalised, standard.clip(-5, 5), prompts)
        norms = GradeNorms.fit([(values[rows], scales[prompt]) for prompt, rows in rows_of.items()])
        return cls(stack, stack.inner_correlation_, norms)

    @property
    def kinds_(self) -> dict[str, InputKind]:
        return self.stack.kinds_

    @property
    def columns_(self) -> list[str]:
        return self.stack.columns_

    def for_prompt(self, batch: pd.DataFrame, scale: Scale) -> "PromptScorer":
        """The scorer for one prompt, given all its essays (without grades) and its scale."""
        if len(batch) < MIN_BATCH:
            raise DataError(
                f"A cross-prompt model grades a prompt's essays against each other, and needs at least "
                f"{MIN_BATCH} of them at once, but got {len(batch)}. Score the whole class together."
            )
        if len(scale.values) < 2:
            raise DataError(f"A scale needs at least two levels, but got {scale}.")
        return PromptScorer(self, batch, scale)

    def export(self) -> State:
        return {"stack": self.stack.export(), "correlation": self.correlation, "norms": self.norms.export()}

    @classmethod
    def restore(cls, state: State) -> Self:
        """Raises ValueError, KeyError or TypeError if the state is damaged."""
        stack, correlation = Stack.restore(state["stack"]), float(stored(state, "correlation"))
        if InputKind.NGRAMS in stack.kinds_.values() or abs(correlation) > 1:
            raise ValueError("it reads n-grams, or its correlation is none")
        return cls(stack, correlation, GradeNorms.restore(state["norms"]))


class PromptScorer(OrdinalScorer):
    """A `CrossPromptScorer` with one prompt's batch and scale. It holds the batch, so it is never stored."""

    name = CrossPromptScorer.name
    exportable = False

    def __init__(self, source: CrossPromptScorer, batch: pd.DataFrame, scale: Scale) -> None:
        self.source, self.kinds_, self.labelled_ = source, source.kinds_, False
        self.scale_, self.levels_ = scale, np.array(scale.values)
        self.cuts_ = Cuts(self.levels_, (self.levels_[1:] + self.levels_[:-1]) / 2)
        batch = self._own_columns(batch)
        self.normaliser, self.slope, self.intercept = PromptNormaliser(batch, self.kinds_), 1.0, 0.0
        mean, spread, explained = source.norms.on(scale)
        self.slope, self.intercept = rescaling(self.decide(batch).values, mean + spread * np.array([-1, 1]))
        correlation = source.correlation * explained if self.slope else 0.0
        self.confidence_ = Confidence.of_bivariate_normal(scale, mean, spread, correlation)

    def _estimate(self, table: pd.DataFrame) -> Floats:
        return self.intercept + self.slope * self.source.stack.decide(self.normaliser.apply(table)).values

    def _fit(self, table: pd.DataFrame, values: Floats, groups: NDArray[Any] | None) -> None:
        raise DataError("A prompt's scorer isn't fitted: it comes from a cross-prompt scorer's `for_prompt`.")

    def _export(self) -> State:
        raise DataError("A prompt's scorer holds its essays' features. Export the cross-prompt scorer.")
