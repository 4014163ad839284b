"""The order of a class before any grade is known: declared weights on normal scores within the class."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from classifiers.scale import Floats

Mask = NDArray[np.bool_]

AMOUNT_WEIGHTS = {
    "words": 0.25,
    "distinct_long_words": 0.2,
    "guiraud": 0.15,
    "sentences": 0.1,
    "punctuation_variety": 0.05,
}
"""How much the essay holds. Declared, not fitted: docs/suggest.md says how the weights were chosen."""
LANGUAGE_WEIGHTS = {
    "grammar_errors": -0.15,
    "overlong_sentences": -0.1,
    "mattr": 0.1,
    "complex_words": 0.05,
    "word_length": 0.05,
}
"""What its language is like. These are shares and means, which a short text shows only roughly."""
FULL_WEIGHT_WORDS = 400
"""Where the class's typical essay is shorter than this, the language weights shrink in proportion."""
UNWEIGHTED = (
    "spelling_errors",
    "clean_sentences",
    "connective_variety",
    "words_per_sentence",
    "verb_variety",
    "uncommon_words",
    "commas",
    "word_order_gain",
    "unseen_bigrams",
)
"""These count for nothing at the start, but a teacher's grades can give them weight."""
MEASURES = (*AMOUNT_WEIGHTS, *LANGUAGE_WEIGHTS, *UNWEIGHTED)


def starting_weights(typical_words: float) -> pd.Series:
    """The weight of each of `MEASURES` in a class whose median essay has this many words."""
    shrink = min(1.0, typical_words / FULL_WEIGHT_WORDS)
    weights = AMOUNT_WEIGHTS | {name: weight * shrink for name, weight in LANGUAGE_WEIGHTS.items()}
    return pd.Series([weights.get(name, 0.0) for name in MEASURES], MEASURES)


def standardised(values: Floats, reference: Mask) -> Floats:
    """With mean 0 and standard deviation 1 among the `reference` rows, or all 0 if those are equal."""
    spread = values[reference].std() if reference.any() else 0
    return (values - values[reference].mean()) / spread if spread > 1e-9 else np.zeros(len(values))
