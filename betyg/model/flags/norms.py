"""What the training essays were like, and how an essay measures against them."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from typing import Self

import numpy as np
import pandas as pd

from betyg.model.flags import copies, stray
from betyg.model.flags.checks import CHECKS, raised_flags, supported, text_measures
from betyg.model.flags.digests import TrainingDigests
from betyg.model.flags.flag import NO_GRADE, Flag, tidied
from betyg.model.flags.low_confidence import ConfidenceLimits
from betyg.model.flags.oddness import Oddness
from betyg.model.flags.topic import Topic
from betyg.model.flags.training_range import TrainingRange
from betyg.model.length import useful_words
from classifiers.scale import Floats
from classifiers.state import State
from classifiers.tables import named_features
from featurizer.features import feature_names
from featurizer.pack import Pack

CONTENT = ("topic_words", "word_sequence", "word_stems")
"""The columns of arrays that it learns from, beside the features that a model was trained on."""
MOST_FEATURES = 300
"""Of a wider table, the first this many tell how unusual an essay is."""
MOST_REFUSED = 0.2
"""A check that would take the grade from more of the training essays than this doesn't suit them."""


@dataclass(frozen=True)
class Norms:
    limits: dict[str, float]
    """By the keys of `CHECKS`."""
    words: float | None
    """A typical training essay's length."""
    oddness: Oddness
    range: TrainingRange
    topic: Topic | None = None
    confidence_limits: ConfidenceLimits | None = None
    digests: TrainingDigests | None = None
    topic_words: stray.TopicWords | None = None
    useful_words: float | None = None
    """The length at which their grades stop rising. A longer essay is graded as if it had ended there."""

    @classmethod
    def learn(
        cls,
        table: pd.DataFrame,
        confidence: Floats,
        pack: Pack | None,
        human: Floats | None = None,
        suggested: Floats | None = None,
    ) -> tuple[Self, dict[int, list[Flag]]]:
        """Also gives the flags of the odd training essays, by the table's index.

        `pack` is None for a feature table. `confidence` and `suggested` are from out of fold, and the
        grades are given as their values.
        """
        norms, measures = cls.learn_limits(table, pack, human)
        suggested = np.zeros(len(table)) if suggested is None else suggested
        digests = TrainingDigests.learn(table, norms.oddness.names, table["word_sequence"] if pack else None)
        # Beside single sentences, most of any essay would look stray.
        has_topic = (norms.words or 0) >= stray.LEAST_WORDS + stray.LEAST_REST
        topic_words = stray.TopicWords.learn(list(table["word_stems"]), pack) if pack and has_topic else None
        norms = replace(
            norms,
            confidence_limits=ConfidenceLimits.learn(confidence, suggested),
            digests=digests,
            topic_words=topic_words and topic_words.without_rare(),
            useful_words=useful_words(table["words"].to_numpy(), human)
            if pack and human is not None
            else None,
        )
        return norms, norms.flags(measures, table)

    @classmethod
    def learn_limits(
        cls, table: pd.DataFrame, pack: Pack | None, human: Floats | None
    ) -> tuple[Self, pd.DataFrame]:
        """The part that needs no scorer. Also gives the training essays' measures, each as if it were new."""
        thesis = feature_names("thesis")
        names = thesis if set(thesis) <= set(table) else named_features(table)[:MOST_FEATURES]
        oddness, distances = Oddness.learn(table[names])
        lengths = table["words"].to_numpy(float) if "words" in table else np.full(len(table), np.nan)
        words = float(pd.Series(lengths).median())
        norms = cls({}, words if words > 0 else None, oddness, TrainingRange.of_limits({}, None))
        measures = norms.measure(table, None).assign(oddness=distances)
        if pack:
            topic = Topic.learn(list(table["topic_words"]))
            norms = replace(norms, topic=topic)
            measures["topic_fit"] = topic.fits(list(table["topic_words"]), pack, in_training=True)
            measures["similarity"] = copies.nearest(copies.sketches(table["word_sequence"]))[1]
        found = {key: check.limit(check.values(measures)) for key, check in CHECKS.items()}
        limits = suited({key: limit for key, limit in found.items() if limit is not None}, measures)
        limits = supported(limits, pack)
        return replace(norms, limits=limits, range=TrainingRange.learn(limits, lengths, human)), measures

    def measure(self, table: pd.DataFrame, pack: Pack | None) -> pd.DataFrame:
        """The measures that this table has the means for, of those that need no other essay."""
        measures = text_measures(table)
        if self.words and "words" in table:
            measures["relative_length"] = table["words"] / self.words
        if set(self.oddness.names) <= set(table):
            measures["oddness"] = self.oddness.distances(table)
            measures["wildness"] = self.oddness.median_deviations(table)
        if self.topic and pack:
            measures["topic_fit"] = self.topic.fits(list(table["topic_words"]), pack)
        return measures

    def flags(self, measures: pd.DataFrame, table: pd.DataFrame) -> dict[int, list[Flag]]:
        """The flags of the essays that have any, by index."""
        return {
            index: tidied(self._in_full(flag, index, table) for flag in flags)
            for index, flags in raised_flags(measures, self.limits).items()
        }

    def _in_full(self, flag: Flag, index: int, table: pd.DataFrame) -> Flag:
        if flag.name in ("too_short", "too_long") and self.words:
            return Flag(flag.name, flag.value * self.words, flag.limit * self.words)
        if flag.name == "unusual":
            return flag._replace(about=tuple(self.oddness.furthest(table.loc[[index]])))
        return flag

    def export(self) -> State:
        return asdict(self) | {"range": self.range.export()}

    @classmethod
    def restore(cls, state: State) -> Self:
        return cls(
            {key: float(state["limits"][key]) for key in CHECKS if key in state["limits"]},
            None if state["words"] is None else float(state["words"]),
            Oddness.restore(state["oddness"]),
            TrainingRange.restore(state["range"]),
            None if state["topic"] is None else Topic.restore(state["topic"]),
            ConfidenceLimits.restore(state["confidence_limits"]),
            None if state["digests"] is None else TrainingDigests.restore(state["digests"]),
            None if state["topic_words"] is None else stray.TopicWords.restore(state["topic_words"]),
            None if state["useful_words"] is None else max(1.0, float(state["useful_words"])),
        )


def suited(limits: Mapping[str, float], training: pd.DataFrame) -> dict[str, float]:
    """Without the checks that would refuse the training essays, as when a column has another unit."""
    return {
        key: limit
        for key, limit in limits.items()
        if key.partition(".")[0] not in NO_GRADE
        or CHECKS[key].passed(CHECKS[key].values(training), limit).mean() <= MOST_REFUSED
    }
