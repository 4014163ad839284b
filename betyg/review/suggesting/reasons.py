"""The measures in which each draft differs from its class by enough to matter."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from betyg.review.review import Difference
from classifiers.scale import Floats
from classifiers.suggesting.ordering import MEASURES, Mask

MOST_REASONS = 4
NOTABLE_SCORE = 0.5
"""A measure is a reason only if the draft is in about the top or bottom 30% of the class."""


class LeastGap(NamedTuple):
    """How far from the class's median a figure must lie for a reader to notice it. It must pass both."""

    share: float
    amount: float
    shown_as: str = ""
    """The feature whose figure says it more plainly."""


GAPS = {
    "letters": LeastGap(0.2, 15, "words"),
    "distinct_long_words": LeastGap(0.25, 5),
    "distinct_words": LeastGap(0.2, 10),
    "punctuation_variety": LeastGap(0, 2),
    "grammar_errors": LeastGap(0.3, 0.01),
    "overlong_sentences": LeastGap(0.3, 0.1),
    "mattr": LeastGap(0, 0.08),
    "complex_words": LeastGap(0.4, 0.01),
    "distinct_word_length": LeastGap(0, 0.35, "word_length"),
}
SHOWN = tuple(gap.shown_as or name for name, gap in GAPS.items())


def differences(
    measures: pd.DataFrame, scores: Floats, weights: pd.Series, reference: Mask
) -> list[tuple[Difference, ...]]:
    """For each draft, the weightiest first. `scores` are the normal scores of `MEASURES`."""
    own = measures[list(SHOWN)].to_numpy(float)
    typical = pd.DataFrame(own[reference]).median().to_numpy()
    scores = scores[:, [MEASURES.index(name) for name in GAPS]]
    least = np.maximum([gap.share for gap in GAPS.values()] * typical, [gap.amount for gap in GAPS.values()])
    notable = (np.abs(scores) >= NOTABLE_SCORE) & ((own - typical) * np.sign(scores) >= least)
    effects, names = scores * weights[list(GAPS)].to_numpy(), list(SHOWN)
    return [
        tuple(Difference(names[at], float(figures[at]), float(typical[at])) for at in _chosen(*of_draft))
        for figures, *of_draft in zip(own, effects, notable, strict=True)
    ]


def _chosen(effects: Floats, notable: Mask) -> list[int]:
    found = [at for at in np.argsort(-np.abs(effects), kind="stable").tolist() if notable[at]]
    chosen = found[:MOST_REASONS]
    # What speaks the other way is told too, even where it weighs less.
    against = [at for at in found if effects[at] * effects[chosen[0]] < 0]
    if against and against[0] not in chosen:
        chosen[-1] = against[0]
    return chosen
