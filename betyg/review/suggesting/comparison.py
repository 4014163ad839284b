"""A class's essays compared with each other: all that is known before their teacher has graded any."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from betyg.data.analyser import ENCODER_VECTOR
from betyg.model.flags.batch import batch_flags
from betyg.model.flags.flag import NOT_COMPARABLE, Flag, has_grounds, tidied
from betyg.review.suggesting.model_start import ModelStart, model_start
from betyg.wording.errors import UserError
from classifiers.scale import Floats
from classifiers.splits import Ints
from classifiers.suggesting import ordering
from classifiers.suggesting.ordering import MEASURES, Mask
from classifiers.suggesting.process import taste_kernel, vector_kernel
from featurizer.extractor import FeatureExtractor
from featurizer.pack import load_pack

if TYPE_CHECKING:
    from betyg.model.model import Model

MOST_ESSAYS = 1_000
LEAST_ESSAYS = 5
"""Among fewer, an essay's place in the class says too little."""


@dataclass(frozen=True, eq=False)
class ClassComparison:
    """Lists and arrays have an entry an essay, in input order."""

    ids: list[str]
    flags: list[list[Flag]]
    rows: pd.DataFrame
    placed: Mask
    """Which essays can be compared with the others, and so get a rank and a suggestion."""
    reference: Mask
    """Those of them that the class's statistics rest on: one of each set of copies, and none that repeats."""
    originals: Ints
    """The position of the essay that stands for this one's set of copies, or else its own."""
    scores: Floats
    """Normal scores within the class, a column for each of `MEASURES`."""
    weights: pd.Series
    start: Floats
    """Standard scores in the starting order: the model's if there is one, or else the declared weights'."""
    kernel: Floats
    model: ModelStart | None = None
    model_unfit: bool = False
    """Whether a model was given, but set aside since it has no grounds for most of the class."""

    @cached_property
    def medians(self) -> pd.Series:
        return self.rows[self.reference].median(numeric_only=True)

    @property
    def large_enough(self) -> bool:
        return self.reference.sum() >= (1 if self.model else LEAST_ESSAYS)


def refuse_too_many(essays: int, name: str = "The class") -> None:
    if essays > MOST_ESSAYS:
        raise UserError(
            f"{name} has {essays:,} essays, and suggest takes up to {MOST_ESSAYS:,}. Grade a few hundred and "
            "train a model on them with `betyg select`, or give one class at a time."
        )


def compare_class(
    rows: pd.DataFrame,
    ids: Sequence[str],
    extractor: FeatureExtractor,
    *,
    task: pd.Series | None = None,
    problems: Mapping[int, Flag] | None = None,
    doubts: Mapping[int, Sequence[Flag]] | None = None,
    model: "Model | None" = None,
    prompt: str | None = None,
) -> ClassComparison:
    """Flag the essays, and put those that can be compared in their starting order.

    Parameters
    ----------
    rows
        From `betyg.review.suggesting.rows.analyse`, with `extractor`.
    task
        The row of the task's text.
    problems, doubts
        By position, the flag of each essay that couldn't be read, and those of one that was read in doubt.
    model, prompt
        A model to start from, and the name of one of its prompts if it has several.
    """
    refuse_too_many(len(ids))
    pack, rows = load_pack(extractor.lang), rows.reset_index(drop=True)
    if not len(ids):
        return compare_flagged(pd.DataFrame(columns=MEASURES), [], [])
    flags = batch_flags(rows, ids, pack, task)
    for position, own in (doubts or {}).items():
        flags[position] = tidied([*flags[position], *own])
    for position, problem in (problems or {}).items():
        flags[position] = [problem]
    usable = np.array([has_grounds(own) for own in flags])
    return compare_flagged(
        rows, ids, flags, model_start(model, rows, usable, pack, prompt) if model else None
    )


def compare_flagged(
    rows: pd.DataFrame, ids: Sequence[str], flags: list[list[Flag]], model: ModelStart | None = None
) -> ClassComparison:
    names = [{flag.name for flag in own} for own in flags]
    placed = np.array([not own & NOT_COMPARABLE for own in names], bool)
    sound = placed & np.array(["repeated" not in own for own in names], bool)
    originals = _originals(ids, flags, sound)
    reference = sound & (originals == np.arange(len(ids)))

    values = rows[list(MEASURES)].to_numpy(float)
    scores = ordering.normal_scores(values, reference)
    words = rows["words"].to_numpy(float)[reference]
    weights = ordering.starting_weights(float(np.median(words)) if len(words) else 0)
    start = declared = ordering.standardised(scores @ weights.to_numpy(), reference)

    graded_by_model = reference & np.isfinite(model.expected) if model else reference
    unfit = model is not None and 2 * graded_by_model.sum() <= reference.sum()
    if model and not unfit:
        own = ordering.standardised(model.expected, graded_by_model)
        start = np.where(np.isfinite(model.expected), own, declared)
    kernel = taste_kernel(start, scores, declared)
    if ENCODER_VECTOR in rows and (unfit or not model):
        kernel = kernel + vector_kernel(_as_matrix(rows[ENCODER_VECTOR]), reference)
    return ClassComparison(
        list(ids), flags, rows, placed, reference, originals, scores, weights, start, kernel,
        None if unfit else model, unfit,
    )  # fmt: skip


def _as_matrix(vectors: pd.Series) -> Floats:
    """An essay with no words has no vector, and gets NaN."""
    width = max(map(np.size, vectors), default=0)
    return np.array([one if np.ndim(one) else np.full(width, np.nan) for one in vectors], float)


def _originals(ids: Sequence[str], flags: list[list[Flag]], sound: Mask) -> Ints:
    """The first sound essay of each connected set of near copies stands for it."""
    positions, originals = {id: at for at, id in enumerate(ids)}, np.arange(len(ids))
    for at in np.flatnonzero(sound):
        for flag in flags[at]:
            if flag.name == "near_copy" and sound[other := positions[flag.about[0]]]:
                first, second = sorted((originals[at], originals[other]))
                originals[originals == second] = first
    return originals
