"""Telling the user when a batch as a whole differs from the training essays."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from betyg.model.flags.evidence import feature_text
from betyg.model.model import Model
from betyg.notices import warn
from betyg.review.grading import by_prompt
from betyg.review.review import Review
from betyg.wording import Phrases
from betyg.wording.messages import Message

SHOWN_FEATURES = 3
MOST_ESSAYS = 10_000
"""A larger batch is judged on an evenly spaced sample, whose means are within 0.04 SD of the batch's."""


class DriftWatch:
    def __init__(self, model: Model, reviews: Sequence[Review]) -> None:
        self._model, self._reviews = model, reviews
        self._step = -(-len(reviews) // MOST_ESSAYS)
        self._counts: dict[int, int] = defaultdict(int)
        self._samples: list[pd.DataFrame] = []

    def add(self, rows: pd.DataFrame) -> None:
        """Rows whose reviews have their suggestions."""
        graded = [at for at in rows.index if self._reviews[at].suggestion]
        for trained, positions in by_prompt(self._model, self._reviews, graded):
            if trained.summary:
                sampled = np.array(positions)[-self._counts[id(trained)] % self._step :: self._step]
                self._samples.append(rows.loc[sampled].reindex(columns=trained.summary.names))
                self._counts[id(trained)] += len(positions)

    def warn(self) -> None:
        if not self._samples:
            return
        rows = pd.concat(self._samples)
        for trained, positions in by_prompt(self._model, self._reviews, rows.index):
            if trained.summary and (drift := trained.summary.drift(rows.loc[positions])).drifted:
                prompt = self._reviews[positions[0]].prompt
                warn(
                    Message(
                        "scoring.drift" if None in self._model.prompt_models else "scoring.drift_on_prompt",
                        count=self._counts[id(trained)],
                        prompt=str(prompt),
                        features=len(drift.features),
                        shifts=" ".join(map(_shift, drift.features.head(SHOWN_FEATURES).to_dict("records"))),
                    )
                )


def _shift(row: dict[Any, Any]) -> str:
    say = Phrases("en")
    means = {name: say.number(row[name]) for name in ("batch", "training")}
    shifts = {name: say.number(row[name], "+.1f") for name in ("shift", "low", "high")}
    return say("scoring.shift", feature=feature_text(row["feature"], say), **means, **shifts)
