"""From a scorer's decisions to what may be said: no grade without grounds, and less confidence far away."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np
import pandas as pd

from betyg.model.flags.checks import CHECKS
from betyg.model.flags.flag import Flag, has_grounds, tidied
from betyg.model.flags.norms import Norms
from betyg.model.flags.training_range import TrainingRange
from betyg.model.model import PromptModel
from classifiers.scale import Floats
from featurizer.pack import Pack

UNLIKE_ANY_ESSAY = frozenset({"scrambled", "unrelated_sentences", "long_word_padding", "mixed_language"})
DOUBTED_TRUST = 0.5
"""The share of its confidence that a text keeps with one of these flags, or with none of the topic's words.
No graded texts of these kinds exist to calibrate it on."""


class GroundedScores(NamedTuple):
    scores: pd.DataFrame
    """`grade`, `value` and `confidence`, also for the essays that have no grounds for them."""
    flags: dict[int, list[Flag]]
    """Of the essays that have any, by index."""


def assess(model: PromptModel, table: pd.DataFrame, pack: Pack | None = None) -> GroundedScores:
    """Each essay on its own against the training essays. Without a pack, the topic isn't judged."""
    scores, norms, scale = model.grade(table), model.norms, model.scorer.scale_
    grades, measures = scale.encode(scores["grade"]), norms.measure(table, pack)
    extent = norms.range
    flags = defaultdict(list, norms.flags(measures, table))
    for index, flag in extent.outside(measures, grades).items():
        flags[index].append(flag)

    trust = _trust(norms, extent, measures, grades)
    doubted = [index for index, own in flags.items() if any(flag.name in UNLIKE_ANY_ESSAY for flag in own)]
    trust = np.where(table.index.isin(doubted), np.minimum(trust, DOUBTED_TRUST), trust)
    confidence = scores["confidence"].to_numpy()
    guessing = np.minimum(confidence, 1 / len(scale.values))
    confidence = confidence - (1 - trust) * (confidence - guessing)
    if norms.confidence_limits:
        limits = norms.confidence_limits.of(grades)
        for at in np.flatnonzero(confidence < limits):
            flags[int(table.index[at])].append(
                Flag("low_confidence", float(confidence[at]), float(limits[at]))
            )
    return GroundedScores(
        scores.assign(confidence=confidence), {index: tidied(own) for index, own in flags.items()}
    )


def _trust(norms: Norms, extent: TrainingRange, measures: pd.DataFrame, grades: Floats) -> Floats:
    """1 within the warnings' limits, falling in a straight line to 0 where the model's range ends."""
    words, distance = measures.reindex(columns=["words", "oddness"]).to_numpy(float).T
    limits, typical = defaultdict(lambda: np.nan, norms.limits), norms.words or np.nan

    def gone(values: Floats, limit: float, end: float) -> Floats:
        with np.errstate(all="ignore"):
            return np.nan_to_num((values - limit) / (end - limit)).clip(0, 1)

    short = gone(words, limits["too_short"] * typical, extent.shortest) * (grades > extent.short_grade)
    long = gone(words, limits["too_long"] * typical, extent.longest)
    off_topic = (1 - DOUBTED_TRUST) * gone(CHECKS["off_topic"].values(measures), limits["off_topic"], 0)
    return 1 - np.max([short, long, gone(distance, limits["unusual"], extent.furthest), off_topic], axis=0)


def for_agreement(model: PromptModel, table: pd.DataFrame) -> pd.DataFrame:
    """The scores to compare with people's: an essay that would get no grade counts as given the lowest."""
    scores, flags = assess(model, table)
    refused = [index for index, own in flags.items() if not has_grounds(own)]
    scale = model.scorer.scale_
    scores.loc[refused, ["grade", "value", "confidence"]] = [scale.labels[0], scale.values[0], 0.0]
    return scores


def without_grounds(training: pd.DataFrame, human: Floats, table: pd.DataFrame, grades: Floats) -> np.ndarray:
    """Whether a model trained on these essays would give each row of `table` no grade.

    Both tables need the thesis's features and the signals. `human` are the training essays' grades, and
    `grades` those that a scorer suggests for `table`, as values.
    """
    norms, _ = Norms.learn_limits(training, None, np.asarray(human, float))
    table = table.reset_index(drop=True)
    measures = norms.measure(table, None)
    refused = [index for index, own in norms.flags(measures, table).items() if not has_grounds(own)]
    outside = norms.range.outside(measures, np.asarray(grades, float))
    return table.index.isin([*refused, *outside])
